package fs

import (
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

func accessOf(flags int) host.Access {
	var access host.Access
	if flags&unix.O_ACCMODE != unix.O_WRONLY {
		access |= host.Read
	}
	if flags&(unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC|unix.O_APPEND) != 0 {
		access |= host.Write
	}
	return access
}

// openPrivate opens a descriptor that JavaScript never sees. Its errno is bare.
func openPrivate(h *host.Host, path string, flags int, mode uint32) (int, error) {
	return callAt(h, unix.SYS_OPENAT, path, accessOf(flags), uintptr(flags|unix.O_CLOEXEC), uintptr(mode), nil)
}

//op:async
func open(h *host.Host, path string, flags int, mode uint32) (int, error) {
	fd, err := openPrivate(h, path, flags, mode)
	if err != nil {
		return 0, pathError("open", path, err)
	}
	h.Adopt(fd)
	return fd, nil
}

//op:async
func closeFile(h *host.Host, fd int) error {
	return onFD(h, "close", fd, func(real int) error {
		h.Disown(fd)
		return closeOnce(real)
	})
}

// closeOnce hides EINTR: Linux has freed the number by then, so a retry could close another thread's file.
func closeOnce(fd int) error {
	if err := syscall.Close(fd); err != unix.EINTR {
		return err
	}
	return nil
}

func partOf(buffer []byte, offset, length int) ([]byte, error) {
	if offset < 0 || length < 0 || length > len(buffer)-offset {
		return nil, op.RangeError("ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds")
	}
	return buffer[offset : offset+length], nil
}

// read fills part of a buffer. Here and below, a negative position means the descriptor's own.
//
//op:async
func read(h *host.Host, fd int, buffer []byte, offset, length int, position int64) (count int, err error) {
	into, err := partOf(buffer, offset, length)
	if err != nil {
		return 0, err
	}
	real, err := h.FD(fd)
	for again := err == nil; again; again = err == unix.EINTR {
		if position < 0 {
			count, err = syscall.Read(real, into)
		} else {
			count, err = syscall.Pread(real, into, position)
		}
	}
	return count, fdError("read", err)
}

// write writes part of a buffer, or with a negative length all of it.
//
//op:async
func write(h *host.Host, fd int, data []byte, offset, length int, position int64) (int, error) {
	if length < 0 {
		length = len(data) - offset
	}
	data, err := partOf(data, offset, length)
	if err != nil {
		return 0, err
	}
	count, err := writeTo(h, fd, data, position)
	// After a partial write, the next call meets the error.
	if count > 0 {
		return count, nil
	}
	return 0, err
}

func writeTo(h *host.Host, fd int, data []byte, position int64) (total int, err error) {
	if output := h.Output(fd); output != nil {
		return output.Write(data)
	}
	real, err := h.FD(fd)
	if err == nil {
		total, err = writeAll(real, data, position)
	}
	return total, fdError("write", err)
}

// writeAll goes on after short writes.
func writeAll(fd int, data []byte, position int64) (total int, err error) {
	for {
		var count int
		if position < 0 {
			count, err = syscall.Write(fd, data[total:])
		} else {
			count, err = syscall.Pwrite(fd, data[total:], position+int64(total))
		}
		if err == unix.EINTR {
			continue
		}
		if total += max(count, 0); count <= 0 || total == len(data) {
			return total, err
		}
	}
}

//op:async
func fsync(h *host.Host, fd int) error { return onFD(h, "fsync", fd, unix.Fsync) }

//op:async
func fdatasync(h *host.Host, fd int) error { return onFD(h, "fdatasync", fd, unix.Fdatasync) }

//op:async
func ftruncate(h *host.Host, fd int, length int64) error {
	return onFD(h, "ftruncate", fd, func(real int) error { return unix.Ftruncate(real, length) })
}

//op:async
func truncate(h *host.Host, path string, length int64) error {
	fd, err := openPrivate(h, path, unix.O_RDWR, 0)
	if err != nil {
		return pathError("open", path, err)
	}
	return closeAfter(fd, fdError("ftruncate", retry(func() error { return unix.Ftruncate(fd, length) })))
}

// closeAfter closes a private descriptor, and returns the error of its use or else that of closing.
func closeAfter(fd int, err error) error {
	if closeErr := closeOnce(fd); err == nil && closeErr != nil {
		return fdError("close", closeErr)
	}
	return err
}
