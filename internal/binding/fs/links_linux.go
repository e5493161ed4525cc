package fs

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

// Giving a file a new name could put it where more is allowed, so that takes every right to the old one.
const renaming = host.Read | host.Write | host.NoFollow

func onTwoPaths(h *host.Host, syscall, from, to string, call func(from, to string) error) error {
	return linkError(syscall, from, to, withPath(h, from, renaming, func(realFrom string) error {
		return withPath(h, to, host.Write|host.NoFollow, func(realTo string) error { return call(realFrom, realTo) })
	}))
}

//op:async
func rename(h *host.Host, from, to string) error {
	return onTwoPaths(h, "rename", from, to, unix.Rename)
}

//op:async
func link(h *host.Host, from, to string) error { return onTwoPaths(h, "link", from, to, unix.Link) }

// symlink stores the target as given, once the host allows all that the link would.
//
//op:async
func symlink(h *host.Host, target, path string) error {
	if err := h.AllowLinks(); err != nil {
		return err
	}
	reached := target
	if !filepath.IsAbs(target) {
		folder, _ := filepath.Split(path)
		reached = folder + target
	}
	if _, err := h.Path(reached, renaming); err != nil {
		return linkError("symlink", target, path, err)
	}
	err := withPath(h, path, host.Write|host.NoFollow, func(real string) error { return unix.Symlink(target, real) })
	return linkError("symlink", target, path, err)
}

//op:async
func readlink(h *host.Host, path string, raw bool) (name, error) {
	if mounted, err := findMounted(h, path); mounted {
		return name{}, pathError("readlink", path, cmp.Or[error](err, unix.EINVAL))
	}
	var target [unix.PathMax]byte
	var size int
	err := onPath(h, "readlink", path, host.Read|host.NoFollow, func(real string) (err error) {
		size, err = unix.Readlink(real, target[:])
		return err
	})
	if err != nil {
		return name{}, err
	}
	return name{append([]byte(nil), target[:size]...), raw}, nil
}

func absolute(h *host.Host, path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	cwd, err := h.Cwd()
	return join(cwd, path), err
}

// realpath resolves links. The native form is realpath(3); the other removes ".." first, and its error
// names the part of the path that is at fault.
//
//op:async
func realpath(h *host.Host, path string, native, raw bool) (name, error) {
	if native && path == "" {
		return name{}, pathError("realpath", path, unix.ENOENT)
	}
	full, err := absolute(h, path)
	if !native {
		full = filepath.Clean(full)
	}
	if mounted, err := findMounted(h, full); mounted {
		return name{[]byte(filepath.Clean(full)), raw}, pathError("realpath", path, err)
	}
	if err == nil {
		full, err = h.Path(full, host.Read)
	}
	if err != nil {
		return name{}, pathError("realpath", path, err)
	}
	resolved, err := resolveLinks(full)
	if err == nil {
		return name{[]byte(resolved), raw}, nil
	}
	if native {
		return name{}, pathError("realpath", path, errnoOf(err))
	}
	missing, ok := errors.AsType[*os.PathError](err)
	if !ok {
		return name{}, pathError("lstat", full, errnoOf(err))
	}
	// A link in /proc to a pipe or a socket works, though its target is no file's name.
	if unix.Access(full, unix.F_OK) == nil {
		return name{[]byte(missing.Path), raw}, nil
	}
	return name{}, err
}

func resolveLinks(path string) (string, error) {
	// Most paths hold no link, which the kernel can tell in one call instead of one for each folder.
	how := unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}
	if fd, err := unix.Openat2(unix.AT_FDCWD, path, &how); err == nil {
		return filepath.Clean(path), closeOnce(fd)
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil && !errors.As(err, new(unix.Errno)) {
		// Its one error without a number is for too many links.
		err = unix.ELOOP
	}
	return resolved, err
}

// errnoOf strips the words from one of the standard library's errors.
func errnoOf(err error) error {
	if errno, ok := errors.AsType[unix.Errno](err); ok {
		return errno
	}
	return err
}
