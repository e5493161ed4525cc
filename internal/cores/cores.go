// Package cores spreads work over the processor's cores. Any goroutine may use it.
package cores

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Usable returns how many goroutines can run at once.
func Usable() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Overbook gives Go's scheduler two more processors than there are cores, unless a limit has given it fewer.
// A thread keeps its processor for a while when it sleeps in the kernel, and one that wakes must then wait.
// Only a process's owner may call it.
func Overbook() {
	if runtime.GOMAXPROCS(0) == runtime.NumCPU() {
		runtime.GOMAXPROCS(runtime.NumCPU() + 2)
	}
}

// CanOverbook reports whether a goroutine can wake while each core is running another.
func CanOverbook() bool { return runtime.GOMAXPROCS(0) > runtime.NumCPU() }

// Spread calls work for each index below count, on up to that many goroutines with the caller's among them. It
// returns one of the errors.
func Spread(goroutines, count int, work func(index int) error) error {
	var next atomic.Int64
	failures := make([]error, max(min(goroutines, count), 1))
	serve := func(worker int) {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			failures[worker] = cmp.Or(failures[worker], work(index))
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < len(failures); worker++ {
		callers := currentCore()
		helpers.Go(func() {
			leave(callers)
			serve(worker)
		})
	}
	serve(0)
	helpers.Wait()
	return cmp.Or(failures...)
}
