package nodus

import (
	"context"
	"errors"
	goruntime "runtime"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/runtime"
	"github.com/nodus-runtime/nodus/loop"
)

// Runtime is one JavaScript program, with its own heap, event loop and thread.
type Runtime struct {
	core *runtime.Runtime
	// ctx ends with the runtime, and its cause says why.
	ctx    context.Context
	cancel context.CancelCauseFunc
	thread atomic.Int64 // its id, while it lives
	freed  chan struct{}
	// wasQuick describes the last task.
	wasQuick atomic.Bool

	// Only the runtime's thread uses these.
	env       *op.Env
	templates map[*FunctionTemplate]Value
	whenIdle  []chan struct{}
}

// attach makes a Runtime of a core that belongs to the calling thread.
func attach(core *runtime.Runtime) *Runtime {
	rt := &Runtime{core: core, env: core.Env, freed: make(chan struct{}), templates: map[*FunctionTemplate]Value{}}
	rt.ctx, rt.cancel = context.WithCancelCause(context.Background())
	rt.thread.Store(int64(syscall.Gettid()))
	core.RunHook("load", "internal/embed/bridge")
	return rt
}

func start(config runtime.Config) (*Runtime, error) {
	var rt *Runtime
	started := make(chan error)
	go func() {
		// Never unlocked, so that the thread ends with the runtime.
		goruntime.LockOSThread()
		core, err := runtime.New(config)
		if err != nil {
			started <- err
			return
		}
		rt = attach(core)
		if _, err = rt.invoke("start", rt.onFatal); err != nil {
			rt.free()
			started <- err
			return
		}
		close(started)
		rt.serve()
		rt.free()
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return rt, nil
}

func (rt *Runtime) onFatal(thrown Value) { rt.cancel(rt.toError(thrown)) }

func (rt *Runtime) serve() {
	for rt.core.RunUntilIdle(); !rt.core.Ended(); rt.core.RunUntilIdle() {
		for _, waiter := range rt.whenIdle {
			close(waiter)
		}
		rt.whenIdle = nil
		release := rt.env.Loop.Hold()
		rt.env.Loop.Run(loop.RunOnce)
		release()
	}
}

func (rt *Runtime) free() {
	_ = rt.ended()
	rt.core.Close()
	// Another goroutine may get this thread, or its id.
	rt.thread.Store(0)
	close(rt.freed)
}

// ended records, on the runtime's thread, that JavaScript has stopped for good. It returns why.
func (rt *Runtime) ended() error {
	if rt.ctx.Err() == nil {
		if rt.env.Isolate.HeapExhausted() {
			rt.cancel(ErrHeapLimit)
		}
		rt.cancel(&ExitError{rt.core.ExitCode()})
		rt.core.Stop(1)
	}
	return rt.Err()
}

func (rt *Runtime) stop(cause error) {
	rt.cancel(cause)
	rt.core.Stop(1)
}

// onThread reports whether the caller is a callback: no other goroutine can run on a locked thread.
func (rt *Runtime) onThread() bool { return rt.thread.Load() == int64(syscall.Gettid()) }

// do runs task on the runtime's thread. Ticks and microtasks follow, unless the caller is a callback.
// When ctx ends, a task that has begun ends the runtime, and one that has not is dropped.
func (rt *Runtime) do(ctx context.Context, task func() error) error {
	if err := errors.Join(ctx.Err(), rt.Err()); err != nil {
		return rt.errFor(ctx)
	}
	if rt.onThread() {
		defer context.AfterFunc(ctx, func() { rt.stop(ctx.Err()) })()
		return task()
	}
	var taken atomic.Bool
	finished := make(chan error, 1)
	rt.env.Loop.Post(func() {
		if !taken.Swap(true) {
			began := time.Now()
			err := task()
			rt.core.RunHook("embed")
			rt.wasQuick.Store(time.Since(began) < quickTask)
			if rt.core.Ended() {
				err = rt.ended()
			}
			finished <- err
		}
	})
	rt.awaitBriefly(finished)
	select {
	case err := <-finished:
		return err
	case <-rt.ctx.Done():
	case <-ctx.Done():
	}
	if !taken.Swap(true) {
		return rt.errFor(ctx)
	}
	rt.stop(rt.errFor(ctx))
	// The task writes to the caller's variables.
	<-finished
	return rt.errFor(ctx)
}

// quickTask is about what it costs a goroutine to sleep and be woken by another thread.
const quickTask = 50 * time.Microsecond

// awaitBriefly waits without sleeping, as long as tasks are quick and there is a processor to spare.
func (rt *Runtime) awaitBriefly(finished chan error) {
	defer waitingBriefly.Add(-1)
	if 2*int(waitingBriefly.Add(1)) > goruntime.GOMAXPROCS(0) || !rt.wasQuick.Load() {
		return
	}
	for began := time.Now(); len(finished) == 0 && time.Since(began) < quickTask; {
	}
}

// waitingBriefly counts over all runtimes, which share the processors.
var waitingBriefly atomic.Int32

func (rt *Runtime) errFor(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return rt.Err()
}

// wait blocks until done is closed. If ctx ends first, so does the runtime.
func (rt *Runtime) wait(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	default:
	}
	select {
	case <-done:
		return nil
	case <-rt.ctx.Done():
	case <-ctx.Done():
		rt.stop(ctx.Err())
	}
	return rt.errFor(ctx)
}

// Wait blocks until the event loop has no work left, as a program's does before it exits.
// If ctx ends first, so does the runtime.
func (rt *Runtime) Wait(ctx context.Context) error {
	if rt.onThread() {
		return errors.New("nodus: Wait called from a callback")
	}
	idle := make(chan struct{})
	if err := rt.do(ctx, func() error { rt.whenIdle = append(rt.whenIdle, idle); return nil }); err != nil {
		return err
	}
	return rt.wait(ctx, idle)
}

// Done is closed when the runtime has ended.
func (rt *Runtime) Done() <-chan struct{} { return rt.ctx.Done() }

// Err returns nil while the runtime lives, and then why it ended: ErrClosed, ErrHeapLimit, an *ExitError,
// the *Error that nothing caught, or the error of a context. Every later call fails with the same.
func (rt *Runtime) Err() error { return context.Cause(rt.ctx) }

// Close stops the runtime, even in the middle of JavaScript, and frees all that it owns. It waits for a Go
// callback or a blocking file operation in progress. Inside a callback it returns at once.
func (rt *Runtime) Close() error {
	rt.stop(ErrClosed)
	if !rt.onThread() {
		<-rt.freed
	}
	return nil
}
