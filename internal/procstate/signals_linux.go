// Package procstate holds what belongs to the whole process and not to one runtime: the dispositions of
// signals, the modes of the standard descriptors, the title, the children, and the limits of its control group.
//
// Until the command calls Own, it changes no disposition and restores no mode, so an embedder keeps Go's.
// Any goroutine may call it.
package procstate

import (
	"math"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

var state struct {
	sync.Mutex
	owned     bool
	watchers  [65]int
	guards    map[syscall.Signal]chan os.Signal
	lastWords []func(syscall.Signal)
	modes     [3]*mode
}

// fatal are the signals that end a Node process, and that Go would ignore or answer with a stack dump.
var fatal = []syscall.Signal{
	unix.SIGHUP, unix.SIGQUIT, unix.SIGILL, unix.SIGTRAP, unix.SIGABRT, unix.SIGUSR2, unix.SIGALRM,
	unix.SIGSTKFLT, unix.SIGXCPU, unix.SIGVTALRM, unix.SIGIO, unix.SIGPWR, unix.SIGSYS,
}

// Own gives signals the dispositions that they have in Node, and keeps inherited descriptors from children.
func Own() {
	state.owned = true
	for _, sig := range fatal {
		setDefault(sig)
	}
	// Go's handler would interrupt a thread at the end of each child, to do nothing. ReapOrphans needs it.
	if state.watchers[unix.SIGCHLD] == 0 {
		setDefault(unix.SIGCHLD)
	}
	if signal.Ignored(unix.SIGINT) {
		setDefault(unix.SIGINT)
	}
	// Before Linux 5.11 this fails, and children inherit what the process inherited.
	_ = unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	claimArguments()
	calmMonitor()
	// A container's first process cannot die of a signal, and Go would then exit with status 2.
	if os.Getpid() == 1 {
		state.Lock()
		defer state.Unlock()
		guard()
	}
}

func setDefault(sig syscall.Signal) {
	// Ignoring it first tells Go to install its handler again at the next Notify.
	signal.Ignore(sig)
	var action [4]uint64 // the kernel's struct sigaction; all zeros is SIG_DFL
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(&action)), 0, 8, 0, 0)
}

// Watch records that someone is catching a signal through os/signal, so that it does not end the process.
// Call release after signal.Stop; the last one brings back the default.
func Watch(sig syscall.Signal) (release func()) {
	state.Lock()
	defer state.Unlock()
	state.watchers[sig]++
	updateGuard(sig)
	return func() {
		state.Lock()
		defer state.Unlock()
		if state.watchers[sig]--; state.watchers[sig] == 0 && state.owned && !staysWithGo(sig) {
			setDefault(sig)
		}
		updateGuard(sig)
	}
}

func staysWithGo(sig syscall.Signal) bool {
	switch sig {
	case unix.SIGINT, unix.SIGTERM, unix.SIGURG, unix.SIGPROF, unix.SIGSEGV, unix.SIGBUS, unix.SIGFPE:
		return true
	}
	return false
}

// Kill sends a signal. When it is one that ends this process, no more of the caller runs.
func Kill(pid int, sig syscall.Signal) error {
	if pid == os.Getpid() {
		switch sig {
		case unix.SIGINT, unix.SIGTERM, unix.SIGSEGV, unix.SIGBUS, unix.SIGFPE:
			dieUnlessWatched(sig)
		}
	}
	return unix.Kill(pid, sig)
}

func dieUnlessWatched(sig syscall.Signal) {
	state.Lock()
	unwatched := state.owned && state.watchers[sig] == 0
	state.Unlock()
	if unwatched {
		Die(sig)
	}
}
