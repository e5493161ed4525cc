// Package host is what a runtime may reach outside itself: its working folder, environment,
// descriptors, files and grants. Bindings go through it for each of these.
//
// A Host is safe for use from any goroutine.
package host

import (
	"io"
	"os"
	"syscall"
)

// Host is one runtime's view of the machine.
type Host struct {
	// Env is the runtime's environment.
	Env Environment
}

// Process returns the host of a runtime that owns its process, and may do all that the process may.
func Process() *Host { return &Host{Env: processEnvironment{}} }

// ForWorker returns the host of a worker thread: the same grants, files and folder, with its own environment.
func (h *Host) ForWorker(env Environment) *Host { return &Host{Env: env} }

// Close frees what the runtime left open.
func (h *Host) Close() {}

// Cwd returns the working folder.
func (h *Host) Cwd() (string, error) { return syscall.Getwd() }

// Chdir changes the working folder. Its error is a bare errno.
func (h *Host) Chdir(path string) error { return syscall.Chdir(path) }

// Access is what is about to be done with a path.
type Access uint8

// The kinds of access, which combine.
const (
	Read Access = 1 << iota
	Write
	// NoFollow says that a link at the end of the path is itself the subject.
	NoFollow
)

// Path checks an access and returns the path to give to the kernel.
func (h *Host) Path(path string, _ Access) (string, error) { return path, nil }

// Capability is something other than files that a runtime may be granted.
type Capability string

// The capabilities, with what names the resource of each.
const (
	Net            Capability = "Net"            // "host:port", a host name, or a socket's path
	ChildProcess   Capability = "ChildProcess"   // the program
	Worker         Capability = "WorkerThreads"  // nothing
	Addon          Capability = "Addon"          // the library's path
	Signals        Capability = "Signals"        // nothing: sending or catching any
	ProcessControl Capability = "ProcessControl" // nothing: changing the user, umask, title or priority
)

// Allow returns an error unless the capability is granted for that resource.
func (h *Host) Allow(Capability, string) error { return nil }

// FD checks that a descriptor from JavaScript is the runtime's to use, and returns the kernel's number for it.
func (h *Host) FD(fd int) (int, error) { return fd, nil }

// Adopt records a descriptor that is being handed to JavaScript.
func (h *Host) Adopt(int) {}

// Disown forgets a descriptor that is being closed or taken over by a handle.
func (h *Host) Disown(int) {}

// Output returns the writer that stands in for descriptor 1 or 2, or nil when it is a real descriptor.
func (h *Host) Output(int) io.Writer { return nil }

// ReadFile reads a module or its metadata.
func (h *Host) ReadFile(path string) ([]byte, error) { return os.ReadFile(path) }
