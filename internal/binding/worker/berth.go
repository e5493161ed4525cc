package worker

import (
	"runtime"
	"sync"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/loop"
)

// A spare berth that no worker takes is freed after this long.
const spareLife = time.Second

// berth is a thread that makes an isolate, which is half the cost of a start, and then waits to be given a worker.
type berth struct {
	limits v8.Limits
	// assigned gets one worker, or is closed.
	assigned chan *thread
}

// harbour hands out a runtime's berths. Once a program starts workers in place of ended ones, it keeps one ready.
type harbour struct {
	env        *op.Env
	anyEnded   bool
	spare      *berth
	spareTimer *loop.Timer
	// threads counts the berths that have not been freed.
	threads sync.WaitGroup
}

var harbours = op.NewLocal(func(env *op.Env) *harbour {
	h := &harbour{env: env, spareTimer: env.Loop.NewTimer()}
	h.spareTimer.Unref()
	env.OnClose(func() {
		h.dropSpare()
		h.threads.Wait()
	})
	return h
})

// launch runs a worker on the spare berth, or on a new one.
func (h *harbour) launch(t *thread) {
	if h.spare == nil || h.spare.limits != t.limits {
		h.dropSpare()
		h.spare = h.newBerth(t.limits, false)
	}
	h.spare.assigned <- t
	h.spare = nil
	if h.anyEnded {
		h.anyEnded, h.spare = false, h.newBerth(t.limits, true)
		h.spareTimer.Start(spareLife, 0, h.dropSpare)
	}
}

func (h *harbour) dropSpare() {
	if h.spare != nil {
		close(h.spare.assigned)
		h.spare = nil
	}
}

func (h *harbour) newBerth(limits v8.Limits, isSpare bool) *berth {
	b := &berth{limits, make(chan *thread, 1)}
	h.threads.Go(func() {
		// The thread ends with the goroutine, which frees what V8 and addons keep for it.
		runtime.LockOSThread()
		env, worker, err := h.env.Runtime.NewWorker(limits)
		if err == nil && isSpare {
			_, _ = op.Invoke[any](env, "prepareWorker")
		}
		if t := <-b.assigned; t != nil {
			t.live(env, worker, err)
		} else if err == nil {
			worker.Close()
		}
	})
	return b
}
