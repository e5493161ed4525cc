package core

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

// write writes all of data to a descriptor before it returns, even to one that does not block.
//
//op:sync
func write(h *host.Host, fd int, data []byte) error {
	if output := h.Output(fd); output != nil {
		_, err := output.Write(data)
		return err
	}
	fd, err := h.FD(fd)
	if err != nil {
		return err
	}
	for len(data) > 0 {
		written, err := unix.Write(fd, data)
		switch err {
		case nil:
			data = data[written:]
		case unix.EAGAIN:
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}, -1)
		case unix.EINTR:
		default:
			return os.NewSyscallError("write", err)
		}
	}
	return nil
}
