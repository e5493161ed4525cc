package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// No string or WebAssembly module can be made from more.
const maxModuleBytes = 2 << 30

// ReadFile reads a module or its metadata. It makes a third of the system calls of os.ReadFile.
func (h *Host) ReadFile(path string) ([]byte, error) {
	return h.ReadFileInto(path, func(data []byte, size int) []byte { return slices.Grow(data, size-len(data))[:size] })
}

// ReadFileInto is ReadFile with memory from resize, which is returned even with an error.
func (h *Host) ReadFileInto(path string, resize func(data []byte, size int) []byte) ([]byte, error) {
	if files, name, ok := h.Mounted(path); ok {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: path, Err: ErrnoOf(err)}
		}
		return append(resize(nil, len(data)+1)[:0], data...), nil
	}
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
	if stat.Size > maxModuleBytes {
		return nil, &fs.PathError{Op: "read", Path: path, Err: syscall.EFBIG}
	}
	data := resize(nil, int(stat.Size)+1)[:0]
	for {
		if len(data) == cap(data) {
			return data, &fs.PathError{Op: "read", Path: path, Err: syscall.ENOMEM}
		}
		n, err := syscall.Read(fd, data[len(data):cap(data)])
		if err == syscall.EINTR {
			continue
		} else if err != nil {
			return data, os.NewSyscallError("read", err)
		}
		data = data[:len(data)+n]
		if n == 0 || int64(len(data)) == stat.Size {
			return data, nil
		}
		if len(data) == cap(data) {
			if grown := resize(data, 2*len(data)+os.Getpagesize()); grown != nil {
				data = grown[:len(data)]
			}
		}
	}
}

// FileType returns fs.ModeDir, fs.ModeSymlink, or zero for any other file. It does not follow a final link.
func (h *Host) FileType(path string) (mode fs.FileMode, exists bool) {
	if files, name, ok := h.Mounted(path); ok {
		info, err := fs.Stat(files, name)
		if err != nil {
			return 0, false
		}
		return info.Mode() & fs.ModeDir, true
	}
	// The folders above a mount need not be on the disk, and a link among them must not lead out of it.
	if h.mount != nil && strings.HasPrefix(h.mount.root, path+"/") {
		return fs.ModeDir, true
	}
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

// Hides reports whether the search for a module must pass over a path as if nothing were there.
// Under the command's permissions it does not, since Node names the file that it was refused.
func (h *Host) Hides(path string) bool {
	if _, _, mounted := h.Mounted(path); mounted || h.OwnsProcess() {
		return false
	}
	_, err := h.Path(path, Read)
	return err != nil
}

// Readlink returns the target of a link on the way to a module.
func (h *Host) Readlink(path string) (string, error) { return os.Readlink(path) }

// CacheDir returns the folder for the user's disposable data, or "" unless the runtime owns its process.
func (h *Host) CacheDir() string {
	if !h.OwnsProcess() {
		return ""
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "nodus")
}
