package sqlite

// #include "glue.h"
import "C"

import (
	"bytes"
	"math"
	"unsafe"
)

// taken copies and frees memory that SQLite allocated.
func taken(data unsafe.Pointer, size int64) []byte {
	defer C.sqlite3_free(data)
	return append([]byte{}, unsafe.Slice((*byte)(data), size)...)
}

// Session records the changes to a database.
type Session struct {
	conn   *Conn
	handle *C.sqlite3_session
}

// NewSession records one table of an attached database, or all of them if table is empty.
func (c *Conn) NewSession(schema, table string) (*Session, error) {
	var handle *C.sqlite3_session
	if err := c.do(func() C.int { return C.sqlite3session_create(c.db, cString(schema), &handle) }); err != nil {
		return nil, err
	}
	s := &Session{c, handle}
	c.dependents[s] = struct{}{}
	var name *C.char
	if table != "" {
		name = cString(table)
	}
	if status := C.sqlite3session_attach(handle, name); status != C.SQLITE_OK {
		s.free()
		return nil, errorOf(status)
	}
	return s, nil
}

func (s *Session) free() {
	C.sqlite3session_delete(s.handle)
	s.handle = nil
	delete(s.conn.dependents, s)
}

func (s *Session) usable() error {
	if err := s.conn.usable(); err != nil || s.handle != nil {
		return err
	}
	return errNoSession
}

// Close stops recording.
func (s *Session) Close() error {
	if err := s.usable(); err != nil {
		return err
	}
	if s.conn.callbacks > 0 {
		return errSessionUse
	}
	s.free()
	return nil
}

// Changes returns a changeset, or the smaller patchset.
func (s *Session) Changes(patch bool) ([]byte, error) {
	if err := s.usable(); err != nil {
		return nil, err
	}
	var size, status C.int
	var data unsafe.Pointer
	if patch {
		status = C.sqlite3session_patchset(s.handle, &size, &data)
	} else {
		status = C.sqlite3session_changeset(s.handle, &size, &data)
	}
	return taken(data, int64(size)), s.conn.check(status)
}

// Apply applies a changeset, and returns false if Hooks.Conflict gave it up.
func (c *Conn) Apply(changes []byte, filters bool) (applied bool, err error) {
	if len(changes) > math.MaxInt32 {
		return false, errorOf(C.SQLITE_TOOBIG)
	}
	// A hook could change the original.
	copied := Values(bytes.Clone(changes))
	err = c.do(func() C.int {
		status := C.glue_apply(c.db, unsafe.Pointer(copied.pointer()), C.int(len(changes)), cBool(filters), C.uintptr_t(c.self))
		if applied = status == C.SQLITE_OK; status == C.SQLITE_ABORT {
			return C.SQLITE_OK
		}
		return status
	})
	return applied, err
}

// Serialize returns an attached database as the bytes of its file.
func (c *Conn) Serialize(schema string) ([]byte, error) {
	if err := c.usable(); err != nil {
		return nil, err
	}
	var size C.sqlite3_int64
	data := C.sqlite3_serialize(c.db, cString(schema), &size, 0)
	if data == nil && size != 0 {
		return nil, c.check(C.SQLITE_ERROR)
	}
	return taken(unsafe.Pointer(data), int64(size)), c.check(C.SQLITE_OK)
}

// Deserialize replaces an attached database with one in memory, and closes every statement.
func (c *Conn) Deserialize(schema string, image []byte) error {
	if c.callbacks > 0 {
		return errInCallback
	}
	return c.do(func() C.int {
		for d := range c.dependents {
			if _, isSession := d.(*Session); !isSession {
				d.free()
			}
		}
		size := C.sqlite3_int64(len(image))
		data := C.sqlite3_malloc64(C.sqlite3_uint64(size))
		if data == nil && size > 0 {
			return C.SQLITE_NOMEM
		}
		copy(unsafe.Slice((*byte)(data), size), image)
		const flags = C.SQLITE_DESERIALIZE_FREEONCLOSE | C.SQLITE_DESERIALIZE_RESIZEABLE
		return C.sqlite3_deserialize(c.db, cString(schema), (*C.uchar)(data), size, size, flags)
	})
}

// Backup copies a database to a file, some pages at a time.
type Backup struct {
	source, target *Conn
	handle         *C.sqlite3_backup
}

// NewBackup begins copying an attached database over one at a location.
func (c *Conn) NewBackup(schema, location, targetSchema string) (*Backup, error) {
	if err := c.usable(); err != nil {
		return nil, err
	}
	target, err := Open(location, Options{})
	if err != nil {
		return nil, err
	}
	b := &Backup{c, target, C.sqlite3_backup_init(target.db, cString(targetSchema), c.db, cString(schema))}
	if b.handle == nil {
		defer b.free()
		return nil, target.check(C.sqlite3_errcode(target.db))
	}
	c.dependents[b] = struct{}{}
	return b, nil
}

func (b *Backup) free() {
	C.sqlite3_backup_finish(b.handle)
	b.handle = nil
	_ = b.target.Close() // it has run no hook, so it fails only if already closed
	delete(b.source.dependents, b)
}

// Close abandons an unfinished copy.
func (b *Backup) Close() { b.free() }

// Progress is how far a backup has come.
type Progress struct {
	TotalPages, RemainingPages int
	Done, Busy                 bool
}

// Step copies some pages, or all that are left if pages is negative.
func (b *Backup) Step(pages int32) (Progress, error) {
	if b.handle == nil {
		return Progress{}, errClosed
	}
	status := C.sqlite3_backup_step(b.handle, C.int(pages))
	busy := status&0xff == C.SQLITE_BUSY || status&0xff == C.SQLITE_LOCKED
	if status != C.SQLITE_OK && status != C.SQLITE_DONE && !busy {
		return Progress{}, errorOf(status)
	}
	return Progress{int(C.sqlite3_backup_pagecount(b.handle)), int(C.sqlite3_backup_remaining(b.handle)), status == C.SQLITE_DONE, busy}, nil
}
