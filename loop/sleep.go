package loop

import (
	"runtime"
	"time"
)

// A wait this short did not really sleep.
const instant = 10 * time.Microsecond

// rhythm is how the last waits ended. It picks the cheapest way to wait, and changes nothing else.
type rhythm struct {
	eventsWaited    bool
	awaitsGoroutine bool
	spinner         spinner
	lastYield       time.Duration
}

// Go's monitor thread interrupts a goroutine that has run for 10 ms, and then wakes some sixty times in quick
// succession to watch it. Passing through the scheduler a little sooner costs a busy loop much less.
const yieldInterval = 8 * time.Millisecond

func (r *rhythm) yieldIfDue(now time.Duration) {
	if now-r.lastYield >= yieldInterval {
		r.lastYield = now
		runtime.Gosched()
	}
}

// collectEvents waits up to timeout for events or for the inbox, and updates the time.
func (l *Loop) collectEvents(timeout time.Duration) {
	r := &l.rhythm
	lends := timeout != 0 && !r.eventsWaited && l.pool.borrowCore()
	if timeout != 0 && !lends && r.awaitsGoroutine && !r.eventsWaited && l.spin() {
		timeout = 0
	}
	if timeout == 0 || r.eventsWaited {
		l.peek()
	}
	if timeout == 0 || len(l.poller.events) > 0 {
		l.UpdateTime()
		return
	}
	if !l.inbox.beginSleep() {
		l.peek()
		l.UpdateTime()
		return
	}
	slept := l.sleep(timeout)
	l.inbox.endSleep()
	r.awaitsGoroutine = l.inbox.filled.Load() && slept < 4*maxSpin
	if r.awaitsGoroutine && l.requests > 0 && !lends {
		l.pool.loopCore.Stake()
	}
	r.eventsWaited = slept < instant && !r.awaitsGoroutine
}

// peek looks for events without the clock readings and the scheduler's bookkeeping that a sleep needs.
func (l *Loop) peek() {
	if l.poller.mayHaveEvents() {
		l.poller.wait(0)
	}
	l.metrics.EventsWaiting += uint64(len(l.poller.events))
	l.rhythm.eventsWaited = len(l.poller.events) > 0
}

// spin watches the inbox for a moment, and reports whether something came.
func (l *Loop) spin() bool {
	l.asleep.Add(int64(l.rhythm.spinner.await(&l.inbox.filled)))
	return l.inbox.filled.Load()
}

// sleep waits out the timeout, however many signals interrupt it, and returns how long it took.
func (l *Loop) sleep(timeout time.Duration) time.Duration {
	start := l.Age()
	l.asleep.Add(-int64(start) - 1)
	for left := timeout; !l.poller.wait(left); {
		if timeout != Forever {
			left = max(timeout-(l.Age()-start), 0)
		}
	}
	end := l.Age()
	l.now = end.Truncate(time.Millisecond)
	l.asleep.Add(int64(end) + 1)
	return end - start
}
