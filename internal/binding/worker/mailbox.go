// Package worker has the ops for worker threads, and for the ports and locks that they share.
package worker

import (
	"sync"
	"sync/atomic"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/loop"
)

// A mailbox keeps room for this many messages after a flood.
const maxIdleRoom = 4096

// message is a cloned value with the ports that travel with it.
type message struct {
	parcel v8.Parcel
	ports  []*mailbox
}

func (m message) drop() {
	m.parcel.Drop()
	for _, box := range m.ports {
		box.close()
	}
}

// mailbox is the receiving side of a port. It moves between runtimes when the port is transferred.
// Any goroutine may put messages in; the rest is for its owner.
type mailbox struct {
	peer       atomic.Pointer[mailbox]
	descriptor atomic.Pointer[int] // see carry

	// The owner takes messages from here, so that it seldom meets a sender at the lock.
	batch []message
	head  int

	mu       sync.Mutex
	queue    []message
	wake     *loop.Async // nil while in transit
	closed   bool
	peerGone bool
}

func newPair() (a, b *mailbox) {
	a, b = &mailbox{}, &mailbox{}
	a.peer.Store(b)
	b.peer.Store(a)
	return a, b
}

// put reports false, having dropped the message, if the box is closed or nil.
func (box *mailbox) put(m message) bool {
	if box == nil || !box.update(func() { box.queue = append(box.queue, m) }) {
		m.drop()
		return false
	}
	return true
}

// update changes an open box and wakes its owner.
func (box *mailbox) update(change func()) bool {
	box.mu.Lock()
	open, wake := !box.closed, box.wake
	if open {
		change()
	}
	box.mu.Unlock()
	if open && wake != nil {
		wake.Send()
	}
	return open
}

func (box *mailbox) take() (m message, found bool) {
	if box.head == len(box.batch) {
		emptied := box.batch[:0]
		if cap(emptied) > maxIdleRoom {
			emptied = nil
		}
		box.mu.Lock()
		box.batch, box.head, box.queue = box.queue, 0, emptied
		box.mu.Unlock()
		if len(box.batch) == 0 {
			return m, false
		}
	}
	m, box.batch[box.head] = box.batch[box.head], message{}
	box.head++
	return m, true
}

// state returns how many messages wait, and whether more can come.
func (box *mailbox) state() (waiting int, peerGone bool) {
	box.mu.Lock()
	defer box.mu.Unlock()
	return len(box.queue) + len(box.batch) - box.head, box.peerGone
}

func (box *mailbox) setWake(wake *loop.Async) {
	box.mu.Lock()
	defer box.mu.Unlock()
	box.wake = wake
}

func (box *mailbox) close() {
	box.mu.Lock()
	unread := append(box.batch[box.head:], box.queue...)
	box.closed, box.queue, box.batch, box.head = true, nil, nil, 0
	box.mu.Unlock()
	for _, m := range unread {
		m.drop()
	}
	box.closeDescriptor()
	if peer := box.peer.Swap(nil); peer != nil {
		peer.peer.Store(nil)
		peer.update(func() { peer.peerGone = true })
	}
}

// received is a message for JavaScript: undefined for none, a parcel, or an array of a parcel and its ports.
type received struct {
	parcel uint32
	ports  []op.ID
}

func (r received) Encode(w *op.Writer) {
	if r.parcel == 0 {
		w.Undefined()
		return
	}
	if len(r.ports) > 0 {
		w.Array(1 + len(r.ports))
	}
	w.Number(float64(r.parcel))
	for _, id := range r.ports {
		w.Number(float64(id))
	}
}
