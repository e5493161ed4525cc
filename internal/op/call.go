package op

import (
	"runtime/debug"

	"github.com/nodus-runtime/nodus/internal/v8"
)

// Binding is a named set of at most 256 ops.
type Binding struct {
	Name string
	Ops  []Op
}

// Op is the glue for one function, as opgen writes it.
type Op struct {
	Name string
	// Signature holds 4 bits of arity, then each argument's v8.Mode as a digit in base 5.
	Signature uint64
	Run       func(*Call) error
}

// Call is an op's view of one call. Arguments are read in order, and a wrong one panics with a TypeError.
type Call struct {
	Reader
	// Result takes the op's result: one value, or none for undefined.
	Result *Writer
}

// run is the way in from JavaScript. The high byte of index picks a binding, from 1, and the low byte its op.
func (env *Env) run(index uint32, args *v8.Cell) (threw bool) {
	if env.depth == len(env.calls) {
		env.calls = append(env.calls, &Call{Reader{Env: env}, &env.values})
	}
	if env.Lease != nil {
		*env.Lease = 0
	}
	call := env.calls[env.depth]
	call.start(args)
	env.depth++
	resultAt := env.Isolate.Values.Len()

	var err error
	defer func() {
		env.depth--
		if problem := recover(); problem != nil {
			err = panicError(problem)
		}
		if threw = err != nil; threw {
			call.keepNothing()
			env.Isolate.Values.Truncate(resultAt)
			env.values.Error(err)
		}
	}()
	if index == 0 {
		env.describe(call)
	} else {
		err = env.bindings[index>>8-1].Ops[index&0xff].Run(call)
	}
	return false
}

// describe is op 0. It returns the names and descriptors of a binding's ops, in turn.
func (env *Env) describe(call *Call) {
	name := call.String()
	for i, binding := range env.bindings {
		if binding.Name != name {
			continue
		}
		call.Result.Array(2 * len(binding.Ops))
		for j, op := range binding.Ops {
			call.Result.String(op.Name)
			call.Result.Number(float64(op.Signature<<16 | uint64((i+1)<<8|j)))
		}
	}
}

// Async reads the last argument, a callback, and runs work on the pool. The callback then gets the
// error, or null and what writeResult writes.
func (c *Call) Async(work func() error, writeResult func(*Writer)) {
	callback := c.Callback()
	env, pins, standIns := c.Env, c.pins, c.standIns
	c.pins, c.standIns = nil, nil
	var err error
	env.Loop.Work(func() { err = guard(work) }, func() {
		for _, s := range standIns {
			s.writeBack()
		}
		switch {
		case err != nil:
			callback.BeginLast(1).Error(err)
		case writeResult == nil:
			callback.BeginLast(1).Null()
		default:
			args := callback.BeginLast(2)
			args.Null()
			writeResult(args)
		}
		for _, pin := range pins {
			pin.Release()
		}
	})
}

// guard turns a panic into an error. That includes a fault in a buffer that JavaScript has shrunk meanwhile.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if problem := recover(); problem != nil {
			err = panicError(problem)
		}
	}()
	return work()
}
