// Package op joins plain Go functions to JavaScript. It owns the conversion of arguments, results and
// errors; docs/bindings.md has the table of types, and opgen writes the glue.
//
// An Env belongs to its runtime's thread.
package op

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/loop"
)

// Runtime is what ops may ask of the runtime above them.
type Runtime interface {
	// Exit ends the runtime with a status. No more JavaScript runs.
	Exit(code int)
	// Context ends when the runtime exits or is stopped.
	Context() context.Context
	// Builtin returns the source and code cache of a library module, in memory that is never freed.
	Builtin(id string) (source, cache []byte)
	// BuiltinIDs returns the id of every library module.
	BuiltinIDs() []string
	// Snapshot returns what the isolate started from.
	Snapshot() []byte
	// NewWorker makes a runtime for the calling goroutine, which may be any that is locked to its thread.
	NewWorker(v8.Limits) (*Env, Worker, error)
}

// Worker is a runtime that another has started.
type Worker interface {
	// Equip gives it a loop, a host and options. Until then it can only load modules, as for a snapshot, or close.
	Equip(*host.Host, *options.Options) error
	// Run calls a hook, runs the program that it starts, and returns the exit status.
	Run(hook string, args ...any) int
	// Stop ends the program with a status. Any goroutine may call it at any time.
	Stop(code int)
	Close()
}

// Env is one runtime as its ops see it. While a snapshot is made, it has no Loop, Host or Options.
type Env struct {
	Isolate *v8.Isolate
	Loop    *loop.Loop
	Host    *host.Host
	Options *options.Options
	Runtime Runtime
	// Began holds when the runtime and its isolate did. Origin is the zero of its clock, which a worker inherits.
	Began struct{ Origin, Runtime, Isolate time.Time }
	// Lease, if set, is zeroed by every op, so that JavaScript can tell that the loop may have new work.
	Lease *float64

	bindings  []*Binding
	calls     []*Call // one for each depth of nesting
	depth     int
	values    Writer
	events    Writer
	resources map[ID]Resourceful
	lastID    ID
	locals    []any
	cleanups  []func()
	syncers   []func()

	flushDeferred bool
}

// NewEnv returns an Env for these bindings, with a new isolate.
func NewEnv(bindings []*Binding, isolate v8.Options) *Env {
	env := &Env{bindings: bindings, resources: map[ID]Resourceful{}}
	isolate.RunOp = env.run
	env.Isolate = v8.NewIsolate(isolate)
	env.values = Writer{env, env.Isolate.Values}
	env.events = Writer{env, env.Isolate.Events}
	return env
}

// Flush runs the queued callbacks. The runtime calls it as each phase of the loop ends.
func (env *Env) Flush() v8.Status {
	status := v8.Returned
	if env.Isolate.Events.Len() > 0 {
		status = env.Isolate.Dispatch()
	}
	env.SyncLoop()
	// What those callbacks queued waits for the pending phase, and keeps the loop awake until then.
	if env.Isolate.Events.Len() > 0 && !env.flushDeferred {
		env.flushDeferred = true
		env.Loop.Defer(func() { env.flushDeferred = false })
	}
	return status
}

// OnSyncLoop adds a function that brings loop handles in line with memory that JavaScript writes.
// It runs after every phase, so it must be quick when nothing has changed.
func (env *Env) OnSyncLoop(fn func()) { env.syncers = append(env.syncers, fn) }

// SyncLoop runs those functions. Call it before asking the loop about itself from within JavaScript.
func (env *Env) SyncLoop() {
	for _, sync := range env.syncers {
		sync()
	}
}

// OnClose runs fn when the runtime closes, after pooled work has ended and before the isolate is freed.
// The newest runs first.
func (env *Env) OnClose(fn func()) { env.cleanups = append(env.cleanups, fn) }

// Close disposes of the remaining resources and runs the OnClose functions.
func (env *Env) Close() {
	for id := range env.resources {
		env.Dispose(id)
	}
	for _, cleanup := range slices.Backward(env.cleanups) {
		cleanup()
	}
	env.cleanups = nil
}

// Local is a key to state that each runtime has its own copy of.
type Local[T any] struct {
	index int
	make  func(*Env) *T
}

var localCount atomic.Int32

// NewLocal returns a key, for a package variable. A runtime's state is made on first use.
func NewLocal[T any](makeState func(*Env) *T) Local[T] {
	return Local[T]{int(localCount.Add(1)) - 1, makeState}
}

// Of returns the runtime's state.
func (key Local[T]) Of(env *Env) *T {
	if env.locals == nil {
		env.locals = make([]any, localCount.Load())
	}
	if env.locals[key.index] == nil {
		env.locals[key.index] = key.make(env)
	}
	return env.locals[key.index].(*T)
}
