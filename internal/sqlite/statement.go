package sqlite

// #include "glue.h"
import "C"

import "unsafe"

// Statement is a compiled statement.
type Statement struct {
	conn    *Conn
	handle  *C.sqlite3_stmt
	row     []C.glue_value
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
	s.conn.quietly(func() { C.sqlite3_finalize(s.handle) })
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

// Restart rewinds the statement and sets its parameters to null.
func (s *Statement) Restart() error {
	err := s.Usable()
	if err == nil {
		s.conn.quietly(func() { C.glue_restart(s.handle) })
	}
	return err
}

// Reset rewinds the statement, which commits its changes outside a transaction.
func (s *Statement) Reset() error {
	if err := s.Usable(); err != nil {
		return err
	}
	var status C.int
	s.conn.quietly(func() { status = C.sqlite3_reset(s.handle) })
	return s.conn.check(status)
}

// Bind sets a parameter, counted from 1, to a copy of a value. Call it after Restart.
func (s *Statement) Bind(index int, v Value) error {
	return s.conn.check(C.glue_bind(s.handle, C.int(index), C.int(v.Kind),
		C.int64_t(v.Integer), C.double(v.Real), v.pointer(), C.int64_t(len(v.Bytes))))
}

// Step adds the next row to out, and reports whether there was one.
func (s *Statement) Step(out *Values) (bool, error) {
	if err := s.Usable(); err != nil {
		return false, err
	}
	s.running = true
	outcome := C.glue_step(s.handle, unsafe.SliceData(s.row), C.int(len(s.row)))
	s.running = false
	if err := s.conn.check(outcome.status); err != nil || outcome.status != C.SQLITE_ROW {
		s.conn.quietly(func() { C.sqlite3_reset(s.handle) })
		return false, err
	}
	if int(outcome.columns) > len(s.row) {
		s.row = make([]C.glue_value, outcome.columns)
		C.glue_read_row(s.handle, &s.row[0], outcome.columns)
	}
	for i := range outcome.columns {
		out.add(&s.row[i])
	}
	s.Compilations = int(outcome.compilations)
	return true, nil
}

// Run executes the statement, and returns how many rows the connection last changed and the ID that it last inserted.
func (s *Statement) Run() (changes, lastRow int64, err error) {
	if err := s.Usable(); err != nil {
		return 0, 0, err
	}
	s.running = true
	outcome := C.glue_run(s.handle)
	s.running = false
	return int64(outcome.changes), int64(outcome.last_row), s.conn.check(outcome.status)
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
