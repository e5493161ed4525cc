package loop

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// A busy listener must leave time for the connections that it already has.
const acceptsPerTurn = 32

type listener struct {
	onConnection func(*Stream, error)
	// spare is given up when the process runs out of descriptors, to have one to refuse clients with.
	spare int
}

// Listen accepts connections on a bound stream. Each belongs to fn, which must close it in the end.
// While the process has no descriptor to spare, clients are disconnected at once.
func (s *Stream) Listen(backlog int, fn func(connection *Stream, err error)) error {
	if err := unix.Listen(s.poll.fd, backlog); err != nil {
		return err
	}
	if err := unix.SetNonblock(s.poll.fd, true); err != nil {
		return err
	}
	if err := s.watch(Readable); err != nil {
		return err
	}
	if s.listener == nil {
		s.listener = &listener{}
		s.listener.reserveSpare()
	}
	s.listener.onConnection = fn
	s.setActive(true)
	return nil
}

func (s *Stream) acceptSome() {
	for i := 0; i < s.share(acceptsPerTurn) && !s.closing; i++ {
		fd, errno := accept(s.poll.fd)
		switch {
		case errno == 0:
			connection := s.loop.newStream(s.kind)
			connection.poll.fd, connection.noDelay = fd, s.noDelay
			s.listener.onConnection(connection, nil)
		case errno == unix.EAGAIN:
			return
		case errno == unix.EINTR || errno == unix.ECONNABORTED:
		case (errno == unix.EMFILE || errno == unix.ENFILE) && s.listener.spare != noDescriptor:
			s.refuseWaiting()
			return
		default:
			s.listener.onConnection(nil, errno)
			return
		}
	}
}

// refuseWaiting empties the backlog, which would otherwise wake the loop without end.
func (s *Stream) refuseWaiting() {
	s.listener.dropSpare()
	for fd, errno := accept(s.poll.fd); errno == 0; fd, errno = accept(s.poll.fd) {
		_ = unix.Close(fd)
	}
	s.listener.reserveSpare()
}

func (l *listener) reserveSpare() {
	var err error
	if l.spare, err = unix.Eventfd(0, unix.EFD_CLOEXEC); err != nil {
		l.spare = noDescriptor
	}
}

func (l *listener) dropSpare() {
	if l.spare != noDescriptor {
		_ = unix.Close(l.spare)
		l.spare = noDescriptor
	}
}

// accept does not ask for the peer's address, which most servers never read.
func accept(fd int) (int, syscall.Errno) {
	connection, _, errno := unix.RawSyscall6(unix.SYS_ACCEPT4, uintptr(fd), 0, 0, unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0, 0)
	return int(connection), errno
}
