package cores

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Claim keeps one thread off another's core. Linux often runs a woken thread where its waker is, and two threads
// that keep waking each other then take turns on one core while another is idle.
type Claim struct {
	core atomic.Int32 // plus one
}

// Stake claims the caller's core.
func (c *Claim) Stake() { c.core.Store(currentCore() + 1) }

// Honour moves the calling thread if its core has been claimed since the last call.
func (c *Claim) Honour() {
	if c.core.Load() != 0 {
		leave(c.core.Swap(0) - 1)
	}
}

func currentCore() (core int32) {
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return core
}

// leave moves the calling thread if it is on that core. It stays free to move back.
func leave(core int32) {
	if currentCore() != core {
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(int(core))
	if unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
