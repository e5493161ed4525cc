// Package fs has the ops behind node:fs. Each is a whole job, so that it costs one trip to the pool.
// Arguments arrive validated; errors name the paths as JavaScript gave them, not as the host maps them.
package fs

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

// retry repeats a system call that a signal interrupted.
func retry(call func() error) error {
	for {
		if err := call(); err != unix.EINTR {
			return err
		}
	}
}

// pathError words a bare errno. Any other error, such as a refusal by the host, has its own words.
func pathError(syscall, path string, err error) error {
	if errno, ok := err.(unix.Errno); ok {
		return &os.PathError{Op: syscall, Path: path, Err: errno}
	}
	return err
}

func linkError(syscall, from, to string, err error) error {
	if errno, ok := err.(unix.Errno); ok {
		return &os.LinkError{Op: syscall, Old: from, New: to, Err: errno}
	}
	return err
}

func fdError(syscall string, err error) error {
	if errno, ok := err.(unix.Errno); ok {
		return os.NewSyscallError(syscall, errno)
	}
	return err
}

// withPath runs call on the kernel's name for a path, if the host allows the access.
func withPath(h *host.Host, path string, access host.Access, call func(real string) error) error {
	real, err := h.Path(path, access)
	if err != nil {
		return errnoOf(err)
	}
	return retry(func() error { return call(real) })
}

// onPath is withPath with its error worded.
func onPath(h *host.Host, syscall, path string, access host.Access, call func(real string) error) error {
	return pathError(syscall, path, withPath(h, path, access, call))
}

// onFD runs call on the kernel's number for one of the runtime's descriptors.
func onFD(h *host.Host, syscall string, fd int, call func(real int) error) error {
	real, err := h.FD(fd)
	if err == nil {
		err = retry(func() error { return call(real) })
	}
	return fdError(syscall, err)
}

// following adds NoFollow to an access unless links are followed, and gives the matching flag of the *at calls.
func following(follow bool, access host.Access) (host.Access, int) {
	if follow {
		return access, 0
	}
	return access | host.NoFollow, unix.AT_SYMLINK_NOFOLLOW
}

// name is text from the file system, which need not be UTF-8. It becomes a string, or a Buffer if raw.
type name struct {
	data []byte
	raw  bool
}

// Encode implements op.Encoder.
func (n name) Encode(w *op.Writer) {
	if n.raw {
		w.Bytes(n.data)
	} else {
		op.Text(n.data).Encode(w)
	}
}

// join appends a name to a folder's path. It does not clean, since ".." after a link is not lexical.
func join(folder, entry string) string {
	if folder == "" || folder[len(folder)-1] == '/' {
		return folder + entry
	}
	return folder + "/" + entry
}
