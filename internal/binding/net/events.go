// Package net joins the loop's streams and UDP handles to JavaScript. Other bindings build on Stream:
// they read it as its Consumer, write to it with Send, or put a Transport of their own under a new one.
//
// Ops report what the kernel refuses as a negative errno, and throw only what the host refuses.
package net

import (
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
)

// Event is what happened to a handle. lib/internal/net/handle.js has the same list.
type Event int

// The events, with their two arguments.
const (
	eventData       Event = iota // a Buffer
	eventEnd                     // zero or an errno
	eventWritten                 // a status and the write's ticket
	eventShutdown                // a status
	eventConnected               // a status
	eventConnection              // a status and the new stream
	eventClosed
	eventDatagram // a Buffer and its sender, or an errno
	// EventLayer is left to transports of other packages.
	EventLayer
)

// Above this size, a Buffer's memory is made here, which saves a copy.
const largeBuffer = 8 << 10

// One function gets the events of all a runtime's handles, so that a connection costs no V8 handle.
var dispatchers = op.NewLocal(func(*op.Env) *op.Callback { return &op.Callback{} })

// setDispatcher names the function that gets each event as (id, event, first, second).
//
//op:sync
func setDispatcher(env *op.Env, dispatch op.Callback) {
	current := dispatchers.Of(env)
	current.Release()
	*current = dispatch
}

// emitter is the part of a resource that reports to its JavaScript handle.
type emitter struct {
	op.Resource
	env      *op.Env
	dispatch *op.Callback
	id       op.ID
}

func (e *emitter) register(env *op.Env, owner op.Resourceful) {
	e.env, e.dispatch, e.id = env, dispatchers.Of(env), env.Register(owner)
}

// Emit queues an event. Exactly argc values, at most two, must be written next.
func (e *emitter) Emit(event Event, argc int) *op.Writer {
	args := e.dispatch.Begin(2 + argc)
	args.Int(int(e.id))
	args.Int(int(event))
	return args
}

func (e *emitter) emitStatus(event Event, err error) { e.Emit(event, 1).Int(op.Errno(err)) }

func (e *emitter) emitWritten(ticket int, err error) {
	args := e.Emit(eventWritten, 2)
	args.Int(op.Errno(err))
	args.Int(ticket)
}

func (e *emitter) emitClosed() { e.Emit(eventClosed, 0) }

// WriteBuffer writes a copy of data as a Buffer, by the quickest way for its size.
func WriteBuffer(w *op.Writer, data []byte) {
	if len(data) < largeBuffer {
		w.Bytes(data)
		return
	}
	owned := v8.Alloc(len(data))
	copy(owned, data)
	op.Owned(owned).Encode(w)
}
