// Package timers drives the library's timeouts and immediates from one loop timer and one check handle.
// JavaScript says what it needs in shared memory, so scheduling never crosses into Go.
package timers

import (
	"math"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// The shared fields. lib/internal/timers/driver.js has the same list.
const (
	nextDeadline = iota // on the loop's clock, in milliseconds; infinite when there is none
	referencedTimeouts
	queuedImmediates
	referencedImmediates
	leaseEnd    // until then, on the loop's clock, JavaScript may run the immediates of further turns
	leasedTurns // how many it has run
	fieldCount
)

// A turn that runs only immediates costs thrice what they do. What another thread posts waits at most this long.
const leaseTime = 20 * time.Microsecond

type driver struct {
	shared    []float64
	timer     *loop.Timer
	deadline  float64
	onTimer   func()
	keepAwake *loop.Watcher
}

// attach starts following the shared fields. It returns when the loop's clock began, on the monotonic clock.
//
//op:sync
func attach(env *op.Env, fields op.Pinned, runTimeouts, runImmediates op.Callback) (float64, error) {
	d := &driver{shared: op.Cast[float64](fields.Data)}
	if len(d.shared) != fieldCount {
		return 0, op.RangeError("ERR_OUT_OF_RANGE", "The shared fields must be %d numbers", fieldCount)
	}
	env.Lease = &d.shared[leaseEnd]
	d.timer, d.keepAwake = env.Loop.NewTimer(), env.Loop.NewIdle()
	d.onTimer = func() { runTimeouts.QueueResumable() }
	check := env.Loop.NewCheck()
	check.Unref()
	check.Start(func() {
		if d.shared[queuedImmediates] > 0 {
			d.offerLease(env.Loop)
			runImmediates.QueueResumable()
		}
	})
	env.OnSyncLoop(d.sync)

	// Read in this order, JavaScript's clock is never behind the loop's.
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return float64(time.Duration(now.Nano())-env.Loop.Age()) / float64(time.Millisecond), err
}

func (d *driver) offerLease(l *loop.Loop) {
	end := l.Vacancy()
	if end > 0 {
		end = min(end, l.Age()+leaseTime)
	}
	d.shared[leaseEnd] = float64(end) / float64(time.Millisecond)
}

func (d *driver) sync() {
	d.timer.Loop().CountTurns(uint64(d.shared[leasedTurns]))
	d.shared[leasedTurns] = 0
	switch deadline := d.shared[nextDeadline]; {
	case math.IsInf(deadline, 1):
		d.timer.Stop()
	case deadline != d.deadline || !d.timer.Active():
		d.deadline = deadline
		// The time that callbacks took must not be slept again.
		d.timer.Loop().UpdateTime()
		d.timer.Start(time.Duration(deadline)*time.Millisecond-d.timer.Loop().Now(), 0, d.onTimer)
	}
	if d.shared[referencedTimeouts] > 0 {
		d.timer.Ref()
	} else {
		d.timer.Unref()
	}
	if d.shared[referencedImmediates] > 0 {
		d.keepAwake.Start(func() {})
	} else {
		d.keepAwake.Stop()
	}
}
