package nodus

import (
	"context"
	"fmt"
	"reflect"

	"github.com/nodus-runtime/nodus/internal/binding/embed"
	"github.com/nodus-runtime/nodus/internal/op"
)

// Callback is a Go function in its most general form. An error that it returns, or a panic, is thrown.
type Callback = func(*Call) (any, error)

// Call is one call from JavaScript.
type Call struct {
	rt        *Runtime
	this      Value
	construct bool
	args      []Value
}

// This returns the receiver, which in a call with new is the new object.
func (c *Call) This() Value { return c.this }

// IsConstruct reports whether the function was called with new.
func (c *Call) IsConstruct() bool { return c.construct }

// Args returns the arguments.
func (c *Call) Args() []Value { return c.args }

// Arg returns an argument, or undefined when there are not that many.
func (c *Call) Arg(i int) Value {
	if i < 0 || i >= len(c.args) {
		return Value{rt: c.rt}
	}
	return c.args[i]
}

// Runtime returns the runtime that made the call.
func (c *Call) Runtime() *Runtime { return c.rt }

// Context returns a context that ends with the runtime.
func (c *Call) Context() context.Context { return c.rt.ctx }

// register returns the id by which JavaScript calls a callback.
func (rt *Runtime) register(callback Callback) op.ID {
	return rt.env.Register(&embed.Function{Call: func(items op.Shallow) (any, error) {
		values := rt.adoptAll(items)
		result, err := recovering(func() (any, error) {
			result, err := callback(&Call{rt, values[0], values[1].data == true, values[2:]})
			if result == nil || err != nil {
				return op.Undefined{}, err
			}
			return (&encoder{rt: rt}).encode(result)
		})
		if err == nil {
			return result, nil
		}
		thrown, err := rt.fromError(err)
		if err == nil {
			_, err = op.Invoke[any](rt.env, "embed", "throw", encodeOwn(thrown))
		}
		return nil, err
	}})
}

// encodeOwn is encode for a value of the runtime itself, which cannot fail.
func encodeOwn(v Value) any {
	wire, _ := (&encoder{rt: v.rt}).encodeValue(v)
	return wire
}

func recovering(run func() (any, error)) (result any, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			if err, _ = problem.(error); err != nil {
				err = fmt.Errorf("panic in Go: %w", err)
			} else {
				err = fmt.Errorf("panic in Go: %v", problem)
			}
		}
	}()
	return run()
}

func (rt *Runtime) makeTypedFunction(function reflect.Value) (Value, error) {
	callback, isCallback := function.Interface().(Callback)
	if !isCallback {
		callback = func(c *Call) (any, error) {
			args, err := arguments(c, function.Type())
			if err != nil {
				return nil, err
			}
			return results(function.Call(args))
		}
	}
	return rt.invokeOne("makeFunction", rt.register(callback), "")
}

var contextType = reflect.TypeFor[context.Context]()

// arguments decodes a call's arguments for a typed function. A context and a *Call are supplied.
func arguments(c *Call, signature reflect.Type) ([]reflect.Value, error) {
	args := make([]reflect.Value, 0, signature.NumIn())
	next := 0
	take := func(parameter reflect.Type) error {
		arg := reflect.New(parameter).Elem()
		args = append(args, arg)
		if next++; c.Arg(next-1).IsUndefined() && isRequired(parameter) {
			return within(mismatch("undefined", arg), fmt.Sprint("argument ", next))
		}
		if err := decode(c.Arg(next-1), arg); err != nil {
			return within(err, fmt.Sprint("argument ", next))
		}
		return nil
	}
	for i := range signature.NumIn() {
		var err error
		switch parameter := signature.In(i); {
		case parameter == contextType:
			args = append(args, reflect.ValueOf(c.Context()))
		case parameter == reflect.TypeFor[*Call]():
			args = append(args, reflect.ValueOf(c))
		case signature.IsVariadic() && i == signature.NumIn()-1:
			for err == nil && next < len(c.args) {
				err = take(parameter.Elem())
			}
		default:
			err = take(parameter)
		}
		if err != nil {
			return nil, err
		}
	}
	return args, nil
}

// isRequired reports whether a missing argument of this type is a mistake. A pointer makes one optional.
func isRequired(parameter reflect.Type) bool {
	return parameter.Kind() <= reflect.Float64 || parameter.Kind() == reflect.String
}

// results turns a typed function's results into one value: undefined for none, an array for several.
func results(returned []reflect.Value) (any, error) {
	if last := len(returned) - 1; last >= 0 && returned[last].Type() == errorType {
		if err, _ := returned[last].Interface().(error); err != nil {
			return nil, err
		}
		returned = returned[:last]
	}
	values := make([]any, len(returned))
	for i, value := range returned {
		values[i] = value.Interface()
	}
	switch len(values) {
	case 0:
		return nil, nil
	case 1:
		return values[0], nil
	default:
		return values, nil
	}
}

// bindFunction makes target a Go function that calls a JavaScript one. It may take a context first,
// and returns an error, after at most one value.
func bindFunction(function Value, target reflect.Value) error {
	signature := target.Type()
	count := signature.NumOut()
	if count == 0 || count > 2 || signature.Out(count-1) != errorType {
		return cannotConvert("to call JavaScript, a Go function must return an error, or a value and an error; %s does not", signature)
	}
	target.Set(reflect.MakeFunc(signature, func(in []reflect.Value) []reflect.Value {
		ctx, args := spread(in, signature)
		out := make([]reflect.Value, count)
		for i := range out {
			out[i] = reflect.New(signature.Out(i)).Elem()
		}
		result, err := function.Call(ctx, args...)
		if err == nil && count == 2 {
			err = result.Decode(out[0].Addr().Interface())
		}
		if err != nil {
			out[count-1].Set(reflect.ValueOf(err))
		}
		return out
	}))
	return nil
}

func spread(in []reflect.Value, signature reflect.Type) (ctx context.Context, args []any) {
	ctx = context.Background()
	for i, value := range in {
		switch {
		case signature.In(i) == contextType:
			ctx = value.Interface().(context.Context)
		case signature.IsVariadic() && i == len(in)-1:
			for _, each := range value.Seq2() {
				args = append(args, each.Interface())
			}
		default:
			args = append(args, value.Interface())
		}
	}
	return ctx, args
}
