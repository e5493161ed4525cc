// Package embed has the ops through which JavaScript reaches what an embedding program gave it.
package embed

import "github.com/nodus-runtime/nodus/internal/op"

// Function is a Go function that JavaScript can call.
type Function struct {
	op.Resource
	// Call gets the receiver, whether it is being constructed, and the arguments.
	Call func(op.Shallow) (any, error)
}

// Opaque is a Go value that lives as long as a JavaScript object does.
type Opaque struct {
	op.Resource
	Value any
	// OnRelease, when set, runs once the object is collected or the runtime closes.
	OnRelease func()
}

// Dispose implements op.Resource's optional method.
func (o *Opaque) Dispose() {
	if o.OnRelease != nil {
		o.OnRelease()
	}
}

//op:sync
func call(function *Function, values op.Shallow) (any, error) { return function.Call(values) }
