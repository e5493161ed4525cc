// Package process has the ops behind the process object.
package process

import (
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/procstate"
	"github.com/nodus-runtime/nodus/internal/version"
)

var started = time.Now()

// identity returns the process's id, the path of its executable and the name that it was started by.
//
//op:sync
func identity() []any {
	path, err := os.Executable()
	if err != nil {
		path = os.Args[0]
	}
	return []any{os.Getpid(), path, os.Args[0], version.Node, version.Nodus}
}

//op:sync
func parentID() int { return os.Getppid() }

//op:sync
func uptime() float64 { return time.Since(started).Seconds() }

//op:sync
func environmentFlags() []string { return options.EnvironmentFlags() }

//op:sync
func cwd(h *host.Host) (string, error) {
	path, err := h.Cwd()
	return path, os.NewSyscallError("uv_cwd", err)
}

//op:sync
func chdir(h *host.Host, path string) error {
	if _, err := h.Path(path, host.Read); err != nil {
		return err
	}
	if err := h.Chdir(path); err != nil {
		from, _ := h.Cwd()
		return &os.LinkError{Op: "chdir", Old: from, New: path, Err: err}
	}
	return nil
}

// cString cuts text where C would see its end.
func cString(text string) string {
	before, _, _ := strings.Cut(text, "\x00")
	return before
}

//op:sync
func getenv(h *host.Host, name string) any {
	if value, found := h.Env.Lookup(name); found {
		return value
	}
	return op.Undefined{}
}

//op:sync
func setenv(h *host.Host, name, value string) { h.Env.Set(cString(name), cString(value)) }

//op:sync
func unsetenv(h *host.Host, name string) { h.Env.Unset(name) }

//op:sync
func environmentNames(h *host.Host) []string {
	names := []string{}
	for _, pair := range h.Env.All() {
		if name, _, valid := strings.Cut(pair, "="); valid && name != "" {
			names = append(names, name)
		}
	}
	return names
}

// setTitle returns the part of the title that was kept.
//
//op:sync
func setTitle(h *host.Host, title string) string {
	if !h.OwnsProcess() {
		return title
	}
	return procstate.SetTitle(cString(title))
}

// abort ends the process with SIGABRT, or an embedded runtime with the status that a shell would report.
//
//op:sync
func abort(env *op.Env) {
	if env.Host.OwnsProcess() {
		procstate.Die(unix.SIGABRT)
	}
	env.Runtime.Exit(128 + int(unix.SIGABRT))
}

//op:sync
func execve(h *host.Host, path string, args, environment []string) error {
	if err := h.Allow(host.ChildProcess, path); err != nil {
		return err
	}
	if !h.OwnsProcess() {
		return op.Errorf("ERR_NOT_SUPPORTED", "nodus does not support process.execve in an embedded runtime")
	}
	procstate.RestoreStdio()
	for fd := range 3 {
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFD, 0)
	}
	return &os.PathError{Op: "execve", Path: path, Err: syscall.Exec(path, args, environment)}
}
