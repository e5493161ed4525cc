// Package uv has the ops behind nodus:uv, which gives JavaScript the loop package under libuv's names.
package uv

import (
	"context"
	"errors"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// eventLoop is the runtime's own loop, or one that the program made.
type eventLoop struct {
	op.Resource
	env  *op.Env
	loop *loop.Loop
	// The rest is for the program's loops.
	unwatch func() bool
	failure error
}

//op:sync
func defaultLoop(env *op.Env) *eventLoop { return &eventLoop{env: env, loop: env.Loop} }

//op:sync
func newLoop(env *op.Env) (*eventLoop, error) {
	made, err := loop.New()
	if err != nil {
		return nil, err
	}
	unwatch := context.AfterFunc(env.Runtime.Context(), func() { made.Post(made.Stop) })
	return &eventLoop{env: env, loop: made, unwatch: unwatch}, nil
}

func (l *eventLoop) isDefault() bool { return l.loop == l.env.Loop }

func (l *eventLoop) Dispose() {
	if !l.isDefault() {
		l.unwatch()
		l.loop.Shutdown()
	}
}

// call runs a callback at once, since it may stop a handle that is due in the same phase. On the default loop it is
// like any other callback. Another loop runs inside a call of uv_run, which an exception ends.
func (l *eventLoop) call(callback op.Callback, args ...any) {
	if l.isDefault() {
		callback.Queue(args...)
		l.env.Flush()
		return
	}
	// The rest of the turn still runs. Only the first exception can leave uv_run, so later ones are uncaught.
	_, err := op.Invoke[any](l.env, callback, args...)
	if thrown, isException := errors.AsType[*op.Exception](err); isException && l.failure != nil {
		l.env.QueueHook("uncaught", thrown.Value)
		thrown.Value.ReleaseLater()
	} else if err != nil {
		l.failure = err
		l.loop.Stop()
	}
}

// run reports whether the loop is still alive.
//
//op:sync
func (l *eventLoop) run(mode int) (bool, error) {
	if l.loop.Running() {
		return false, op.Errorf("ERR_INVALID_STATE", "Invalid state: a loop cannot be run from one of its own callbacks")
	}
	if l.isDefault() {
		l.env.Flush()
	}
	alive := l.loop.Run(loop.Mode(mode))
	failure := l.failure
	l.failure = nil
	return alive, failure
}

//op:sync
func (l *eventLoop) isRunning() bool { return l.loop.Running() }

//op:sync
func (l *eventLoop) stop() { l.loop.Stop() }

//op:sync
func (l *eventLoop) alive() bool {
	l.env.SyncLoop()
	return l.loop.Alive()
}

//op:sync
func (l *eventLoop) now() int64 { return l.loop.Now().Milliseconds() }

//op:sync
func (l *eventLoop) updateTime() { l.loop.UpdateTime() }

// timeout returns the milliseconds that poll would wait, or -1.
//
//op:sync
func (l *eventLoop) timeout() int64 {
	l.env.SyncLoop()
	if timeout := l.loop.Timeout(); timeout != loop.Forever {
		return timeout.Milliseconds()
	}
	return -1
}

func milliseconds(count int64) time.Duration {
	const longest = int64(1<<63-1) / int64(time.Millisecond)
	return time.Duration(min(count, longest)) * time.Millisecond
}
