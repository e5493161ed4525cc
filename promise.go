package nodus

import (
	"context"
	"reflect"
)

// Promise is work that JavaScript sees as a promise. Passing one starts it on a goroutine of its own.
// Its context ends with the runtime, and it keeps the event loop alive until it returns.
type Promise func(context.Context) (any, error)

type asyncFunction struct{ function any }

// Async returns a value that JavaScript sees as an async function: each call decodes the arguments,
// runs the Go function on a goroutine of its own, and returns a promise of its result.
func Async(function any) any { return asyncFunction{function} }

func (rt *Runtime) makeAsyncFunction(async asyncFunction) (Value, error) {
	function := reflect.ValueOf(async.function)
	if function.Kind() != reflect.Func {
		return Value{}, cannotConvert("Async needs a function, not %T", async.function)
	}
	return rt.ValueOf(func(c *Call) (any, error) {
		args, err := arguments(c, function.Type())
		return Promise(func(context.Context) (any, error) {
			if err != nil {
				return nil, err
			}
			return results(function.Call(args))
		}), nil
	})
}

func (rt *Runtime) startPromise(work Promise) (Value, error) {
	made, err := rt.invoke("makePromise")
	if err != nil {
		return Value{}, err
	}
	promise, resolve, reject := made[0], made[1], made[2]
	release := rt.env.Loop.Hold()
	go func() {
		result, err := recovering(func() (any, error) { return work(rt.ctx) })
		if result == nil {
			result = Value{}
		}
		// This fails only once the runtime has ended.
		_ = rt.do(context.Background(), func() error {
			release()
			if err == nil {
				_, err = rt.invoke("call", resolve, result)
			}
			if err != nil {
				_, err = rt.invoke("call", reject, err)
			}
			return err
		})
	}()
	return promise, nil
}
