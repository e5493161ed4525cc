package procstate

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// children are those that a runtime started and will wait for, as against orphans that the process inherits.
var children struct {
	// starting is read-locked from before a child exists until it is recorded.
	starting sync.RWMutex
	pids     sync.Map
}

// ForkExec starts a child, whose status is kept until Reap.
func ForkExec(path string, args []string, attributes *syscall.ProcAttr) (int, error) {
	children.starting.RLock()
	defer children.starting.RUnlock()
	pid, err := syscall.ForkExec(path, args, attributes)
	if err == nil {
		children.pids.Store(pid, nil)
	}
	return pid, err
}

// Reap waits for a child to end.
func Reap(pid int) (status unix.WaitStatus) {
	defer children.pids.Delete(pid)
	for {
		if _, err := unix.Wait4(pid, &status, 0, nil); err != unix.EINTR {
			return status
		}
	}
}

// An addon that starts a child of its own has this long to collect its status.
const orphanGrace = time.Second

// ReapOrphans does the duty of a container's first process, if this is one. It suits only a program
// whose Go code starts every child through ForkExec.
func ReapOrphans() {
	if os.Getpid() != 1 {
		return
	}
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, unix.SIGCHLD)
	Watch(unix.SIGCHLD)
	go func() {
		for range ended {
			// An ended child of ours hides those behind it until its runtime collects it.
			for endedChild() != 0 {
				time.Sleep(orphanGrace)
				reapEndedOrphans()
			}
		}
	}()
}

func reapEndedOrphans() {
	children.starting.Lock()
	defer children.starting.Unlock()
	for pid := endedChild(); pid != 0; pid = endedChild() {
		if _, ours := children.pids.Load(pid); ours {
			return
		}
		_, _ = unix.Wait4(pid, nil, unix.WNOHANG, nil)
	}
}

// endedChild returns a child that waits to be reaped, or zero.
func endedChild() int {
	var info unix.Siginfo
	_ = unix.Waitid(unix.P_ALL, 0, &info, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil)
	const pidOffset = 16 // of si_pid, which unix.Siginfo leaves unnamed
	return int(*(*int32)(unsafe.Add(unsafe.Pointer(&info), pidOffset)))
}
