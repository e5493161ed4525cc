// Package loopwatch has the ops behind --trace-loop, --warn-blocked and --why-alive. They serve the command's
// main thread, which lasts as long as the process.
package loopwatch

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/looptrace"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/procstate"
	"github.com/nodus-runtime/nodus/loop"
)

type tracer struct {
	op.Resource
	loop  *loop.Loop
	trace *looptrace.Trace
	title string

	// mu guards the rest, since a signal ends the trace from another goroutine.
	mu   sync.Mutex
	file *os.File
	// open holds the callbacks that are running, outermost first.
	open []looptrace.Span
	// As of the end of the last phase.
	phaseEnded, slept time.Duration
	polled            time.Duration
}

// startTrace records until finish, or until a signal ends the process.
//
//op:sync
func startTrace(env *op.Env, path, title string) (*tracer, error) {
	real, err := env.Host.Path(path, host.Write)
	if err != nil {
		return nil, err
	}
	// A path that cannot be written is reported before the program runs.
	file, err := os.Create(real)
	if err != nil {
		return nil, err
	}
	t := &tracer{loop: env.Loop, trace: looptrace.New(), title: title, file: file}
	flush := env.Loop.AfterPhase
	env.Loop.KeepEveryTurn = true
	env.Loop.AfterPhase = func(phase loop.Phase) {
		flush(phase)
		t.endPhase(phase.String(), phase == loop.PhasePoll)
	}
	procstate.BeforeDeath(func(syscall.Signal) {
		if err := t.finish(); err != nil {
			fmt.Fprintln(os.Stderr, "nodus:", err)
		}
	})
	return t, nil
}

func (t *tracer) endPhase(name string, isPoll bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now, slept := t.loop.Age(), t.loop.TimeAsleep()
	if t.phaseEnded == 0 {
		t.endMain(t.loop.Metrics().Started)
	}
	start := t.phaseEnded
	if isPoll {
		t.trace.AddDelay(start, start-t.polled)
		if slept > t.slept {
			t.add(looptrace.Sleep, "sleep", start, start+slept-t.slept)
		}
		start += slept - t.slept
		t.polled = start
	}
	t.add(looptrace.Phase, name, start, now)
	t.phaseEnded, t.slept = now, slept
}

// endMain records all that ran before the loop did.
func (t *tracer) endMain(at time.Duration) {
	t.trace.Add(looptrace.Span{Duration: at, Name: t.trace.Label("main")})
	t.phaseEnded = at
}

func (t *tracer) add(category looptrace.Category, name string, start, end time.Duration) {
	t.trace.Add(looptrace.Span{Start: start, Duration: end - start, Turn: t.loop.Turns(), Name: t.trace.Label(name), Category: category})
}

//op:sync
func (t *tracer) label(text string) int { return int(t.trace.Label(text)) }

// enter begins a callback, a tick (1) or a microtask (2).
//
//op:sync
func (t *tracer) enter(kind uint8, name, origin int32) error {
	if kind > uint8(looptrace.Microtask-looptrace.Callback) || !t.trace.Has(looptrace.Label(name)) || !t.trace.Has(looptrace.Label(origin)) {
		return op.RangeError("ERR_OUT_OF_RANGE", "The trace has no such kind or label")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.open = append(t.open, looptrace.Span{
		Start: t.loop.Age(), Turn: t.loop.Turns(), Name: looptrace.Label(name), Origin: looptrace.Label(origin),
		Category: looptrace.Callback + looptrace.Category(kind),
	})
	return nil
}

//op:sync
func (t *tracer) exit() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closeSpans(len(t.open) - 1)
}

func (t *tracer) closeSpans(from int) {
	for _, span := range t.open[max(from, 0):] {
		span.Duration = t.loop.Age() - span.Start
		t.trace.Add(span)
	}
	t.open = t.open[:max(from, 0)]
}

// finish writes the file, with the callbacks that are still running.
//
//op:sync
func (t *tracer) finish() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	file := t.file
	if file == nil {
		return nil
	}
	t.file = nil
	t.closeSpans(0)
	now, sleeping := t.loop.Age(), t.loop.TimeAsleep()-t.slept
	if t.phaseEnded == 0 {
		t.endMain(now)
	} else if sleeping > 0 {
		t.add(looptrace.Sleep, "sleep", t.phaseEnded, t.phaseEnded+sleeping)
	}
	t.trace.AddDelay(now, now-sleeping-t.polled)

	out := bufio.NewWriter(file)
	var err error
	if filepath.Ext(file.Name()) == ".html" {
		err = t.trace.WriteHTML(out, t.title)
	} else {
		err = t.trace.WriteJSON(out, os.Getpid())
	}
	return errors.Join(err, out.Flush(), file.Close())
}
