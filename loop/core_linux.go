package loop

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// coreClaim keeps a worker off the loop's core. Linux often runs a woken thread where its waker is, and two threads
// that keep waking each other then take turns on one core while another is idle.
type coreClaim struct {
	core atomic.Int32 // plus one
}

func currentCore() (core int32) {
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return core
}

// stake claims the caller's core.
func (c *coreClaim) stake() { c.core.Store(currentCore() + 1) }

// honour moves the calling thread if its core has been claimed since the last call. It stays free to move back.
func (c *coreClaim) honour() {
	if c.core.Load() == 0 {
		return
	}
	claimed := c.core.Swap(0) - 1
	if currentCore() != claimed {
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(int(claimed))
	if unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
