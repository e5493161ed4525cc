package loop

import (
	"net/netip"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Stream is a TCP socket, a Unix socket, a pipe or a terminal. It is active while it reads or listens,
// and an unfinished write, connect or shutdown keeps the loop alive. Errors from the kernel are bare errnos.
//
// Closing it ends its unfinished requests with ECANCELED, and removes the file of a socket that it bound.
type Stream struct {
	descriptor
	reader
	writer
	batched
	listener   *listener
	onConnect  func(error)
	boundPath  string
	lastActive time.Duration
	isSocket   bool
	noDelay    bool
}

// NewTCP returns a stream with no socket yet.
func (l *Loop) NewTCP() *Stream { return l.newStream("tcp") }

// NewPipe returns a stream for a Unix socket, or for a pipe or terminal given to Open.
func (l *Loop) NewPipe() *Stream { return l.newStream("pipe") }

func (l *Loop) newStream(kind Kind) *Stream {
	s := &Stream{isSocket: true, lastActive: l.now}
	s.setUp(l, kind, s, s.onEvents)
	return s
}

// Open takes over a descriptor. Close closes it, unless it is 0, 1 or 2.
func (s *Stream) Open(fd int) error {
	if err := s.checkUnopened(); err != nil {
		return err
	}
	var info unix.Stat_t
	if err := unix.Fstat(fd, &info); err != nil {
		return err
	}
	s.poll.fd, s.shared, s.isSocket = fd, true, info.Mode&unix.S_IFMT == unix.S_IFSOCK
	return nil
}

// Bind gives a TCP stream its local address. Port zero picks a free one.
func (s *Stream) Bind(address netip.AddrPort, flags BindFlags) error {
	return s.bind(address, unix.SOCK_STREAM, flags|ReuseAddr)
}

// BindPath gives a Unix socket its name: a file, or an abstract name that begins with NUL.
func (s *Stream) BindPath(path string) error {
	if path == "" {
		return syscall.EINVAL
	}
	if err := s.ensureSocket(unix.AF_UNIX, unix.SOCK_STREAM); err != nil {
		return err
	}
	if err := unix.Bind(s.poll.fd, pathSockaddr(path)); err != nil {
		return err
	}
	if path[0] != 0 {
		// The working folder may change before Close. Without one, the file stays.
		s.boundPath, _ = filepath.Abs(path)
	}
	return nil
}

// BoundPath returns the absolute path of the file that BindPath made, or "".
func (s *Stream) BoundPath() string { return s.boundPath }

// Connect starts a TCP connection. Unless it returns an error, done gets the outcome.
func (s *Stream) Connect(address netip.AddrPort, done func(error)) error {
	if err := s.prepareConnect(familyOf(address.Addr())); err != nil {
		return err
	}
	err := unix.Connect(s.poll.fd, toSockaddr(address))
	if err != nil && err != unix.EINPROGRESS && err != unix.EINTR && err != unix.ECONNREFUSED {
		return err
	}
	return s.awaitConnect(err, done)
}

// ConnectPath is like Connect, for a Unix socket.
func (s *Stream) ConnectPath(path string, done func(error)) error {
	if err := s.prepareConnect(unix.AF_UNIX); err != nil {
		return err
	}
	return s.awaitConnect(unix.Connect(s.poll.fd, pathSockaddr(path)), done)
}

func (s *Stream) prepareConnect(family int) error {
	if s.onConnect != nil {
		return syscall.EALREADY
	}
	return s.ensureSocket(family, unix.SOCK_STREAM)
}

func (s *Stream) awaitConnect(started error, done func(error)) error {
	if started != nil && started != unix.EINPROGRESS && started != unix.EINTR {
		s.loop.Defer(func() { done(started) })
		return nil
	}
	if err := s.watch(Writable); err != nil {
		return err
	}
	s.onConnect = done
	s.loop.requests++
	return nil
}

func (s *Stream) finishConnect(events Events) {
	var err error
	if events&Failed != 0 {
		var code int
		if code, err = s.Option(unix.SOL_SOCKET, unix.SO_ERROR); code != 0 {
			err = syscall.Errno(code)
		}
	}
	if len(s.queue) == 0 && s.onShutdown == nil {
		s.unwatch(Writable)
	}
	s.lastActive = s.loop.now
	s.takeConnect()(err)
}

func (s *Stream) takeConnect() func(error) {
	done := s.onConnect
	if done != nil {
		s.onConnect = nil
		s.loop.requests--
	}
	return done
}

// AbandonConnect drops the socket of a failed or unfinished Connect, whose callback then never runs.
// The stream may bind and connect again, in either family.
func (s *Stream) AbandonConnect() {
	s.takeConnect()
	s.ReadStop()
	s.closeDescriptor()
	s.noDelay = false
}

// SetNoDelay turns Nagle's algorithm off or on. Connections inherit the setting of their listener.
func (s *Stream) SetNoDelay(noDelay bool) error {
	if noDelay && s.noDelay {
		return nil
	}
	value := 0
	if noDelay {
		value = 1
	}
	err := s.SetOption(unix.IPPROTO_TCP, unix.TCP_NODELAY, value)
	s.noDelay = noDelay && err == nil
	return err
}

// ResetOnClose makes Close send a TCP reset. It fails with EINVAL while a Shutdown is unfinished.
func (s *Stream) ResetOnClose() error {
	if s.onShutdown != nil {
		return syscall.EINVAL
	}
	return unix.SetsockoptLinger(s.poll.fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1})
}

// IdleTime returns how long ago, by the loop's clock, the stream last connected or moved a byte.
func (s *Stream) IdleTime() time.Duration { return s.loop.now - s.lastActive }

func (s *Stream) onEvents(events Events) {
	switch {
	case s.listener != nil:
		s.acceptSome()
	case s.onConnect != nil:
		s.finishConnect(events)
	default:
		if events&Readable != 0 {
			s.readOnce()
		}
		if events&Writable != 0 && !s.closing {
			s.flush()
		}
	}
}

func (s *Stream) release() {
	s.sendIfPostponed()
	if s.boundPath != "" {
		_ = os.Remove(s.boundPath)
	}
	if s.listener != nil {
		s.listener.dropSpare()
	}
	closeAll(s.received)
	s.received, s.onRead = nil, nil
	s.restoreBlocking()
	s.closeDescriptor()
	if s.onConnect == nil && s.onShutdown == nil && len(s.queue) == 0 {
		return
	}
	for i := range s.queue {
		s.queue[i].dropDescriptor()
	}
	s.beforeClosed(func() {
		if done := s.takeConnect(); done != nil {
			done(syscall.ECANCELED)
		}
		s.failQueue(syscall.ECANCELED)
		s.finishShutdown(syscall.ECANCELED)
	})
}

func closeAll(descriptors []int) {
	for _, fd := range descriptors {
		_ = unix.Close(fd)
	}
}
