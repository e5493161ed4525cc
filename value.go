package nodus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	goruntime "runtime"

	"github.com/nodus-runtime/nodus/internal/binding/embed"
	"github.com/nodus-runtime/nodus/internal/op"
)

// Value is a JavaScript value. An object stays alive while Go can reach a Value for it, and belongs to
// one runtime. The zero Value is undefined.
type Value struct {
	rt *Runtime
	// Nil for undefined; null, a bool, float64, int64 or string; or a *reference.
	data any
}

type null struct{}

type reference struct{ handle op.Value }

var errNotObject = errors.New("nodus: the value is undefined")

// adopt takes over an element of an op.Shallow.
func (rt *Runtime) adopt(item any) Value {
	switch item := item.(type) {
	case op.Undefined:
		return Value{rt, nil}
	case nil:
		return Value{rt, null{}}
	case op.Value:
		held := &reference{item}
		goruntime.AddCleanup(held, rt.release, item)
		return Value{rt, held}
	default:
		return Value{rt, item}
	}
}

func (rt *Runtime) adoptAll(items op.Shallow) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = rt.adopt(item)
	}
	return values
}

func (rt *Runtime) release(handle op.Value) { rt.env.Loop.Post(handle.Release) }

func (v Value) isPrimitive() bool {
	_, held := v.data.(*reference)
	return !held
}

// Release lets JavaScript collect the object without waiting for Go's collector, which cannot tell how
// large it is. The Value and its copies then stand for undefined.
func (v Value) Release() {
	held, ok := v.data.(*reference)
	switch {
	case !ok:
	case v.rt.onThread() && v.rt.Err() == nil:
		held.handle.Release()
	default:
		v.rt.release(held.handle)
	}
}

// IsUndefined reports whether the value is undefined.
func (v Value) IsUndefined() bool { return v.data == nil }

// IsNull reports whether the value is null.
func (v Value) IsNull() bool { return v.data == null{} }

func (v Value) ask(name string, args ...any) (Value, error) {
	if v.rt == nil {
		return Value{}, errNotObject
	}
	return v.rt.ask(name, append([]any{v}, args...)...)
}

func (v Value) await(ctx context.Context, name string, args ...any) (Value, error) {
	if v.rt == nil {
		return Value{}, errNotObject
	}
	return v.rt.await(ctx, name, append([]any{v}, args...)...)
}

// String returns what String(value) does in JavaScript, or the text of the error that it meets.
func (v Value) String() string {
	if v.IsUndefined() {
		return "undefined"
	}
	if text, ok := v.data.(string); ok {
		return text
	}
	text, err := v.ask("toString")
	if err != nil {
		return fmt.Sprintf("<%v>", err)
	}
	return text.String()
}

// Get returns a property. The key is a string, a number or a Value.
func (v Value) Get(key any) (Value, error) { return v.ask("get", key) }

// Set assigns a property.
func (v Value) Set(key, value any) error {
	_, err := v.ask("set", key, value)
	return err
}

// Call calls a function. It waits for a promise, and treats ctx, as Eval does.
func (v Value) Call(ctx context.Context, args ...any) (Value, error) {
	return v.await(ctx, "call", args...)
}

// CallMethod is like Call, for the function in a property.
func (v Value) CallMethod(ctx context.Context, name string, args ...any) (Value, error) {
	return v.await(ctx, "callMethod", append([]any{name}, args...)...)
}

// New calls a constructor.
func (v Value) New(ctx context.Context, args ...any) (Value, error) {
	if v.rt == nil {
		return Value{}, errNotObject
	}
	return v.rt.askWithin(ctx, "construct", append([]any{v}, args...)...)
}

// Await waits for a promise as Eval does. Any other value is returned as it is.
func (v Value) Await(ctx context.Context) (Value, error) {
	if v.isPrimitive() {
		return v, nil
	}
	return v.await(ctx, "identity")
}

// Decode stores the value in what target points to. docs/embedding.md has the table of types.
func (v Value) Decode(target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return fmt.Errorf("nodus: Decode needs a pointer that is not nil, not %T", target)
	}
	if v.isPrimitive() {
		return decode(v, pointer.Elem())
	}
	return v.rt.do(context.Background(), func() error { return decode(v, pointer.Elem()) })
}

// Wrap ties a Go value to an object, for Wrapped to return. When the object is collected or the runtime
// ends, the Go value is let go, and closed if it is an io.Closer.
func (v Value) Wrap(wrapped any) error {
	if v.isPrimitive() {
		return errors.New("nodus: only an object can wrap a Go value")
	}
	return v.rt.do(context.Background(), func() error {
		opaque := &embed.Opaque{Value: wrapped}
		if closer, ok := wrapped.(io.Closer); ok {
			opaque.OnRelease = func() { _ = closer.Close() }
		}
		if _, err := v.rt.invoke("wrap", v, v.rt.env.Register(opaque)); err != nil {
			v.rt.env.Remove(opaque)
			return err
		}
		return nil
	})
}

// Wrapped returns the Go value that Wrap tied to an object, or nil.
func (v Value) Wrapped() (wrapped any) {
	if v.isPrimitive() {
		return nil
	}
	_ = v.rt.do(context.Background(), func() error {
		id, err := v.rt.invokeOne("wrapped", v)
		wrapped = v.rt.opaque(id)
		return err
	})
	return wrapped
}

// opaque returns the Go value with that id, or nil.
func (rt *Runtime) opaque(id Value) any {
	number, _ := id.data.(float64)
	if held, err := op.Lookup[*embed.Opaque](rt.env, op.ID(number)); err == nil {
		return held.Value
	}
	return nil
}
