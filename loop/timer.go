package loop

import (
	"math"
	"time"
)

// Timer calls a function after a delay, once or repeatedly.
type Timer struct {
	Handle
	// Repeat is the delay before each later call, or zero for none.
	Repeat time.Duration

	fn       func()
	deadline time.Duration
	index    int // in the queue, or -1
}

// NewTimer returns a stopped timer.
func (l *Loop) NewTimer() *Timer {
	t := &Timer{index: -1}
	t.init(l, "timer", t)
	return t
}

// Start schedules fn for delay after the loop's Now, in place of any earlier schedule.
func (t *Timer) Start(delay, repeat time.Duration, fn func()) {
	if t.closing {
		return
	}
	t.Stop()
	queue := &t.loop.timers
	queue.started++
	t.fn, t.Repeat = fn, repeat
	t.deadline = t.loop.now + min(max(delay, 0), math.MaxInt64-t.loop.now)
	queue.push(scheduled{t.deadline, queue.started, t})
	t.setActive(true)
}

// Stop cancels the timer.
func (t *Timer) Stop() {
	if t.index >= 0 {
		t.loop.timers.remove(t.index)
	}
	t.setActive(false)
}

// Again restarts a repeating timer with Repeat as its delay.
func (t *Timer) Again() {
	if t.Repeat > 0 && t.fn != nil {
		t.Start(t.Repeat, t.Repeat, t.fn)
	}
}

// DueIn returns the time left until the deadline.
func (t *Timer) DueIn() time.Duration { return max(t.deadline-t.loop.now, 0) }

func (t *Timer) release() { t.Stop() }

func (l *Loop) runTimers() {
	l.UpdateTime()
	// A timer started by one of these callbacks waits for the next turn, even with no delay.
	newest := l.timers.started
	for len(l.timers.heap) > 0 {
		first := l.timers.heap[0]
		if first.deadline > l.now || first.order > newest {
			break
		}
		t := first.timer
		t.Stop()
		t.Again()
		t.fn()
	}
	l.endPhase(PhaseTimers)
}
