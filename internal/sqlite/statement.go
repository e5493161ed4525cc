package sqlite

// #include <stdlib.h>
// #include "glue.h"
import "C"

import "unsafe"

// Statement is a compiled statement.
type Statement struct {
	conn    *Conn
	handle  *C.sqlite3_stmt
	running bool

	// Compilations changes when a step finds that the schema has, and so perhaps the columns.
	Compilations int
}

// Prepare compiles the first statement in sql. It returns nil if there is none.
func (c *Conn) Prepare(sql string) (*Statement, error) {
	var handle *C.sqlite3_stmt
	err := c.do(func() C.int { return C.sqlite3_prepare_v2(c.db, cString(sql), -1, &handle, nil) })
	if err != nil || handle == nil {
		C.sqlite3_finalize(handle)
		return nil, err
	}
	s := &Statement{conn: c, handle: handle}
	c.dependents[s] = struct{}{}
	return s, nil
}

func (s *Statement) free() {
	// An aggregate that is cut short would otherwise run a hook.
	muted := s.conn.muted
	s.conn.muted = true
	C.sqlite3_finalize(s.handle)
	s.conn.muted = muted
	s.handle = nil
	delete(s.conn.dependents, s)
}

// Usable returns an error if the statement is closed or busy.
func (s *Statement) Usable() error {
	switch {
	case s.handle == nil:
		return errFinalized
	case s.running:
		return errRunning
	}
	return s.conn.usable()
}

// Close frees the statement.
func (s *Statement) Close() error {
	err := s.Usable()
	if err == nil {
		s.free()
	}
	return err
}

// Mode says what an execution does. glue.h has the same list.
type Mode uint8

// The modes. All but Next begin by rewinding the statement and binding its parameters.
const (
	Start Mode = iota // nothing more
	Next              // reads a row, if any is left
	First             // reads a row and rewinds
	All
	Run // reads no row, but how many the connection last changed and the ID that it last inserted
)

// A connection keeps a list of this size between executions.
const keptListSize = 256 << 10

// Execute returns the values of each row in turn. They last until the connection's next call.
func (s *Statement) Execute(mode Mode, parameters Values) (Values, error) {
	if err := s.Usable(); err != nil {
		return nil, err
	}
	// A function that SQLite calls may execute another statement, which must not share the list.
	c := s.conn
	spare := c.spare
	c.spare, s.running = C.glue_list{}, true
	outcome := C.glue_execute(s.handle, C.int(mode), parameters.pointer(), C.size_t(len(parameters)), spare.data, spare.capacity)
	c.dropSpare()
	c.spare, s.running, s.Compilations = outcome.rows, false, int(outcome.compilations)
	return valuesIn(&c.spare), c.check(outcome.status)
}

// Release says that the latest values have been used.
func (s *Statement) Release() {
	if s.conn.spare.capacity > keptListSize {
		s.conn.dropSpare()
	}
}

func (c *Conn) dropSpare() {
	if c.spare.data != nil {
		C.free(unsafe.Pointer(c.spare.data))
		c.spare = C.glue_list{}
	}
}

// Reset rewinds the statement, which commits its changes outside a transaction.
func (s *Statement) Reset() error {
	if err := s.Usable(); err != nil {
		return err
	}
	s.running = true
	defer func() { s.running = false }()
	return s.conn.check(C.sqlite3_reset(s.handle))
}

// ColumnNames returns the names of the result's columns.
func (s *Statement) ColumnNames() []string {
	names := make([]string, C.sqlite3_column_count(s.handle))
	for i := range names {
		names[i] = C.GoString(C.sqlite3_column_name(s.handle, C.int(i)))
	}
	return names
}

// Parameters returns each parameter's name with its prefix, or "" for a bare question mark.
func (s *Statement) Parameters() []string {
	names := make([]string, C.sqlite3_bind_parameter_count(s.handle))
	for i := range names {
		names[i] = C.GoString(C.sqlite3_bind_parameter_name(s.handle, C.int(i+1)))
	}
	return names
}

// Column describes a column of the result. Its source is nil for an expression.
type Column struct{ Column, Database, Name, Table, Type *string }

func optional(text *C.char) *string {
	if text == nil {
		return nil
	}
	return new(C.GoString(text))
}

// Columns describes the result.
func (s *Statement) Columns() []Column {
	columns := make([]Column, C.sqlite3_column_count(s.handle))
	for index := range columns {
		h, i := s.handle, C.int(index)
		columns[index] = Column{
			optional(C.sqlite3_column_origin_name(h, i)), optional(C.sqlite3_column_database_name(h, i)),
			optional(C.sqlite3_column_name(h, i)), optional(C.sqlite3_column_table_name(h, i)),
			optional(C.sqlite3_column_decltype(h, i)),
		}
	}
	return columns
}

// SQL returns the statement's text, as written or with its parameters filled in.
func (s *Statement) SQL(expanded bool) (string, error) {
	if s.handle == nil {
		return "", errFinalized
	}
	if !expanded {
		return C.GoString(C.sqlite3_sql(s.handle)), nil
	}
	text := C.sqlite3_expanded_sql(s.handle)
	if text == nil {
		return "", errorOf(C.SQLITE_TOOBIG)
	}
	defer C.sqlite3_free(unsafe.Pointer(text))
	return C.GoString(text), nil
}

// Counter returns one of SQLite's counters for the statement, and may then zero it.
func (s *Statement) Counter(id int32, reset bool) (int, error) {
	if err := s.Usable(); err != nil {
		return 0, err
	}
	if (id < C.SQLITE_STMTSTATUS_FULLSCAN_STEP || id > C.SQLITE_STMTSTATUS_FILTER_HIT) && id != C.SQLITE_STMTSTATUS_MEMUSED {
		return 0, errorOf(C.SQLITE_MISUSE)
	}
	return int(C.sqlite3_stmt_status(s.handle, C.int(id), cBool(reset))), nil
}
