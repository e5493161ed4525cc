// Package runtime joins one isolate, one loop and their bindings: it boots, runs, stops and frees them.
//
// A Runtime belongs to the goroutine that made it, which must be locked to its thread.
// Others may call only Stop.
package runtime

import (
	"context"
	"strconv"
	"sync"
	"time"

	"github.com/nodus-runtime/nodus/internal/binding"
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/image"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/procstate"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/loop"
)

// The status of a runtime that ran out of heap, as of a process that aborted.
const heapExhaustedStatus = 134

// Config describes a runtime.
type Config struct {
	Host    *host.Host
	Options *options.Options
	Limits  v8.Limits
	// OnExit, when set, is called as soon as the program exits. The command ends the process there.
	OnExit func(code int)
}

// Runtime is one running program.
type Runtime struct {
	Env *op.Env

	image     image.Image
	tasks     *engineTasks
	onExit    func(code int)
	heapLimit uint64

	life    context.Context
	endLife context.CancelFunc

	mu     sync.Mutex
	ended  bool
	closed bool
	code   int
}

const maxPoolSize = 1024

// New returns a runtime that has run no JavaScript yet.
func New(config Config) (*Runtime, error) {
	r, err := newBare(config.Limits)
	if err != nil {
		return nil, err
	}
	r.onExit = config.OnExit
	if err := r.Equip(config.Host, config.Options); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// newBare returns a runtime that has only its isolate.
func newBare(limits v8.Limits) (*Runtime, error) {
	origin := time.Now()
	start, err := processImage()
	if err != nil {
		return nil, err
	}
	began := time.Now()
	r := &Runtime{image: start, heapLimit: limits.Heap}
	if r.tasks, err = newEngineTasks(r); err != nil {
		return nil, err
	}
	r.life, r.endLife = context.WithCancel(context.Background())
	isolateBegan := time.Now()
	r.Env = op.NewEnv(binding.All, v8.Options{
		Snapshot:       start.Snapshot(),
		Limits:         limits,
		PhysicalMemory: procstate.UsableMemory(),
		WakeFD:         r.tasks.wakeFD,
	})
	r.Env.Runtime = r
	r.Env.Began.Origin, r.Env.Began.Runtime, r.Env.Began.Isolate = origin, began, isolateBegan
	return r, nil
}

// Equip implements op.Worker.
func (r *Runtime) Equip(h *host.Host, flags *options.Options) error {
	eventLoop, err := loop.New()
	if err != nil {
		return err
	}
	if err := r.tasks.watch(eventLoop); err != nil {
		eventLoop.Shutdown()
		return err
	}
	if size, _ := h.Env.Lookup("UV_THREADPOOL_SIZE"); size != "" {
		// As in libuv, what is not a number counts as zero, and so as one worker.
		workers, _ := strconv.Atoi(size)
		eventLoop.SetWorkers(min(workers, maxPoolSize))
	}
	eventLoop.AfterPhase = func(loop.Phase) { r.flush() }
	r.Env.Loop, r.Env.Host, r.Env.Options = eventLoop, h, flags
	return nil
}

// NewWorker implements op.Runtime.
func (r *Runtime) NewWorker(limits v8.Limits) (*op.Env, op.Worker, error) {
	// A worker is no way around an embedder's limit.
	if limits.Heap = r.heapLimit; limits.Heap > 0 {
		limits.OldGeneration, limits.YoungGeneration = min(limits.OldGeneration, limits.Heap), 0
	}
	worker, err := newBare(limits)
	if err != nil {
		return nil, nil, err
	}
	worker.Env.Began.Origin = r.Env.Began.Origin
	return worker.Env, worker, nil
}

// Run calls the hook that starts the program, runs the program to its end, and returns its exit status.
func (r *Runtime) Run(hook string, args ...any) int {
	r.RunHook(hook, args...)
	for busy := true; busy && !r.Ended(); busy = r.Env.Loop.Alive() {
		r.RunUntilIdle()
		r.RunHook("beforeExit")
	}
	r.RunHook("finish")
	r.end(1)
	return r.code
}

// RunHook calls hooks[name] as the loop would: an exception is an uncaught one, and ticks and microtasks follow.
func (r *Runtime) RunHook(name string, args ...any) {
	r.Env.QueueHook(name, args...)
	r.flush()
}

// RunUntilIdle runs the loop until neither it nor V8 has work left.
func (r *Runtime) RunUntilIdle() {
	for !r.Ended() {
		r.Env.Loop.Run(loop.RunDefault)
		if r.Ended() || !r.tasks.finish() {
			return
		}
	}
}

func (r *Runtime) flush() {
	if r.Env.Flush() == v8.Terminated {
		r.terminated()
	}
}

func (r *Runtime) terminated() {
	if r.Env.Isolate.HeapExhausted() {
		r.end(heapExhaustedStatus)
	}
	r.end(1)
	r.Env.Loop.Stop()
}

// Exit implements op.Runtime.
func (r *Runtime) Exit(code int) {
	r.Env.Loop.SendPostponed()
	if r.onExit != nil {
		r.onExit(code)
	}
	r.Stop(code)
}

// Stop ends the runtime with a status, even in the middle of JavaScript. Any goroutine may call it at any time.
func (r *Runtime) Stop(code int) {
	if r.end(code) {
		r.Env.Loop.Post(r.Env.Loop.Stop)
	}
}

// end reports whether the runtime was still running.
func (r *Runtime) end(code int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended {
		return false
	}
	r.ended, r.code = true, code
	r.Env.Isolate.Terminate()
	r.endLife()
	return true
}

// Context implements op.Runtime.
func (r *Runtime) Context() context.Context { return r.life }

// Ended reports whether the runtime has exited or been stopped.
func (r *Runtime) Ended() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ended
}

// Close frees all that the runtime owns.
func (r *Runtime) Close() {
	if r.closed {
		return
	}
	r.closed = true
	r.end(0)
	if r.Env.Loop != nil {
		defer r.Env.Host.Close()
		r.Env.Loop.Shutdown()
	}
	r.Env.Close()
	r.Env.Isolate.Close()
	r.tasks.close()
}

// Builtin implements op.Runtime.
func (r *Runtime) Builtin(id string) (source, cache []byte) {
	module := r.image.Module(id)
	return module.Source, module.Cache
}

// Snapshot implements op.Runtime.
func (r *Runtime) Snapshot() []byte { return r.image.Snapshot() }

// BuiltinIDs implements op.Runtime.
func (r *Runtime) BuiltinIDs() []string { return r.image.IDs() }

// ExitCode returns the status that the runtime ended with.
func (r *Runtime) ExitCode() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.code
}
