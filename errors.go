package nodus

import (
	"errors"
	"fmt"

	"github.com/nodus-runtime/nodus/internal/binding/embed"
	"github.com/nodus-runtime/nodus/internal/op"
)

// Why a runtime ended.
var (
	ErrClosed    = errors.New("nodus: the runtime is closed")
	ErrHeapLimit = errors.New("nodus: the runtime ran out of heap memory")
)

// ExitError says that the program called process.exit.
type ExitError struct{ Code int }

func (e *ExitError) Error() string {
	return fmt.Sprintf("nodus: the program exited with status %d", e.Code)
}

// Error is a value that JavaScript threw or rejected a promise with. Returned from a callback,
// it is thrown again as it was.
type Error struct {
	// Name, Message, Code and Stack are those properties of an Error. For another value, Message is its text.
	Name, Message, Code, Stack string
	// Value is what was thrown.
	Value Value

	goError error
}

func (e *Error) Error() string {
	if e.Name == "" {
		return e.Message
	}
	return e.Name + ": " + e.Message
}

// Unwrap returns the Go error that the JavaScript one, or one in its chain of causes, was made from.
func (e *Error) Unwrap() error { return e.goError }

// Format prints the JavaScript stack for %+v.
func (e *Error) Format(f fmt.State, verb rune) {
	text := e.Error()
	if verb == 'v' && f.Flag('+') && e.Stack != "" {
		text = e.Stack
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), text)
}

func (rt *Runtime) toError(thrown Value) error {
	wire, err := (&encoder{rt: rt}).encode(thrown)
	if err != nil {
		return err
	}
	// Not through invoke, which would come back here if the stack is too deep for even this call.
	items, err := op.Invoke[op.Shallow](rt.env, "embed", "describeError", wire)
	if again, ok := errors.AsType[*op.Exception](err); ok {
		again.Value.Release()
		return &Error{Name: "RangeError", Message: "Maximum call stack size exceeded", Value: thrown}
	} else if err != nil {
		return rt.ended()
	}
	fields := rt.adoptAll(items)
	goError, _ := rt.opaque(fields[4]).(error)
	return &Error{fields[0].String(), fields[1].String(), fields[2].String(), fields[3].String(), fields[5], goError}
}

// fromError returns the JavaScript value for a Go error.
func (rt *Runtime) fromError(err error) (Value, error) {
	if thrown, ok := err.(*Error); ok && thrown.Value.rt == rt {
		return thrown.Value, nil
	}
	_, isTypeError := errors.AsType[*conversionError](err)
	var cause Value
	if thrown, ok := errors.AsType[*Error](err); ok && thrown.Value.rt == rt {
		cause = thrown.Value
	}
	return rt.invokeOne("makeError", err.Error(), isTypeError, rt.env.Register(&embed.Opaque{Value: err}), cause)
}

// conversionError says that a value does not fit a type on the other side. JavaScript sees a TypeError.
type conversionError struct{ path, problem string }

func (e *conversionError) Error() string {
	if e.path == "" {
		return "nodus: " + e.problem
	}
	return "nodus: " + e.path + ": " + e.problem
}

func cannotConvert(format string, args ...any) error {
	return &conversionError{problem: fmt.Sprintf(format, args...)}
}

// A path longer than this is that of a cycle, and tells nothing more.
const maxPathLength = 200

// within adds to a conversion error the step that led to it, such as ".name".
func within(err error, step string) error {
	if failed, ok := err.(*conversionError); ok && len(failed.path) < maxPathLength {
		failed.path = step + failed.path
	}
	return err
}
