package loop

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// The kernel's limit on pieces in one system call.
const maxPieces = 1024

type writer struct {
	queue       []writeRequest
	queuedBytes int
	onShutdown  func(error)

	full            bool // the last write was cut short, so the next would fail too
	ended           bool
	blocking        bool
	nonblocking     bool // O_NONBLOCK is known to be set
	madeNonblocking bool
}

type writeRequest struct {
	data   []byte
	passed int // a copy of the descriptor to send with the first byte
	done   func(error)
}

func (r *writeRequest) dropDescriptor() {
	if r.passed != noDescriptor {
		_ = unix.Close(r.passed)
		r.passed = noDescriptor
	}
}

// SetBlocking makes writes wait until the kernel has taken all of their data.
func (s *Stream) SetBlocking(blocking bool) { s.blocking = blocking }

// QueuedBytes returns how much data waits to be written.
func (s *Stream) QueuedBytes() int { return s.queuedBytes }

// TryWrite writes what the kernel takes at once, which is nothing while earlier writes wait.
func (s *Stream) TryWrite(pieces ...[]byte) (int, error) {
	if err := s.checkWritable(); err != nil {
		return 0, err
	}
	if len(s.queue) > 0 || s.onConnect != nil {
		return 0, nil
	}
	return s.send(pieces, noDescriptor)
}

// Write sends data, which must not change until done has run. Writes finish in order, and never
// during this call. If Write returns an error, done does not run. It may be nil.
func (s *Stream) Write(data []byte, done func(error)) error {
	return s.enqueue(writeRequest{data, noDescriptor, done})
}

// WriteWithDescriptor is like Write, and passes a copy of fd over a Unix socket. The data must not be empty.
func (s *Stream) WriteWithDescriptor(data []byte, fd int, done func(error)) error {
	if len(data) == 0 || !s.isSocket {
		return syscall.EINVAL
	}
	passed, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, lastStdio+1)
	if err != nil {
		return err
	}
	return s.enqueue(writeRequest{data, passed, done})
}

// Shutdown ends the writing side once the queued writes are out. Unless it returns an error, done gets the outcome.
func (s *Stream) Shutdown(done func(error)) error {
	if s.checkWritable() != nil {
		return syscall.ENOTCONN
	}
	s.ended, s.onShutdown = true, done
	s.loop.requests++
	if len(s.queue) == 0 && s.onConnect == nil {
		s.loop.Defer(s.shutDownNow)
	}
	return nil
}

func (s *Stream) checkWritable() error {
	s.sendIfPostponed()
	if s.poll.fd == noDescriptor {
		return syscall.EBADF
	}
	if s.ended {
		return syscall.EPIPE
	}
	return nil
}

func (s *Stream) enqueue(request writeRequest) error {
	err := s.checkWritable()
	if err == nil && len(s.queue) == 0 && s.onConnect == nil && !s.full {
		var count int
		if count, err = s.send([][]byte{request.data}, request.passed); count > 0 {
			request.dropDescriptor()
		}
		if request.data = request.data[count:]; err == nil && len(request.data) == 0 {
			if done := request.done; done != nil {
				s.loop.Defer(func() { done(nil) })
			}
			return nil
		}
	}
	if err == nil {
		err = s.watch(Writable)
	}
	if err != nil {
		request.dropDescriptor()
		return err
	}
	s.queue = append(s.queue, request)
	s.queuedBytes += len(request.data)
	s.loop.requests++
	return nil
}

// flush writes the head of the queue, up to the next request that passes a descriptor.
func (s *Stream) flush() {
	if len(s.queue) > 0 {
		pieces := make([][]byte, 0, 16)
		for i, request := range s.queue[:min(len(s.queue), maxPieces)] {
			if i > 0 && request.passed != noDescriptor {
				break
			}
			pieces = append(pieces, request.data)
		}
		if count, err := s.send(pieces, s.queue[0].passed); err != nil {
			s.failQueue(err)
		} else {
			s.advanceQueue(count)
		}
	}
	if len(s.queue) == 0 {
		s.queue, s.full = nil, false
		s.unwatch(Writable)
		s.shutDownNow()
	}
}

func (s *Stream) advanceQueue(count int) {
	if count > 0 {
		s.queue[0].dropDescriptor()
	}
	s.queuedBytes -= count
	finished := 0
	for ; finished < len(s.queue) && len(s.queue[finished].data) <= count; finished++ {
		count -= len(s.queue[finished].data)
	}
	if finished < len(s.queue) {
		s.queue[finished].data = s.queue[finished].data[count:]
	}
	s.finishWrites(finished, nil)
}

func (s *Stream) failQueue(err error) {
	s.queuedBytes = 0
	s.finishWrites(len(s.queue), err)
}

// The queue is settled first, since a callback may write or close.
func (s *Stream) finishWrites(count int, err error) {
	finished := s.queue[:count]
	s.queue = s.queue[count:]
	s.loop.requests -= count
	for i := range finished {
		finished[i].dropDescriptor()
		if done := finished[i].done; done != nil {
			done(err)
		}
	}
	clear(finished)
}

func (s *Stream) shutDownNow() {
	if s.onShutdown != nil && !s.closing {
		s.finishShutdown(unix.Shutdown(s.poll.fd, unix.SHUT_WR))
	}
}

func (s *Stream) finishShutdown(err error) {
	if done := s.onShutdown; done != nil {
		s.onShutdown = nil
		s.loop.requests--
		done(err)
	}
}

// send returns how much the kernel took. Having no room is not an error.
func (s *Stream) send(pieces [][]byte, passed int) (total int, err error) {
	for len(pieces) > 0 {
		batch := pieces[:min(len(pieces), maxPieces)]
		count, err := s.sendOnce(batch, passed)
		if err != nil && err != unix.EAGAIN && err != unix.EINTR {
			return total, err
		}
		if count = max(count, 0); count > 0 {
			total, passed, s.lastActive = total+count, noDescriptor, s.loop.now
		}
		rest := SkipBytes(pieces, count)
		s.full = len(rest) > len(pieces)-len(batch)
		if pieces = rest; s.full && !s.blocking {
			break
		}
		if s.full {
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(s.poll.fd), Events: unix.POLLOUT}}, -1)
		}
	}
	return total, nil
}

func (s *Stream) sendOnce(pieces [][]byte, passed int) (int, error) {
	const flags = unix.MSG_DONTWAIT | unix.MSG_NOSIGNAL
	switch {
	case !s.isSocket:
		s.ensureNonblocking()
		return unix.Writev(s.poll.fd, pieces)
	case passed != noDescriptor:
		return unix.SendmsgBuffers(s.poll.fd, pieces, unix.UnixRights(passed), nil, flags)
	case len(pieces) == 1:
		return transfer(unix.SYS_SENDTO, s.poll.fd, pieces[0])
	default:
		return unix.SendmsgBuffers(s.poll.fd, pieces, nil, nil, flags)
	}
}

// SkipBytes returns what is left of pieces after count bytes, such as those that TryWrite took.
// It leaves its argument unchanged.
func SkipBytes(pieces [][]byte, count int) [][]byte {
	for len(pieces) > 0 && len(pieces[0]) <= count {
		count -= len(pieces[0])
		pieces = pieces[1:]
	}
	if count == 0 {
		return pieces
	}
	return append([][]byte{pieces[0][count:]}, pieces[1:]...)
}

// Other processes may share the flag, so it is set only for a pipe that is written without blocking.
func (s *Stream) ensureNonblocking() {
	if s.blocking || s.nonblocking {
		return
	}
	s.nonblocking = true
	if flags, err := unix.FcntlInt(uintptr(s.poll.fd), unix.F_GETFL, 0); err == nil && flags&unix.O_NONBLOCK == 0 {
		s.madeNonblocking = unix.SetNonblock(s.poll.fd, true) == nil
	}
}

func (s *Stream) restoreBlocking() {
	if s.madeNonblocking {
		_ = unix.SetNonblock(s.poll.fd, false)
	}
}
