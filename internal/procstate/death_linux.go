package procstate

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// guard catches SIGINT and SIGTERM once there is something to do before they end the process.
// It lets go of a signal while the program watches it, so that the two never both receive one.
// The caller holds the lock.
func guard() {
	if state.guards != nil {
		return
	}
	state.guards = map[syscall.Signal]chan os.Signal{}
	for _, sig := range []syscall.Signal{unix.SIGINT, unix.SIGTERM} {
		received := make(chan os.Signal, 1)
		state.guards[sig] = received
		updateGuard(sig)
		go func() {
			<-received
			Die(sig)
		}()
	}
}

func updateGuard(sig syscall.Signal) {
	switch received := state.guards[sig]; {
	case received == nil:
	case state.watchers[sig] == 0:
		signal.Notify(received, sig)
	default:
		signal.Stop(received)
	}
}

// BeforeDeath runs fn, on any goroutine, when SIGINT, SIGTERM or Die is about to end the process.
func BeforeDeath(fn func(syscall.Signal)) {
	state.Lock()
	defer state.Unlock()
	state.lastWords = append(state.lastWords, fn)
	guard()
}

var dying sync.Once

// Die ends the process with a signal.
func Die(sig syscall.Signal) {
	dying.Do(func() {
		state.Lock()
		lastWords := state.lastWords
		state.Unlock()
		for _, fn := range lastWords {
			fn(sig)
		}
	})
	RestoreStdio()
	setDefault(sig)
	_ = unix.Kill(os.Getpid(), sig)
	// The first process of a container is immune to its own signals.
	os.Exit(128 + int(sig))
}
