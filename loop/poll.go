package loop

import (
	"syscall"
	"time"
)

// Poll watches a descriptor, level-triggered. Close it before closing the descriptor.
type Poll struct {
	Handle
	fd         int
	fn         func(Events)
	wanted     Events
	registered Events // what the kernel has been told
	dirty      bool

	batchReader *Stream
	hint        func() bool
}

// NewPoll returns a stopped handle for fd. It fails with EEXIST if the loop already has one.
func (l *Loop) NewPoll(fd int) (*Poll, error) {
	if fd < 0 {
		return nil, syscall.EBADF
	}
	if l.poller.byFD[int32(fd)] != nil {
		return nil, syscall.EEXIST
	}
	p := &Poll{fd: fd}
	p.init(l, "poll", p)
	l.poller.byFD[int32(fd)] = p
	return p, nil
}

// FD returns the descriptor.
func (p *Poll) FD() int { return p.fd }

// Wanted returns the events being watched.
func (p *Poll) Wanted() Events { return p.wanted }

// Start calls fn whenever one of the events holds, in place of any earlier Start. After an error or
// a hang-up, fn gets Failed or HungUp together with every wanted event, so that its next read or
// write finds the cause. Start fails with EPERM for a regular file.
func (p *Poll) Start(events Events, fn func(Events)) error {
	if p.closing {
		return syscall.EBADF
	}
	p.fn = fn
	if p.registered == 0 && events != 0 {
		if err := p.loop.poller.register(p, events); err != nil {
			return err
		}
	}
	p.want(events)
	return nil
}

// Stop ends the calls.
func (p *Poll) Stop() { p.want(0) }

// Changes reach the kernel just before it is asked, since most are undone within a turn.
func (p *Poll) want(events Events) {
	p.wanted = events
	p.setActive(events != 0)
	if events != p.registered && !p.dirty {
		p.dirty = true
		p.loop.poller.changed = append(p.loop.poller.changed, p)
	}
}

func (p *Poll) release() {
	p.wanted = 0
	// Removal fails only if the descriptor is already closed, which also removes it.
	_ = p.loop.poller.register(p, 0)
	delete(p.loop.poller.byFD, int32(p.fd))
	if p.loop.poller.hinted == p {
		p.loop.poller.hinted = nil
	}
}

// Hint supplies a cheap test of whether the descriptor may be ready. While it is the loop's only one,
// a turn that does not sleep asks the kernel only if the test is true.
func (p *Poll) Hint(mayBeReady func() bool) { p.hint, p.loop.poller.hinted = mayBeReady, p }

func (p *Poll) deliver(events Events) {
	if p.wanted == 0 {
		return
	}
	if events&(Failed|HungUp) != 0 {
		events |= p.wanted
	}
	if events &= p.wanted | Failed | HungUp; events != 0 {
		p.fn(events)
	}
}

func (l *Loop) runPoll(maySleep bool) {
	var timeout time.Duration
	if maySleep {
		timeout = l.Timeout()
	}
	l.poller.applyChanges()
	l.collectEvents(timeout)
	l.metrics.Events += uint64(len(l.poller.events))
	l.beginBatch()
	l.poller.deliver(&l.batch)
	l.runInbox()
	l.endPhase(PhasePoll)
	if l.endBatch() {
		l.endPhase(PhasePoll)
	}
}
