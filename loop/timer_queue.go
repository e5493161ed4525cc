package loop

import "time"

// Four children to a node halve the depth of a binary heap, and lie side by side in memory.
const fanOut = 4

// scheduled carries its own key, so that ordering the queue reads no timer.
type scheduled struct {
	deadline time.Duration
	order    uint64
	timer    *Timer
}

func (a *scheduled) before(b *scheduled) bool {
	return a.deadline < b.deadline || a.deadline == b.deadline && a.order < b.order
}

// timerQueue is a heap of timers by deadline, then by start.
type timerQueue struct {
	heap    []scheduled
	started uint64
}

func (q *timerQueue) timeout(now time.Duration) time.Duration {
	if len(q.heap) == 0 {
		return Forever
	}
	return max(q.heap[0].deadline-now, 0)
}

func (q *timerQueue) push(entry scheduled) {
	q.heap = append(q.heap, entry)
	q.rise(len(q.heap)-1, entry)
}

// remove sinks the gap to a leaf, where the last entry most likely belongs, and fills it with that entry.
func (q *timerQueue) remove(gap int) {
	q.heap[gap].timer.index = -1
	size := len(q.heap) - 1
	last := q.heap[size]
	q.heap[size] = scheduled{}
	if q.heap = q.heap[:size]; gap == size {
		return
	}
	for first := gap*fanOut + 1; first < size; first = gap*fanOut + 1 {
		least := first
		for child := first + 1; child < min(first+fanOut, size); child++ {
			if q.heap[child].before(&q.heap[least]) {
				least = child
			}
		}
		q.place(gap, q.heap[least])
		gap = least
	}
	q.rise(gap, last)
}

func (q *timerQueue) rise(gap int, entry scheduled) {
	for parent := (gap - 1) / fanOut; gap > 0 && entry.before(&q.heap[parent]); parent = (gap - 1) / fanOut {
		q.place(gap, q.heap[parent])
		gap = parent
	}
	q.place(gap, entry)
}

func (q *timerQueue) place(index int, entry scheduled) {
	q.heap[index], entry.timer.index = entry, index
}
