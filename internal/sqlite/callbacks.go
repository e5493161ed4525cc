package sqlite

// #include "glue.h"
import "C"

import "runtime/cgo"

// Purpose says why a function is called. glue.h has the same list.
type Purpose int

// The purposes. All but Scalar concern one group of an aggregate.
const (
	Scalar Purpose = iota
	Step
	Inverse
	Current
	Final
)

// The answers of Hooks.Authorize, and the actions that reach beyond the database.
const (
	Allow  = C.SQLITE_OK
	Deny   = C.SQLITE_DENY
	Attach = C.SQLITE_ATTACH
	Pragma = C.SQLITE_PRAGMA
)

// Hooks answers SQLite. An error that one returns ends the call that ran it, which returns the same error.
type Hooks interface {
	Call(function *Function, purpose Purpose, group int64, args Values) (Value, error)
	Authorize(action int, details [4]*string) (int, error)
	Filter(table string) (bool, error)
	Conflict(kind int) (int, error)
}

// Function is an SQL function that Hooks.Call computes.
type Function struct {
	ID                        int
	Name                      string
	Arity                     int32 // -1 for any
	Deterministic, DirectOnly bool
	Aggregates, Slides        bool
	BigInts                   bool // for the hook's own use

	conn *Conn
}

// Define adds or replaces a function.
func (c *Conn) Define(f Function) error {
	f.conn = c
	flags := cBool(f.Deterministic)*C.SQLITE_DETERMINISTIC | cBool(f.DirectOnly)*C.SQLITE_DIRECTONLY
	return c.do(func() C.int {
		return C.glue_define(c.db, cString(f.Name), C.int(f.Arity), flags,
			cBool(f.Aggregates), cBool(f.Slides), C.uintptr_t(cgo.NewHandle(&f)))
	})
}

// SetAuthorizing says whether Hooks.Authorize is asked as statements compile.
func (c *Conn) SetAuthorizing(on bool) error {
	return c.do(func() C.int { return C.glue_authorize(c.db, C.uintptr_t(c.self)*C.uintptr_t(cBool(on))) })
}

// ask runs a hook, unless an earlier one has failed. A panic must not unwind through SQLite.
func ask[T any](c *Conn, fallback T, hook func() (T, error)) (answer T) {
	if c.failure != nil || c.muted {
		return fallback
	}
	c.callbacks++
	defer func() {
		c.callbacks--
		if recover() != nil {
			answer, c.failure = fallback, errorOf(C.SQLITE_INTERNAL)
		}
	}()
	answer, err := hook()
	if err != nil {
		answer, c.failure = fallback, err
	}
	return answer
}

//export nodusSqliteCall
func nodusSqliteCall(handle C.uintptr_t, call *C.sqlite3_context, purpose C.int, group *C.int64_t, args *C.glue_list) (C.int, C.int64_t) {
	f := cgo.Handle(handle).Value().(*Function)
	c := f.conn
	var groupID int64
	if group != nil {
		if *group == 0 {
			c.lastGroup++
			*group = C.int64_t(c.lastGroup)
		}
		groupID = int64(*group)
	}
	v := ask(c, Value{}, func() (Value, error) { return c.Hooks.Call(f, Purpose(purpose), groupID, valuesIn(args)) })
	if c.failure != nil {
		C.sqlite3_result_error(call, cString(""), 0)
	} else if v.Kind == Text || v.Kind == Blob {
		C.glue_return_bytes(call, C.int(v.Kind), Values(v.Bytes).pointer(), C.size_t(len(v.Bytes)))
	}
	return C.int(v.Kind), C.int64_t(v.bits)
}

//export nodusSqliteUndefine
func nodusSqliteUndefine(handle C.uintptr_t) { cgo.Handle(handle).Delete() }

func connOf(handle C.uintptr_t) *Conn { return cgo.Handle(handle).Value().(*Conn) }

//export nodusSqliteAuthorize
func nodusSqliteAuthorize(handle C.uintptr_t, action C.int, first, second, schema, trigger *C.char) C.int {
	c := connOf(handle)
	c.authorizing = true
	defer func() { c.authorizing = false }()
	details := [4]*string{optional(first), optional(second), optional(schema), optional(trigger)}
	return C.int(ask(c, Deny, func() (int, error) { return c.Hooks.Authorize(int(action), details) }))
}

//export nodusSqliteFilter
func nodusSqliteFilter(handle C.uintptr_t, table *C.char) C.int {
	c := connOf(handle)
	return cBool(ask(c, false, func() (bool, error) { return c.Hooks.Filter(C.GoString(table)) }))
}

//export nodusSqliteConflict
func nodusSqliteConflict(handle C.uintptr_t, kind C.int) C.int {
	c := connOf(handle)
	return C.int(ask(c, C.SQLITE_CHANGESET_ABORT, func() (int, error) { return c.Hooks.Conflict(int(kind)) }))
}
