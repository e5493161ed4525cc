package loop

import (
	"slices"
	"sync"
	"sync/atomic"
)

// inbox holds what other goroutines have sent to the loop.
type inbox struct {
	filled, asleep atomic.Bool

	mu     sync.Mutex
	posted []func()
	closed bool // set under both locks

	// waking keeps the poller open. It is not mu, since the woken loop may run before the waker lets go.
	waking sync.RWMutex

	spare []func()
}

// beginSleep reports whether the loop may sleep. From then on, senders wake it.
func (in *inbox) beginSleep() bool {
	in.asleep.Store(true)
	if in.filled.Load() {
		in.endSleep()
		return false
	}
	return true
}

func (in *inbox) endSleep() { in.asleep.Store(false) }

// close reports whether the inbox was open.
func (in *inbox) close() bool {
	in.waking.Lock()
	defer in.waking.Unlock()
	in.mu.Lock()
	defer in.mu.Unlock()
	wasOpen := !in.closed
	in.closed, in.posted = true, nil
	return wasOpen
}

// notify makes the next poll phase look in the inbox. An awake loop costs no system call.
func (l *Loop) notify() {
	in := &l.inbox
	if in.filled.Swap(true) || !in.asleep.Load() {
		return
	}
	in.waking.RLock()
	defer in.waking.RUnlock()
	if !in.closed {
		l.poller.wake()
	}
}

// Post runs fn in a coming poll phase, and reports false if the loop is closed. It does not keep the
// loop alive: see Hold. Any goroutine may call it.
func (l *Loop) Post(fn func()) bool {
	in := &l.inbox
	in.mu.Lock()
	open := !in.closed
	if open {
		in.posted = append(in.posted, fn)
	}
	in.mu.Unlock()
	l.notify()
	return open
}

func (l *Loop) runInbox() {
	in := &l.inbox
	if !in.filled.Load() {
		return
	}
	in.filled.Store(false)
	in.mu.Lock()
	batch := in.posted
	in.posted = in.spare
	in.mu.Unlock()
	for _, fn := range batch {
		fn()
	}
	in.spare = dropFirst(batch, len(batch))

	for _, a := range l.asyncs {
		if a.sent.Load() && !a.closing {
			a.sent.Store(false)
			a.fn()
		}
	}
}

// Async lets any goroutine wake the loop. It is active until it is closed.
type Async struct {
	Handle
	fn   func()
	sent atomic.Bool
}

// NewAsync returns a handle that calls fn after Send.
func (l *Loop) NewAsync(fn func()) *Async {
	a := &Async{fn: fn}
	a.init(l, "async", a)
	a.setActive(true)
	l.asyncs = append(l.asyncs, a)
	return a
}

// Send asks for a call; several may be merged into one. Any goroutine may call it, even after Close.
func (a *Async) Send() {
	if !a.sent.Load() && !a.sent.Swap(true) {
		a.loop.notify()
	}
}

// The list may be in use, so it is edited in a later phase, once for all that close until then.
func (a *Async) release() {
	l := a.loop
	if l.asyncsReleased++; l.asyncsReleased > 1 {
		return
	}
	l.Defer(func() {
		l.asyncs, l.asyncsReleased = slices.DeleteFunc(l.asyncs, func(other *Async) bool { return other.closing }), 0
	})
}
