// Package host is what a runtime may reach outside itself: its working folder, environment,
// descriptors, files and grants. Bindings go through it for each of these.
//
// A Host is safe for use from any goroutine.
package host

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
)

// Host is one runtime's view of the machine.
type Host struct {
	// Env is the runtime's environment.
	Env Environment

	// Each of these is nil when the process's own applies.
	cwd         *atomic.Pointer[string]
	grants      *grants
	descriptors *descriptors
	mount       *mount

	borrowed bool // a worker shares the above, and frees none of it

	workerFDs *workerFDs
	tracksFDs bool
}

// Process returns the host of a runtime that owns its process, and may do all that the process may.
func Process() *Host { return &Host{Env: processEnvironment{}, workerFDs: &workerFDs{}} }

// Config describes the host of a runtime that shares its process.
type Config struct {
	// Dir is the working folder, which must be absolute.
	Dir string
	// FS, if any, is seen at Dir in place of the disk. It may always be read.
	FS     fs.FS
	Env    []string
	Grants Grants
	// Nil stands for the null device.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// New returns a host that changes nothing of the process's own, and reaches only what it is granted.
func New(config Config) *Host {
	h := &Host{
		Env:         NewEnvironment(config.Env),
		workerFDs:   &workerFDs{},
		cwd:         &atomic.Pointer[string]{},
		descriptors: newDescriptors(config.Stdin, config.Stdout, config.Stderr),
	}
	h.cwd.Store(&config.Dir)
	if config.FS != nil {
		h.mount = &mount{root: config.Dir, files: config.FS}
	}
	h.Restrict(config.Grants)
	return h
}

// ForWorker returns the host of a worker thread: the same grants, files and folder, with its own environment.
// With trackFDs, Close closes the descriptors that the worker left open.
func (h *Host) ForWorker(env Environment, trackFDs bool) *Host {
	worker := *h
	worker.Env, worker.borrowed, worker.tracksFDs = env, true, trackFDs
	return &worker
}

// OwnsProcess reports whether the runtime may act as the whole process, as the command's does.
func (h *Host) OwnsProcess() bool { return h.cwd == nil }

// Close frees what the runtime left open.
func (h *Host) Close() {
	if h.borrowed {
		h.closeTrackedFDs()
		return
	}
	if h.descriptors != nil {
		h.descriptors.close()
	}
	if h.mount != nil {
		h.mount.close()
	}
}

// Cwd returns the working folder.
func (h *Host) Cwd() (string, error) {
	if h.cwd == nil {
		return syscall.Getwd()
	}
	return *h.cwd.Load(), nil
}

// Chdir changes the working folder. Its error is a bare errno, or a refusal.
func (h *Host) Chdir(path string) error {
	if h.cwd == nil {
		if _, err := h.Path(path, Read); err != nil {
			return err
		}
		return syscall.Chdir(path)
	}
	folder, info, err := h.statFolder(path)
	if err != nil {
		return withoutPath(err)
	}
	if !info.IsDir() {
		return syscall.ENOTDIR
	}
	h.cwd.Store(&folder)
	return nil
}

func (h *Host) statFolder(path string) (folder string, info fs.FileInfo, err error) {
	if files, name, ok := h.Mounted(path); ok {
		info, err = fs.Stat(files, name)
		return filepath.Clean(h.absolute(path)), info, err
	}
	if path, err = h.Path(path, Read); err != nil {
		return "", nil, err
	}
	info, err = os.Stat(path)
	return resolveLinks(path, true), info, err
}

func withoutPath(err error) error {
	if failed, ok := err.(*fs.PathError); ok {
		return ErrnoOf(failed.Err)
	}
	return err
}
