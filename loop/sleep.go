package loop

import (
	"runtime"
	"time"
)

const (
	// A wait this short did not really sleep.
	instant = 10 * time.Microsecond
	// About what it costs two threads for one to sleep and the other to wake it.
	maxSpin = 40 * time.Microsecond
	// After each spin that comes to nothing, twice as many chances are passed over, up to this many.
	maxSpinBackoff = 256
)

// rhythm is how the last waits ended. It picks the cheapest way to wait, and changes nothing else.
type rhythm struct {
	eventsWaited      bool
	awaitsGoroutine   bool
	backoff, skipping int
}

// collectEvents waits up to timeout for events or for the inbox, and updates the time.
func (l *Loop) collectEvents(timeout time.Duration) {
	r := &l.rhythm
	if timeout != 0 && r.awaitsGoroutine && !r.eventsWaited && l.spin() {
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
	r.eventsWaited = slept < instant && !r.awaitsGoroutine
}

// peek looks for events without the clock readings and the scheduler's bookkeeping that a sleep needs.
func (l *Loop) peek() {
	if len(l.poller.byFD) > 0 {
		l.poller.wait(0)
	}
	l.metrics.EventsWaiting += uint64(len(l.poller.events))
	l.rhythm.eventsWaited = len(l.poller.events) > 0
}

// spin watches the inbox for a moment, and reports whether something came.
func (l *Loop) spin() bool {
	r := &l.rhythm
	if r.skipping > 0 {
		r.skipping--
		return false
	}
	start := l.Age()
	now, hasCompany := start, runtime.NumCPU() > 1
	for hasCompany && now-start < maxSpin && !l.inbox.filled.Load() {
		now = l.Age()
	}
	l.asleep.Add(int64(now - start))
	if l.inbox.filled.Load() {
		r.backoff /= 2
		return true
	}
	r.backoff = min(2*r.backoff+1, maxSpinBackoff)
	r.skipping = r.backoff
	return false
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
