package loop

import (
	"encoding/binary"
	"math"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Events is a set of conditions on a descriptor.
type Events uint32

// The conditions. Failed and HungUp are reported without being asked for.
const (
	Readable    Events = unix.EPOLLIN
	Writable    Events = unix.EPOLLOUT
	Disconnect  Events = unix.EPOLLRDHUP
	Prioritized Events = unix.EPOLLPRI
	Failed      Events = unix.EPOLLERR
	HungUp      Events = unix.EPOLLHUP
)

const maxEventsPerTurn = 1024

// poller is an epoll instance, and an eventfd that wakes it.
type poller struct {
	epoll, waker int
	byFD         map[int32]*Poll
	changed      []*Poll
	hinted       *Poll // the last to be given a hint
	events       []unix.EpollEvent
	ready        []*Poll // the handle of each event
}

func (p *poller) open() (err error) {
	if p.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return os.NewSyscallError("epoll_create1", err)
	}
	if p.waker, err = unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK); err != nil {
		_ = unix.Close(p.epoll)
		return os.NewSyscallError("eventfd", err)
	}
	// Edge-triggered, so that it never needs reading.
	event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET, Fd: int32(p.waker)}
	if err = unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, p.waker, &event); err != nil {
		p.close()
		return os.NewSyscallError("epoll_ctl", err)
	}
	p.byFD = map[int32]*Poll{}
	p.events = make([]unix.EpollEvent, 0, maxEventsPerTurn)
	return nil
}

// mayHaveEvents is false only when it is sure that asking the kernel would find nothing.
func (p *poller) mayHaveEvents() bool {
	if len(p.byFD) == 1 && p.hinted != nil {
		return p.hinted.hint()
	}
	return len(p.byFD) > 0
}

func (p *poller) close() {
	_ = unix.Close(p.waker)
	_ = unix.Close(p.epoll)
}

func (p *poller) wake() {
	var one [8]byte
	binary.NativeEndian.PutUint64(one[:], 1)
	_, _, _ = unix.RawSyscall(unix.SYS_WRITE, uintptr(p.waker), uintptr(unsafe.Pointer(&one)), 8)
}

func (p *poller) register(handle *Poll, events Events) error {
	operation := unix.EPOLL_CTL_MOD
	switch {
	case events == handle.registered:
		return nil
	case events == 0:
		operation = unix.EPOLL_CTL_DEL
	case handle.registered == 0:
		operation = unix.EPOLL_CTL_ADD
	}
	err := unix.EpollCtl(p.epoll, operation, handle.fd, &unix.EpollEvent{Events: uint32(events), Fd: int32(handle.fd)})
	if err == nil || events == 0 {
		handle.registered = events
	}
	return err
}

func (p *poller) applyChanges() {
	for _, handle := range p.changed {
		handle.dirty = false
		// This fails only for a descriptor closed under its handle, which then stays silent.
		_ = p.register(handle, handle.wanted)
	}
	p.changed = dropFirst(p.changed, len(p.changed))
}

// wait collects events. It returns false if a signal cut it short.
func (p *poller) wait(timeout time.Duration) bool {
	buffer := p.events[:cap(p.events)]
	if timeout == 0 {
		// It cannot block, so Go's scheduler need not know.
		count, _, errno := syscall.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(p.epoll),
			uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), 0, 0, 0)
		if errno == 0 {
			p.events = buffer[:count]
		}
		return true
	}
	milliseconds := -1
	if timeout != Forever {
		milliseconds = int(min((timeout-1)/time.Millisecond+1, math.MaxInt32))
	}
	count, err := unix.EpollWait(p.epoll, buffer, milliseconds)
	p.events = buffer[:max(count, 0)]
	return err != unix.EINTR
}

func (p *poller) deliver(batch *batch) {
	// Handles are found first, since a callback may close a descriptor and open another with its number.
	for _, event := range p.events {
		p.ready = append(p.ready, p.byFD[event.Fd])
	}
	if batch.open {
		batch.readTogether(p.ready, p.events)
	}
	for i, handle := range p.ready {
		if handle != nil {
			handle.deliver(Events(p.events[i].Events))
		}
	}
	p.events, p.ready = p.events[:0], dropFirst(p.ready, len(p.ready))
}
