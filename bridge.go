package nodus

import (
	"context"
	"errors"

	"github.com/nodus-runtime/nodus/internal/op"
)

// invoke calls a function of lib/internal/embed/bridge.js, on the runtime's thread. It returns what that
// function does, which is always an array.
func (rt *Runtime) invoke(name string, args ...any) ([]Value, error) {
	converter := encoder{rt: rt}
	wire := append(make([]any, 0, len(args)+1), name)
	for _, arg := range args {
		converted, err := converter.encode(arg)
		if err != nil {
			return nil, err
		}
		wire = append(wire, converted)
	}
	items, err := op.Invoke[op.Shallow](rt.env, "embed", wire...)
	if thrown, ok := errors.AsType[*op.Exception](err); ok {
		return nil, rt.toError(rt.adopt(thrown.Value))
	}
	if err != nil {
		return nil, rt.ended()
	}
	return rt.adoptAll(items), nil
}

// invokeOne is invoke for a function that returns one value or none.
func (rt *Runtime) invokeOne(name string, args ...any) (Value, error) {
	results, err := rt.invoke(name, args...)
	if len(results) == 0 {
		return Value{}, err
	}
	return results[0], nil
}

// ask is invokeOne from any goroutine.
func (rt *Runtime) ask(name string, args ...any) (Value, error) {
	return rt.askWithin(context.Background(), name, args...)
}

func (rt *Runtime) askWithin(ctx context.Context, name string, args ...any) (result Value, err error) {
	err = rt.do(ctx, func() (err error) {
		result, err = rt.invokeOne(name, args...)
		return err
	})
	return result, err
}

// await is ask, and then waits for the result to settle if it is a promise and the caller is no callback.
func (rt *Runtime) await(ctx context.Context, name string, args ...any) (Value, error) {
	if rt.onThread() {
		return rt.askWithin(ctx, name, args...)
	}
	var result Value
	var rejection error
	settled := make(chan struct{})
	onSettled := func(fulfilled bool, outcome Value) {
		if fulfilled {
			result = outcome
		} else {
			rejection = rt.toError(outcome)
		}
		close(settled)
	}
	err := rt.do(ctx, func() error {
		value, err := rt.invokeOne(name, args...)
		if err != nil {
			return err
		}
		if value.isPrimitive() {
			onSettled(true, value)
			return nil
		}
		isPromise, err := rt.invokeOne("isThenable", value)
		if err != nil {
			return err
		}
		if isPromise.data != true {
			onSettled(true, value)
			return nil
		}
		_, err = rt.invoke("watch", value, onSettled)
		return err
	})
	if err == nil {
		err = rt.wait(ctx, settled)
	}
	if err != nil {
		return Value{}, err
	}
	return result, rejection
}
