package loopwatch

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// watchdog notices when the loop neither sleeps nor begins a callback.
type watchdog struct {
	op.Resource
	steps atomic.Uint64
	stop  chan struct{}
}

//op:sync
func startWatchdog(env *op.Env, milliseconds float64) *watchdog {
	w := &watchdog{stop: make(chan struct{})}
	flush := env.Loop.AfterPhase
	env.Loop.AfterPhase = func(phase loop.Phase) {
		flush(phase)
		w.step()
	}
	go w.watch(env, time.Duration(milliseconds*float64(time.Millisecond)))
	return w
}

//op:sync
func (w *watchdog) step() { w.steps.Add(1) }

// Dispose returns once the watchdog can no longer touch the isolate.
func (w *watchdog) Dispose() { w.stop <- struct{}{} }

func (w *watchdog) watch(env *op.Env, limit time.Duration) {
	type progress struct {
		steps uint64
		slept time.Duration
	}
	var last progress
	since, warned := time.Now(), false
	for ticks := time.Tick(max(limit/8, time.Millisecond)); ; {
		select {
		case <-w.stop:
			return
		case <-ticks:
		}
		if now := (progress{w.steps.Load(), env.Loop.TimeAsleep()}); now != last {
			last, since, warned = now, time.Now(), false
		} else if blocked := time.Since(since); blocked >= limit && !warned {
			warned = true
			fmt.Fprintf(os.Stderr, "(nodus:%d) Warning: the event loop has been blocked for %d ms\n", os.Getpid(), blocked.Milliseconds())
			env.Isolate.PrintStack()
		}
	}
}
