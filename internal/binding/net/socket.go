package net

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// A silent peer gets this many probes, a second apart.
const keepAliveProbes = 10

// socketTransport carries a Stream over a descriptor.
type socketTransport struct{ *loop.Stream }

func (t socketTransport) Send(pieces [][]byte, lent bool, done func(error)) (bool, error) {
	count, err := t.TryWrite(pieces...)
	if err != nil {
		return false, err
	}
	rest := loop.SkipBytes(pieces, count)
	if len(rest) == 0 {
		if t.QueuedBytes() == 0 {
			return false, nil
		}
		// An empty write finishes after those before it.
		return true, t.Write(nil, done)
	}
	if !lent {
		return true, t.Write(bytes.Join(rest, nil), done)
	}
	for _, piece := range rest[:len(rest)-1] {
		if err := t.Write(piece, nil); err != nil {
			return false, err
		}
	}
	return true, t.Write(rest[len(rest)-1], done)
}

// NewSocket returns a registered stream that owns socket.
func NewSocket(env *op.Env, socket *loop.Stream) *Stream {
	s := NewStream(env, socketTransport{socket})
	s.socket = socket
	return s
}

// Socket returns the loop's stream, or nil under another package's transport.
func (s *Stream) Socket() *loop.Stream { return s.socket }

// RequireSocket is like Socket, for an op: it throws where there is none.
func (s *Stream) RequireSocket() *loop.Stream {
	if s.socket == nil {
		panic(op.TypeError("ERR_INVALID_ARG_VALUE", "The stream has no descriptor"))
	}
	return s.socket
}

//op:sync
func newTCP(env *op.Env) *Stream { return NewSocket(env, env.Loop.NewTCP()) }

//op:sync
func newPipe(env *op.Env, receivesDescriptors bool) *Stream {
	socket := env.Loop.NewPipe()
	if receivesDescriptors {
		socket.ReceiveDescriptors()
	}
	return NewSocket(env, socket)
}

//op:sync
func (s *Stream) bind(address string, port uint16, flags uint8) (int, error) {
	return withEndpoint(s.env.Host, address, port, func(local endpoint) error {
		return s.RequireSocket().Bind(local, loop.BindFlags(flags))
	})
}

//op:sync
func (s *Stream) connect(address string, port uint16) (int, error) {
	return withEndpoint(s.env.Host, address, port, func(remote endpoint) error {
		return s.RequireSocket().Connect(remote, s.connected)
	})
}

//op:sync
func (s *Stream) bindPath(path string) (int, error) {
	return withSocketPath(s.env.Host, path, func(real string) error {
		err := s.RequireSocket().BindPath(real)
		if err == syscall.ENOENT {
			return syscall.EACCES // as Node reports a missing folder
		}
		return err
	})
}

//op:sync
func (s *Stream) connectPath(path string) (int, error) {
	return withSocketPath(s.env.Host, path, func(real string) error { return s.RequireSocket().ConnectPath(real, s.connected) })
}

func withSocketPath(h *host.Host, path string, use func(real string) error) (status int, err error) {
	if err = h.Allow(host.Net, path); err != nil {
		return 0, err
	}
	if !strings.HasPrefix(path, "\x00") {
		if path, err = h.Path(path, 0); err != nil {
			return 0, err
		}
	}
	return op.Errno(use(path)), nil
}

func (s *Stream) connected(err error) { s.emitStatus(eventConnected, err) }

//op:sync
func (s *Stream) abandonConnect() { s.RequireSocket().AbandonConnect() }

// addPermissions adds to the mode of a bound socket's file.
//
//op:sync
func (s *Stream) addPermissions(bits uint32) int {
	info, err := os.Stat(s.RequireSocket().BoundPath())
	if err == nil {
		err = os.Chmod(s.RequireSocket().BoundPath(), info.Mode()|fs.FileMode(bits).Perm())
	}
	return op.Errno(err)
}

//op:sync
func (s *Stream) listen(backlog int32) int {
	return op.Errno(s.RequireSocket().Listen(int(backlog), func(connection *loop.Stream, err error) {
		if err != nil {
			s.emitStatus(eventConnection, err)
			return
		}
		args := s.Emit(eventConnection, 2)
		args.Int(0)
		args.Int(int(NewSocket(s.env, connection).id))
	}))
}

// sendWithDescriptor is like Send, and passes a copy of fd with the data.
//
//op:sync
func (s *Stream) sendWithDescriptor(data []byte, fd int) (int, error) {
	fd, err := s.env.Host.FD(fd)
	if err != nil {
		return 0, err
	}
	s.bytesWritten += len(data)
	return s.statusOf(true, s.RequireSocket().WriteWithDescriptor(bytes.Clone(data), fd, s.onWritten)), nil
}

// takeDescriptor returns the oldest descriptor received, or -1.
//
//op:sync
func (s *Stream) takeDescriptor() int {
	fd := s.RequireSocket().TakeDescriptor()
	if fd >= 0 {
		s.env.Host.Adopt(fd)
	}
	return fd
}

//op:sync
func (s *Stream) setBlocking(blocking bool) { s.RequireSocket().SetBlocking(blocking) }

//op:sync
func (s *Stream) setNoDelay(noDelay bool) int { return op.Errno(s.RequireSocket().SetNoDelay(noDelay)) }

// setKeepAlive leaves the system's delay in place when seconds is zero.
//
//op:sync
func (s *Stream) setKeepAlive(enabled bool, seconds int32) int {
	if !enabled {
		return op.Errno(s.RequireSocket().SetOption(unix.SOL_SOCKET, unix.SO_KEEPALIVE, 0))
	}
	err := s.RequireSocket().SetOption(unix.SOL_SOCKET, unix.SO_KEEPALIVE, 1)
	for _, option := range [][2]int{{unix.TCP_KEEPIDLE, int(seconds)}, {unix.TCP_KEEPINTVL, 1}, {unix.TCP_KEEPCNT, keepAliveProbes}} {
		if err == nil && seconds > 0 {
			err = s.RequireSocket().SetOption(unix.IPPROTO_TCP, option[0], option[1])
		}
	}
	return op.Errno(err)
}

//op:sync
func (s *Stream) resetOnClose() int { return op.Errno(s.RequireSocket().ResetOnClose()) }

func (s *Stream) descriptor() descriptor { return s.RequireSocket() }
