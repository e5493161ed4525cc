package loop

import (
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	futexWaitPrivate = 128
	futexWakePrivate = 129
)

// bell lets threads sleep in the kernel. Waking a goroutine through Go's scheduler takes several times
// as long, because it first waits for the waker to block, which the loop's thread does not.
type bell struct{ rings atomic.Uint32 }

// wait sleeps unless the bell has rung since rings was read. It may return early, and reports whether it did.
func (b *bell) wait(rings uint32, timeout time.Duration) bool {
	limit := unix.NsecToTimespec(int64(timeout))
	_, _, errno := unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.rings)), futexWaitPrivate,
		uintptr(rings), uintptr(unsafe.Pointer(&limit)), 0, 0)
	return errno != unix.ETIMEDOUT
}

// ring wakes up to count sleepers.
func (b *bell) ring(count int) {
	b.rings.Add(1)
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.rings)), futexWakePrivate, uintptr(count))
}
