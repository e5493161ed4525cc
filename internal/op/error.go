package op

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/nodus-runtime/nodus/internal/v8"
)

// Error is a JavaScript error with a code.
type Error struct {
	// Type names the constructor, such as "TypeError". It is "Error" when empty.
	Type    string `js:",omitzero"`
	Code    string `js:",omitzero"`
	Message string
	// Properties are copied to the error.
	Properties map[string]any `js:",omitzero"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an Error with a code.
func Errorf(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// TypeError returns a TypeError with a code.
func TypeError(code, format string, args ...any) *Error {
	return &Error{Type: "TypeError", Code: code, Message: fmt.Sprintf(format, args...)}
}

// RangeError returns a RangeError with a code.
func RangeError(code, format string, args ...any) *Error {
	return &Error{Type: "RangeError", Code: code, Message: fmt.Sprintf(format, args...)}
}

// Coded is an error from a package that knows no JavaScript, but has one of Node's codes.
type Coded interface {
	error
	ErrorCode() (code string, properties map[string]any)
}

// Exception is what JavaScript threw. Returned from an op, it is thrown again. Release it otherwise.
type Exception struct{ Value Value }

func (*Exception) Error() string { return "JavaScript threw an exception" }

// ErrTerminated is the outcome of calling JavaScript in a runtime that has ended.
var ErrTerminated = errors.New("the runtime has ended")

func panicError(problem any) error {
	if err, ok := problem.(*Error); ok {
		return err
	}
	return Errorf("ERR_INTERNAL_ASSERTION", "A fault in nodus: %v", problem)
}

// Errno returns an error's number as libuv would: negative, or zero for nil. An error without one is EIO.
func Errno(err error) int {
	if err == nil {
		return 0
	}
	errno := syscall.EIO
	errors.As(err, &errno)
	return -int(errno)
}

// systemError is what the library turns into an error such as "ENOENT: no such file or directory, open 'a'".
type systemError struct {
	Errno   int
	Syscall string `js:",omitzero"`
	Path    any    `js:",omitzero"`
	Dest    any    `js:",omitzero"`
}

// Error writes an error, or null. An errno takes its syscall and paths from a wrapping
// *fs.PathError, *os.LinkError or *os.SyscallError.
func (w *Writer) Error(err error) {
	if err == nil {
		w.Null()
		return
	}
	if thrown, ok := errors.AsType[*Exception](err); ok {
		thrown.Value.Encode(w)
		thrown.Value.ReleaseLater()
		return
	}
	w.out.Put(v8.Cell{Kind: v8.Error})
	w.Any(errorFields(err))
}

func errorFields(err error) any {
	if plain, ok := errors.AsType[*Error](err); ok {
		return *plain
	}
	if coded, ok := errors.AsType[Coded](err); ok {
		code, properties := coded.ErrorCode()
		return Error{Code: code, Message: coded.Error(), Properties: properties}
	}
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok {
		return Error{Message: err.Error()}
	}
	fields := systemError{Errno: -int(errno)}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		fields.Syscall, fields.Path = e.Op, e.Path
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		fields.Syscall, fields.Path, fields.Dest = e.Op, e.Old, e.New
	} else if e, ok := errors.AsType[*os.SyscallError](err); ok {
		fields.Syscall = e.Syscall
	}
	return fields
}
