package loop

import (
	"container/heap"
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
	order    uint64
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
	t.fn, t.Repeat, t.order = fn, repeat, queue.started
	t.deadline = t.loop.now + min(max(delay, 0), math.MaxInt64-t.loop.now)
	heap.Push(queue, t)
	t.setActive(true)
}

// Stop cancels the timer.
func (t *Timer) Stop() {
	if t.index >= 0 {
		heap.Remove(&t.loop.timers, t.index)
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
		t := l.timers.heap[0]
		if t.deadline > l.now || t.order > newest {
			break
		}
		t.Stop()
		t.Again()
		t.fn()
	}
	l.endPhase()
}

// timerQueue orders timers by deadline, then by start.
type timerQueue struct {
	heap    []*Timer
	started uint64
}

func (q *timerQueue) timeout(now time.Duration) time.Duration {
	if len(q.heap) == 0 {
		return Forever
	}
	return max(q.heap[0].deadline-now, 0)
}

func (q *timerQueue) Len() int { return len(q.heap) }

func (q *timerQueue) Less(i, j int) bool {
	a, b := q.heap[i], q.heap[j]
	return a.deadline < b.deadline || a.deadline == b.deadline && a.order < b.order
}

func (q *timerQueue) Swap(i, j int) {
	q.heap[i], q.heap[j] = q.heap[j], q.heap[i]
	q.heap[i].index, q.heap[j].index = i, j
}

func (q *timerQueue) Push(item any) {
	t := item.(*Timer)
	t.index = len(q.heap)
	q.heap = append(q.heap, t)
}

func (q *timerQueue) Pop() any {
	last := len(q.heap) - 1
	t := q.heap[last]
	q.heap[last], t.index = nil, -1
	q.heap = q.heap[:last]
	return t
}
