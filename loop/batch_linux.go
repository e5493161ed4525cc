package loop

import (
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A poll that finds this many descriptors ready is busy, and batches its small reads and writes.
	busyPoll = 4
	// Postponed writes go out once a write comes this long after the last went.
	maxPostponement  = time.Millisecond
	maxPostponedSize = 16 << 10
	outboxSize       = 256 << 10
	// The odd part keeps the slots from competing for the same cache lines.
	readSlotSize = 2<<10 + 64
)

// batch groups the system calls of a busy poll phase, which keeps the kernel's code and ours each in cache.
type batch struct {
	ring     ring
	open     bool
	lastSent time.Duration

	outbox []byte
	writes []socketCall
	wrote  bool

	slots []byte
	reads []socketCall
}

// batched is a Stream's part in a batch.
type batched struct {
	// onPostponedWrite is set while a write is postponed.
	onPostponedWrite func(rest []byte, err error)
	readsLittle      bool
}

// Postpone takes a copy of the pieces, to write along with other streams' before this poll phase ends, or
// returns false if they had better be written now. They still precede the stream's later writes and its
// Close. sent gets what the kernel did not take, and must copy it if it passes it to Write.
func (s *Stream) Postpone(sent func(rest []byte, err error), pieces ...[]byte) bool {
	b, size := &s.loop.batch, 0
	for _, piece := range pieces {
		size += len(piece)
	}
	if !b.open || size == 0 || size > maxPostponedSize || !s.isSocket || s.blocking {
		return false
	}
	if s.checkWritable() != nil || len(s.queue) > 0 || s.onConnect != nil {
		return false
	}
	if s.loop.Age()-b.lastSent > maxPostponement {
		s.loop.SendPostponed()
		return false
	}
	if len(b.writes) == ringSize || len(b.outbox)+size > outboxSize {
		s.loop.SendPostponed()
	}
	if b.outbox == nil {
		b.outbox = make([]byte, 0, outboxSize)
	}
	start := len(b.outbox)
	for _, piece := range pieces {
		b.outbox = append(b.outbox, piece...)
	}
	b.writes = append(b.writes, socketCall{stream: s, data: b.outbox[start:]})
	s.onPostponedWrite = sent
	return true
}

// SendPostponed writes now what Postpone took. Call it before the process exits from within a callback.
func (l *Loop) SendPostponed() {
	b := &l.batch
	if len(b.writes) > 0 {
		b.ring.run(ringOpSend, b.writes)
		b.wrote = true
	}
	for i := range b.writes {
		call := &b.writes[i]
		s, sent := call.stream, call.stream.onPostponedWrite
		if call.err == unix.EAGAIN || call.err == unix.EINTR {
			call.err = nil
		}
		s.onPostponedWrite, s.lastActive = nil, l.now
		sent(call.data[call.count:], call.err)
	}
	b.writes, b.outbox, b.lastSent = dropFirst(b.writes, len(b.writes)), b.outbox[:0], l.Age()
}

func (s *Stream) sendIfPostponed() {
	if s.onPostponedWrite != nil {
		s.loop.SendPostponed()
	}
}

func (l *Loop) beginBatch() {
	if l.batch.open = len(l.poller.events) >= busyPoll; l.batch.open {
		l.batch.lastSent = l.Age()
		l.rhythm.yieldIfDue(l.batch.lastSent)
	}
}

// endBatch reports whether any write had been postponed.
func (l *Loop) endBatch() bool {
	b := &l.batch
	if !b.open {
		return false
	}
	l.SendPostponed()
	wrote := b.wrote
	b.open, b.wrote = false, false
	return wrote
}

// BatchReads lets a busy poll read the stream along with others while its reads are small. A read
// callback that calls another stream's ReadStop then does not hold back what that one has already read.
func (s *Stream) BatchReads() {
	if s.isSocket && !s.takesDescriptors {
		s.poll.batchReader = s
	}
}

// readTogether serves the ready streams that allow it, and leaves nil in their places.
func (b *batch) readTogether(ready []*Poll, events []unix.EpollEvent) {
	for i, handle := range ready {
		if handle == nil || handle.batchReader == nil || Events(events[i].Events) != Readable {
			continue
		}
		if s := handle.batchReader; s.readsLittle && s.onRead != nil && len(b.reads) < ringSize {
			b.reads = append(b.reads, socketCall{stream: s, data: b.slot(len(b.reads)), onRead: s.onRead})
			ready[i] = nil
		}
	}
	if len(b.reads) > 0 {
		b.ring.run(ringOpReceive, b.reads)
	}
	for i := range b.reads {
		if call := &b.reads[i]; !call.stream.closing {
			call.stream.finishRead(call.onRead, call.data[:call.count], call.err)
		}
	}
	b.reads = dropFirst(b.reads, len(b.reads))
}

func (b *batch) slot(index int) []byte {
	if b.slots == nil {
		b.slots = make([]byte, ringSize*readSlotSize)
	}
	return b.slots[index*readSlotSize:][:readSlotSize]
}
