// Package sqlite wraps the SQLite library. It knows nothing of JavaScript.
//
// A Conn and all that it makes belong to one goroutine. Closing it closes them too.
package sqlite

/*
#cgo pkg-config: nodus-v8
#cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter
#cgo LDFLAGS: -lsqlite3
#include "glue.h"
*/
import "C"

import (
	"runtime/cgo"
	"sync"
	"unsafe"
)

// Error is a failure that SQLite reports.
type Error struct {
	Number  int // the extended result code
	Message string
}

func (e *Error) Error() string { return e.Message }

// ErrorCode gives the error Node's code and properties.
func (e *Error) ErrorCode() (string, map[string]any) {
	return "ERR_SQLITE_ERROR", map[string]any{"errcode": e.Number, "errstr": errorOf(C.int(e.Number)).Message}
}

// StateError is a call that came at the wrong time.
type StateError string

func (e StateError) Error() string { return string(e) }

// ErrorCode gives the error Node's code.
func (StateError) ErrorCode() (string, map[string]any) { return "ERR_INVALID_STATE", nil }

const (
	errClosed     StateError = "database is not open"
	errInCallback StateError = "database cannot be closed while in a callback"
	errFinalized  StateError = "statement has been finalized"
	errRunning    StateError = "statement is already being executed"
	errNoSession  StateError = "session is not open"
	errSessionUse StateError = "session cannot be closed while in a callback"
	errAuthorizer StateError = "database cannot be used while in an authorizer callback"
)

func errorOf(status C.int) *Error { return &Error{int(status), C.GoString(C.sqlite3_errstr(status))} }

// Options says how a database is opened.
type Options struct {
	ReadOnly, ForeignKeys, DoubleQuotedStrings, Defensive, Extensions bool
	BusyTimeout                                                       int32 // in milliseconds
}

// A dependent is something that must be freed before its connection is.
type dependent interface{ free() }

// Conn is a connection to a database.
type Conn struct {
	db         *C.sqlite3
	self       cgo.Handle
	dependents map[dependent]struct{}
	spare      C.glue_list

	// Hooks hears SQLite's questions.
	Hooks Hooks
	// failure is what a hook returned, which replaces SQLite's error for the call that ran it.
	failure     error
	callbacks   int // how many are running
	authorizing bool
	muted       bool
	lastGroup   int64
}

var initialize = sync.OnceFunc(func() { C.glue_initialize() })

// cString returns text in Go's memory, for C to read during one call.
func cString(text string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(text + "\x00"))) }

func cBool(value bool) C.int {
	if value {
		return 1
	}
	return 0
}

// Open opens a path, a file: URI or ":memory:".
func Open(location string, options Options) (*Conn, error) {
	initialize()
	flags := C.int(C.SQLITE_OPEN_READWRITE | C.SQLITE_OPEN_CREATE)
	if options.ReadOnly {
		flags = C.SQLITE_OPEN_READONLY
	}
	var db *C.sqlite3
	status := C.sqlite3_open_v2(cString(location), &db, flags|C.SQLITE_OPEN_URI|C.SQLITE_OPEN_NOMUTEX, nil)
	c := &Conn{db: db, dependents: map[dependent]struct{}{}}
	if status == C.SQLITE_OK {
		status = c.configure(options)
	}
	if err := c.check(status); err != nil {
		C.sqlite3_close_v2(db)
		return nil, err
	}
	c.self = cgo.NewHandle(c)
	return c, nil
}

func (c *Conn) configure(options Options) C.int {
	for option, on := range map[C.int]bool{
		C.SQLITE_DBCONFIG_ENABLE_FKEY:           options.ForeignKeys,
		C.SQLITE_DBCONFIG_DQS_DML:               options.DoubleQuotedStrings,
		C.SQLITE_DBCONFIG_DQS_DDL:               options.DoubleQuotedStrings,
		C.SQLITE_DBCONFIG_DEFENSIVE:             options.Defensive,
		C.SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION: options.Extensions,
		// It would let SQL supply a function pointer.
		C.SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER: false,
	} {
		if status := C.glue_switch(c.db, option, cBool(on)); status != C.SQLITE_OK {
			return status
		}
	}
	C.sqlite3_busy_timeout(c.db, C.int(options.BusyTimeout))
	return C.glue_drop_icu(c.db)
}

// check turns the status of the connection's latest call into an error.
func (c *Conn) check(status C.int) error {
	if failure := c.failure; failure != nil {
		c.failure = nil
		return failure
	}
	if status == C.SQLITE_OK || status == C.SQLITE_ROW || status == C.SQLITE_DONE {
		return nil
	}
	if number := C.sqlite3_extended_errcode(c.db); number&0xff == status&0xff {
		return &Error{int(number), C.GoString(C.sqlite3_errmsg(c.db))}
	}
	return errorOf(status)
}

func (c *Conn) usable() error {
	switch {
	case c.db == nil:
		return errClosed
	case c.authorizing:
		return errAuthorizer
	}
	return nil
}

// do makes a call on a usable connection.
func (c *Conn) do(call func() C.int) error {
	if err := c.usable(); err != nil {
		return err
	}
	return c.check(call())
}

// Close rolls back any transaction and frees the connection.
func (c *Conn) Close() error {
	if c.db == nil {
		return errClosed
	}
	if c.callbacks > 0 {
		return errInCallback
	}
	c.muted = true
	for d := range c.dependents {
		d.free()
	}
	C.sqlite3_close_v2(c.db)
	c.db = nil
	c.dropSpare()
	c.self.Delete()
	return nil
}

// Exec runs any number of statements.
func (c *Conn) Exec(sql string) error {
	return c.do(func() C.int { return C.sqlite3_exec(c.db, cString(sql), nil, nil, nil) })
}

// InTransaction reports whether a transaction is open.
func (c *Conn) InTransaction() bool { return c.db != nil && C.sqlite3_get_autocommit(c.db) == 0 }

// Filename returns the file of an attached database, or "" if it has none.
func (c *Conn) Filename(schema string) string {
	if c.db == nil {
		return ""
	}
	return C.GoString(C.sqlite3_db_filename(c.db, cString(schema)))
}

// Limit returns a run-time limit, and then sets it unless value is negative.
func (c *Conn) Limit(id, value int32) int {
	if c.db == nil {
		return -1
	}
	return int(C.sqlite3_limit(c.db, C.int(id), C.int(value)))
}

// SetDefensive says whether SQL is kept from corrupting the file on purpose.
func (c *Conn) SetDefensive(on bool) error {
	return c.do(func() C.int { return C.glue_switch(c.db, C.SQLITE_DBCONFIG_DEFENSIVE, cBool(on)) })
}

// AllowExtensions says whether LoadExtension works. SQL can never load one.
func (c *Conn) AllowExtensions(on bool) error {
	return c.do(func() C.int { return C.glue_switch(c.db, C.SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, cBool(on)) })
}

// LoadExtension loads a shared library. An empty entry point is found by SQLite.
func (c *Conn) LoadExtension(path, entry string) error {
	if err := c.usable(); err != nil {
		return err
	}
	var symbol, problem *C.char
	if entry != "" {
		symbol = cString(entry)
	}
	if status := C.sqlite3_load_extension(c.db, cString(path), symbol, &problem); status != C.SQLITE_OK {
		defer C.sqlite3_free(unsafe.Pointer(problem))
		return &Error{int(status), C.GoString(problem)}
	}
	return nil
}
