// Package tty is the terminal side of node:tty: modes and sizes. Package net moves the bytes.
package tty

import (
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

// rawTerminal is what puts a terminal back as it was, even after its stream is closed.
type rawTerminal struct {
	fd       int
	original unix.Termios
}

func (t rawTerminal) restore() error {
	defer func() { _ = unix.Close(t.fd) }()
	return unix.IoctlSetTermios(t.fd, unix.TCSETSW, &t.original)
}

// rawTerminals is keyed by device number.
type rawTerminals map[uint64]rawTerminal

func (known rawTerminals) restore() {
	for _, terminal := range known {
		_ = terminal.restore()
	}
	clear(known)
}

var terminals = op.NewLocal(func(env *op.Env) *rawTerminals {
	known := rawTerminals{}
	env.OnClose(known.restore)
	return &known
})

// restoreAll takes the runtime's terminals out of raw mode, as closing the runtime does.
//
//op:sync
func restoreAll(env *op.Env) { terminals.Of(env).restore() }

//op:sync
func isTerminal(h *host.Host, fd int) bool {
	real, err := h.FD(fd)
	if err == nil {
		_, err = unix.IoctlGetTermios(real, unix.TCGETS)
	}
	return err == nil && h.Output(fd) == nil
}

// openForReading gives the stream standard input's terminal under a new descriptor, whose reads cannot
// block when another process takes the input first. It reports whether that worked.
//
//op:sync
func openForReading(h *host.Host, stream *net.Stream, fd int) bool {
	socket := stream.RequireSocket()
	if fd > unix.Stderr || !isTerminal(h, fd) {
		return false
	}
	// Opening the master of a pseudo-terminal again would make a new one.
	if _, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN); err == nil {
		return false
	}
	reopened, err := unix.Open("/proc/self/fd/"+strconv.Itoa(fd), unix.O_RDWR|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	if socket.Open(reopened) != nil {
		_ = unix.Close(reopened)
		return false
	}
	return true
}

// windowSize stores the columns and rows in out, and returns a status.
//
//op:sync
func windowSize(stream *net.Stream, out []uint16) int {
	size, err := unix.IoctlGetWinsize(stream.RequireSocket().FD(), unix.TIOCGWINSZ)
	if err == nil {
		copy(out, []uint16{size.Col, size.Row})
	}
	return op.Errno(err)
}

//op:sync
func setRawMode(env *op.Env, stream *net.Stream, raw bool) int {
	fd, known := stream.RequireSocket().FD(), *terminals.Of(env)
	var info unix.Stat_t
	if err := unix.Fstat(fd, &info); err != nil {
		return op.Errno(err)
	}
	terminal, wasRaw := known[info.Rdev]
	if !raw {
		if !wasRaw {
			return 0
		}
		delete(known, info.Rdev)
		return op.Errno(terminal.restore())
	}
	if !wasRaw {
		original, err := unix.IoctlGetTermios(fd, unix.TCGETS)
		if err == nil {
			terminal.original = *original
			terminal.fd, err = unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
		}
		if err != nil {
			return op.Errno(err)
		}
		known[info.Rdev] = terminal
	}
	return op.Errno(unix.IoctlSetTermios(fd, unix.TCSETSW, rawFrom(terminal.original)))
}

// rawFrom keeps output processing, unlike cfmakeraw: programs expect "\n" to start a new line.
func rawFrom(modes unix.Termios) *unix.Termios {
	modes.Iflag &^= unix.BRKINT | unix.ICRNL | unix.INPCK | unix.ISTRIP | unix.IXON
	modes.Oflag |= unix.ONLCR
	modes.Cflag |= unix.CS8
	modes.Lflag &^= unix.ECHO | unix.ICANON | unix.IEXTEN | unix.ISIG
	modes.Cc[unix.VMIN], modes.Cc[unix.VTIME] = 1, 0
	return &modes
}
