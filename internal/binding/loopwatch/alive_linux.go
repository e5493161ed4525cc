package loopwatch

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

const (
	loopPatience      = 500 * time.Millisecond
	interruptPatience = 100 * time.Millisecond
)

// reportOnInterrupt calls report before SIGINT ends the process, or shows what blocks the loop from doing so.
//
//op:sync
func reportOnInterrupt(env *op.Env, report op.Callback) {
	loopThread := syscall.Gettid()
	reported := make(chan struct{})
	call := func() {
		_, _ = op.Invoke[any](env, report)
		close(reported)
	}
	procstate.BeforeDeath(func(sig syscall.Signal) {
		switch {
		case sig != syscall.SIGINT:
			return
		case syscall.Gettid() == loopThread:
			call()
		default:
			env.Loop.Post(call)
		}
		select {
		case <-reported:
		case <-time.After(loopPatience):
			fmt.Fprintln(os.Stderr, "The process is alive because a callback has not returned:")
			env.Isolate.PrintStack()
			time.Sleep(interruptPatience)
		}
	})
}
