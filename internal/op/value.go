package op

import "github.com/nodus-runtime/nodus/internal/v8"

// Value keeps a JavaScript value alive until Release or the runtime's end. The zero Value is undefined.
type Value struct {
	env        *Env
	slot       uint32
	generation uint64
}

// Valid reports whether the value is not the zero Value.
func (v Value) Valid() bool { return v.env != nil }

// Encode implements Encoder. A released value is undefined.
func (v Value) Encode(w *Writer) { w.out.Put(v.cell(v8.Handle)) }

func (v Value) cell(kind v8.Kind) v8.Cell {
	return v8.Cell{Kind: kind, Slot: v.slot, Size: v.generation}
}

// Release lets the value go now, which cancels its queued calls. Releasing twice is harmless.
func (v Value) Release() {
	if v.Valid() {
		v.env.Isolate.Release(v.slot, v.generation)
	}
}

// ReleaseLater lets the value go once the calls queued so far have run.
func (v Value) ReleaseLater() {
	if v.Valid() {
		v.env.Isolate.Events.Put(v.cell(v8.Release))
	}
}

// Callback is a JavaScript function. Queued calls run when the loop's phase ends, each followed by
// ticks and microtasks, in the async context that the function was passed in.
type Callback struct{ Value }

// Begin queues a call. Exactly argc values must be written next.
func (c Callback) Begin(argc int) *Writer { return c.env.beginEvent(c.Value, 0, argc) }

// BeginLast is like Begin, and releases the function after the call.
func (c Callback) BeginLast(argc int) *Writer { return c.env.beginEvent(c.Value, v8.EventLast, argc) }

// Queue queues a call. It does nothing for the zero Callback.
func (c Callback) Queue(args ...any) {
	if c.Valid() {
		c.Begin(len(args)).all(args)
	}
}

// Finish is like Queue, and releases the function after the call.
func (c Callback) Finish(args ...any) {
	if c.Valid() {
		c.BeginLast(len(args)).all(args)
	}
}

// QueueResumable queues a call to a function that works through a list: it is called again each time it throws.
func (c Callback) QueueResumable(args ...any) {
	if c.Valid() {
		c.env.beginEvent(c.Value, v8.EventResume, len(args)).all(args)
	}
}

// QueueHook queues a call to hooks[name].
func (env *Env) QueueHook(name string, args ...any) {
	env.events.out.Put(v8.Cell{Kind: v8.Event, Size: uint64(len(args))})
	env.events.String(name)
	env.events.all(args)
}

func (env *Env) beginEvent(callee Value, flags uint8, argc int) *Writer {
	env.events.out.Put(v8.Cell{Kind: v8.Event, Type: flags, Size: uint64(argc)})
	callee.Encode(&env.events)
	return &env.events
}

func (w *Writer) all(values []any) {
	for _, value := range values {
		w.Any(value)
	}
}

// Invoke calls JavaScript now, with no ticks or microtasks after it, and decodes the result as a T.
// The callee is a Callback, a Value or the name of a hook. What it throws is an *Exception.
func Invoke[T any](env *Env, callee any, args ...any) (result T, err error) {
	offset := env.Isolate.Values.Len()
	env.values.Any(callee)
	env.values.Undefined()
	env.values.all(args)
	mode := v8.ModePlain
	switch any(result).(type) {
	case Value:
		mode = v8.ModeHandle
	case Shallow:
		mode = v8.ModeShallow
	}
	status, cell := env.Isolate.Call(offset, len(args), mode)
	return Outcome[T](env, status, cell)
}

// Outcome decodes how a call into JavaScript ended.
func Outcome[T any](env *Env, status v8.Status, cell *v8.Cell) (result T, err error) {
	reader := &Reader{Env: env, cell: cell}
	switch status {
	case v8.Terminated:
		return result, ErrTerminated
	case v8.Threw:
		return result, &Exception{reader.Value()}
	}
	defer func() {
		if problem := recover(); problem != nil {
			reader.keepNothing()
			err = panicError(problem)
		}
	}()
	return Decode[T](reader), nil
}
