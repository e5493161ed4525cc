package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// mount is an fs.FS that is seen at one folder.
type mount struct {
	root  string
	files fs.FS

	mu     sync.Mutex
	copies map[string]*os.File
}

// Mounted returns the file system that holds a path, and the path's name in it, unless that is the disk.
func (h *Host) Mounted(path string) (files fs.FS, name string, ok bool) {
	if h.mount == nil {
		return nil, "", false
	}
	name, err := filepath.Rel(h.mount.root, h.absolute(path))
	return h.mount.files, name, err == nil && filepath.IsLocal(name)
}

// kernelPath lets node:fs and dlopen read a mounted file, through a copy in memory that has a path.
func (m *mount) kernelPath(name, path string, access Access) (string, error) {
	if access&Write != 0 {
		return "", &fs.PathError{Op: "open", Path: path, Err: syscall.EROFS}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.copies[name] == nil {
		file, err := m.copyToMemory(name)
		if err != nil {
			return "", &fs.PathError{Op: "open", Path: path, Err: ErrnoOf(err)}
		}
		if m.copies == nil {
			m.copies = map[string]*os.File{}
		}
		m.copies[name] = file
	}
	return "/proc/self/fd/" + strconv.Itoa(int(m.copies[name].Fd())), nil
}

func (m *mount) copyToMemory(name string) (*os.File, error) {
	source, err := m.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	if info, err := source.Stat(); err == nil && info.IsDir() {
		return nil, syscall.EISDIR
	}
	fd, err := unix.MemfdCreate("nodus", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), name)
	if _, err := io.Copy(file, source); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

func (m *mount) close() {
	for _, file := range m.copies {
		_ = file.Close()
	}
}

// ErrnoOf returns the errno for an error of any fs.FS.
func ErrnoOf(err error) syscall.Errno {
	errno := syscall.EIO
	if errors.Is(err, fs.ErrNotExist) {
		errno = syscall.ENOENT
	} else if errors.Is(err, fs.ErrPermission) {
		errno = syscall.EACCES
	}
	errors.As(err, &errno)
	return errno
}
