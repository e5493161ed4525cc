package loop

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// Mode says how long Run goes on.
type Mode int

// The run modes.
const (
	RunDefault Mode = iota // until nothing keeps the loop alive, or Stop
	RunOnce                // one turn, which may sleep
	RunNoWait              // one turn, which never sleeps
)

// Forever is the Timeout of a loop that only I/O can wake.
const Forever time.Duration = -1

// ErrBusy is what Close returns while handles are open or work is unfinished.
var ErrBusy = errors.New("loop: handles or requests are still open")

// Callbacks deferred by I/O callbacks get this many rounds after poll, so that they cannot starve timers.
const pendingRounds = 8

// Loop is an event loop. Make one with New.
type Loop struct {
	// AfterPhase, when set, runs as each phase ends. A phase with nothing to run may be skipped.
	AfterPhase func(Phase)
	// KeepEveryTurn denies any Vacancy, for an AfterPhase that records each turn.
	KeepEveryTurn bool

	epoch time.Time
	now   time.Duration

	handles    handleList
	referenced int // active handles that keep the loop alive
	requests   int
	closing    []*Handle

	timers               timerQueue
	pending              []func()
	idle, prepare, check watcherList
	poller               poller
	batch                batch
	incoming             []byte
	inbox                inbox
	asyncs               []*Async
	asyncsReleased       int
	pool                 pool
	rhythm               rhythm
	life                 context.Context
	endLife              context.CancelFunc

	running, stopped bool
	mode             Mode
	turns            uint64
	// Nanoseconds slept. During a sleep, it is that total less the age at which the sleep began, less one.
	asleep  atomic.Int64
	metrics Metrics
}

// Metrics describes a loop's past. Its durations count from Made.
type Metrics struct {
	Made          time.Time
	Started       time.Duration // when Run was first called
	Ended         time.Duration // when Run last returned
	Events        uint64        // descriptors found ready
	EventsWaiting uint64        // those of them that were ready without a sleep
}

// New returns a loop with no handles.
func New() (*Loop, error) {
	l := &Loop{epoch: time.Now()}
	l.metrics.Made = l.epoch
	l.pool.init(l)
	if err := l.poller.open(); err != nil {
		return nil, err
	}
	return l, nil
}

// Run runs the loop and reports whether it is still alive. It panics when called from one of the loop's callbacks.
func (l *Loop) Run(mode Mode) bool {
	if l.running {
		panic("loop: Run called from one of the loop's own callbacks")
	}
	l.running, l.mode = true, mode
	defer func() { l.running, l.stopped, l.metrics.Ended = false, false, l.Age() }()
	if l.metrics.Started == 0 {
		l.metrics.Started = l.Age()
	}

	alive := l.Alive()
	if !alive {
		l.UpdateTime()
	}
	if mode == RunDefault && alive && !l.stopped {
		l.runTimers()
	}
	for alive && !l.stopped {
		l.turn(mode)
		alive = l.Alive()
		if mode != RunDefault {
			break
		}
	}
	return alive
}

func (l *Loop) turn(mode Mode) {
	maySleep := mode == RunDefault || mode == RunOnce && len(l.pending) == 0 && l.idle.active == 0
	l.turns++
	l.runPending()
	l.runWatchers(&l.idle, PhaseIdle)
	l.runWatchers(&l.prepare, PhasePrepare)
	l.runPoll(maySleep)
	for round := 0; round < pendingRounds && len(l.pending) > 0; round++ {
		l.runPending()
	}
	l.runWatchers(&l.check, PhaseCheck)
	l.runClosing()
	l.runTimers()
}

// Defer runs fn in the next pending phase.
func (l *Loop) Defer(fn func()) { l.pending = append(l.pending, fn) }

func (l *Loop) runPending() {
	count := len(l.pending)
	if count == 0 {
		return
	}
	for i := range count {
		l.pending[i]()
	}
	l.pending = dropFirst(l.pending, count)
	l.endPhase(PhasePending)
}

// dropFirst removes the first count items and keeps the slice's memory.
func dropFirst[T any](items []T, count int) []T {
	left := copy(items, items[count:])
	clear(items[left:])
	return items[:left]
}

// Stop makes Run return when this turn ends.
func (l *Loop) Stop() { l.stopped = true }

// Running reports whether Run is in progress.
func (l *Loop) Running() bool { return l.running }

// Alive reports whether the loop has a referenced active handle, an unfinished request or a closing handle.
func (l *Loop) Alive() bool {
	return l.referenced > 0 || l.requests > 0 || len(l.pending) > 0 || len(l.closing) > 0
}

// Timeout returns how long the poll phase would sleep now, or Forever.
func (l *Loop) Timeout() time.Duration {
	waiting := l.referenced > 0 || l.requests > 0
	if l.stopped || !waiting || len(l.pending) > 0 || l.idle.active > 0 || len(l.closing) > 0 {
		return 0
	}
	return l.timers.timeout(l.now)
}

// Now returns the loop's clock: whole milliseconds since New, as of the last UpdateTime.
func (l *Loop) Now() time.Duration { return l.now }

// UpdateTime reads the clock. The loop does so before timers and after poll.
func (l *Loop) UpdateTime() { l.now = l.Age().Truncate(time.Millisecond) }

// Age returns the exact time since New.
func (l *Loop) Age() time.Duration { return time.Since(l.epoch) }

// Turns returns how many turns have begun.
func (l *Loop) Turns() uint64 { return l.turns }

// TimeAsleep returns the total time spent waiting in the poll phase. Any goroutine may call it, and Age.
func (l *Loop) TimeAsleep() time.Duration {
	total := time.Duration(l.asleep.Load())
	if total < 0 {
		return total + 1 + l.Age()
	}
	return total
}

// Metrics returns the loop's figures so far.
func (l *Loop) Metrics() Metrics { return l.metrics }

// Hold keeps the loop alive until release is called, once, on the loop's goroutine.
func (l *Loop) Hold() (release func()) {
	l.requests++
	return func() { l.requests-- }
}

// Close frees the loop. It fails with ErrBusy until every handle is closed and all work is done.
func (l *Loop) Close() error {
	if l.handles.first != nil || l.requests > 0 {
		return ErrBusy
	}
	l.Shutdown()
	return nil
}

// Shutdown frees the loop whatever its state. It closes every handle, drops work that has not begun
// and waits for the rest. No callback runs.
func (l *Loop) Shutdown() {
	if l.endLife != nil {
		l.endLife()
	}
	l.pool.shutdown()
	for handle := range l.Handles() {
		handle.Close(nil)
	}
	if l.inbox.close() {
		l.poller.close()
		l.batch.ring.close()
	}
}

// Context ends when the loop shuts down. Long work should watch it, since Shutdown waits for work.
func (l *Loop) Context() context.Context {
	if l.life == nil {
		l.life, l.endLife = context.WithCancel(context.Background())
	}
	return l.life
}
