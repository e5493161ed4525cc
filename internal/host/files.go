package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// ReadFile reads a module or its metadata. It makes a third of the system calls of os.ReadFile.
func (h *Host) ReadFile(path string) ([]byte, error) {
	checked, err := h.Path(path, Read)
	if err != nil {
		return nil, err
	}
	fd, err := syscall.Open(checked, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer func() { _ = syscall.Close(fd) }()
	// The size is only a hint: without it, the buffer grows.
	var stat syscall.Stat_t
	_ = syscall.Fstat(fd, &stat)
	data := make([]byte, 0, stat.Size+1)
	for {
		n, err := syscall.Read(fd, data[len(data):cap(data)])
		if err == syscall.EINTR {
			continue
		} else if err != nil {
			return nil, os.NewSyscallError("read", err)
		}
		data = data[:len(data)+n]
		if n == 0 || int64(len(data)) == stat.Size {
			return data, nil
		}
		if len(data) == cap(data) {
			data = slices.Grow(data, max(len(data), os.Getpagesize()))
		}
	}
}

// FileType returns fs.ModeDir, fs.ModeSymlink, or zero for any other file. It does not follow a final link.
func (h *Host) FileType(path string) (mode fs.FileMode, exists bool) {
	var stat syscall.Stat_t
	if syscall.Lstat(path, &stat) != nil {
		return 0, false
	}
	switch stat.Mode & syscall.S_IFMT {
	case syscall.S_IFDIR:
		return fs.ModeDir, true
	case syscall.S_IFLNK:
		return fs.ModeSymlink, true
	}
	return 0, true
}

// Readlink returns the target of a link on the way to a module.
func (h *Host) Readlink(path string) (string, error) { return os.Readlink(path) }

// CacheDir returns the folder for the user's disposable data, or "" unless the runtime owns its process.
func (h *Host) CacheDir() string {
	if _, own := h.Env.(processEnvironment); !own {
		return ""
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "nodus")
}
