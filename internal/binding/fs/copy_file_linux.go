package fs

import (
	"cmp"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

// The values of fs.constants.COPYFILE_*.
const (
	copyExclusive = 1 << iota
	copyTryClone
	copyMustClone
)

//op:async
func copyFile(h *host.Host, from, to string, mode int) error {
	source, err := openPrivate(h, from, unix.O_RDONLY, 0)
	if err == nil {
		err = copyOpenFile(h, source, to, mode)
		_ = closeOnce(source)
	}
	return linkError("copyfile", from, to, err)
}

func copyOpenFile(h *host.Host, source int, to string, mode int) error {
	info, err := inspectOpen(source)
	if err != nil {
		return err
	}
	if isFolder(&info) {
		return unix.EISDIR
	}
	// Without O_TRUNC, since the two names may be one file.
	flags := unix.O_WRONLY | unix.O_CREAT
	if mode&copyExclusive != 0 {
		flags |= unix.O_EXCL
	}
	target, err := openPrivate(h, to, flags, uint32(info.Mode))
	if err != nil {
		return err
	}
	old, err := inspectOpen(target)
	if err == nil && !sameFile(&info, &old) {
		err = overwrite(source, target, &info, &old, mode)
		if err != nil && old.Mode&unix.S_IFMT == unix.S_IFREG {
			// Half a copy must not pass for a whole one.
			_ = unlink(h, to)
		}
	}
	return cmp.Or(err, closeOnce(target))
}

func sameFile(a, b *unix.Statx_t) bool {
	return a.Ino == b.Ino && a.Dev_major == b.Dev_major && a.Dev_minor == b.Dev_minor
}

func overwrite(source, target int, info, old *unix.Statx_t, mode int) error {
	if old.Size > 0 {
		if err := retry(func() error { return unix.Ftruncate(target, 0) }); err != nil {
			return err
		}
	}
	if old.Mode != info.Mode && old.Mode&unix.S_IFMT == unix.S_IFREG {
		// A file of another user's, or on a file system without modes, can still take the bytes.
		if err := unix.Fchmod(target, uint32(info.Mode)); err != nil && err != unix.EPERM {
			return err
		}
	}
	if mode&(copyTryClone|copyMustClone) != 0 {
		if err := unix.IoctlFileClone(target, source); err == nil || mode&copyMustClone != 0 {
			return err
		}
	}
	return copyBytes(source, target, int64(info.Size))
}

// copyBytes leaves the work to the kernel, and does itself whatever the kernel would not.
func copyBytes(source, target int, size int64) error {
	for size > 0 {
		count, err := unix.CopyFileRange(source, nil, target, nil, int(size), 0)
		if err != nil || count == 0 {
			break
		}
		if size -= int64(count); size == 0 {
			return nil
		}
	}
	buffer := make([]byte, min(max(size, 4<<10), 1<<20))
	for {
		count, err := fill(source, buffer, 0)
		if err == nil && count > 0 {
			_, err = writeAll(target, buffer[:count], -1)
		}
		if err != nil || count < len(buffer) {
			return err
		}
	}
}
