package process

import (
	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

// stdioKind says what a descriptor is: "tty", "pipe" (or stream socket), "file", "writer" for a Go writer, or "none".
//
//op:sync
func stdioKind(h *host.Host, fd int) string {
	if h.Output(fd) != nil {
		return "writer"
	}
	var stat unix.Stat_t
	fd, err := h.FD(fd)
	if err != nil || unix.Fstat(fd, &stat) != nil {
		return "none"
	}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFCHR:
		if _, err := unix.IoctlGetTermios(fd, unix.TCGETS); err == nil {
			return "tty"
		}
		return "file"
	case unix.S_IFREG:
		return "file"
	case unix.S_IFIFO:
		return "pipe"
	case unix.S_IFSOCK:
		if kind, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE); kind == unix.SOCK_STREAM {
			return "pipe"
		}
	}
	return "none"
}

//op:sync
func guardStdio(fd int) { procstate.GuardStdio(fd) }

// writeWithoutWaiting writes what a pipe has room for, leaving its mode alone, and returns the rest or null.
// After an error, or where the kernel cannot do this, all of the data is the rest.
//
//op:sync
func writeWithoutWaiting(h *host.Host, fd int, data []byte) (any, error) {
	fd, err := h.FD(fd)
	if err != nil {
		return nil, err
	}
	written, _ := unix.Pwritev2(fd, [][]byte{data}, -1, unix.RWF_NOWAIT)
	if written == len(data) {
		return nil, nil
	}
	return data[max(written, 0):], nil
}
