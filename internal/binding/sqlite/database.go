// Package sqlite joins SQLite to JavaScript. Binding a statement, running it and reading its rows is one op.
package sqlite

import (
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/sqlite"
)

type database struct {
	op.Resource
	env  *op.Env
	conn *sqlite.Conn
	// answer gets SQLite's questions, as lib/internal/sqlite/hooks.js expects them.
	answer     op.Callback
	arguments  valueList
	authorizes bool
}

//op:sync
func open(env *op.Env, location string, options sqlite.Options, answer op.Callback) (*database, error) {
	access := host.Read | host.Write
	if options.ReadOnly {
		access = host.Read
	}
	location, err := checkedLocation(env.Host, location, access)
	if err != nil {
		return nil, err
	}
	conn, err := sqlite.Open(location, options)
	if err != nil {
		return nil, err
	}
	d := &database{env: env, conn: conn, answer: answer}
	conn.Hooks = d
	return d, d.setAuthorizing(false)
}

//op:sync
func (d *database) close() error {
	err := d.conn.Close()
	if err == nil {
		d.env.Remove(d)
		d.answer.Release()
	}
	return err
}

// Dispose closes a database that the program has dropped.
func (d *database) Dispose() { _ = d.close() }

//op:sync
func (d *database) exec(sql string) error { return d.conn.Exec(sql) }

//op:sync
func (d *database) inTransaction() bool { return d.conn.InTransaction() }

//op:sync
func (d *database) filename(schema string) string { return d.conn.Filename(schema) }

//op:sync
func (d *database) limit(id, value int32) int { return d.conn.Limit(id, value) }

//op:sync
func (d *database) setDefensive(on bool) error { return d.conn.SetDefensive(on) }

//op:sync
func (d *database) allowExtensions(on bool) error { return d.conn.AllowExtensions(on) }

// loadExtension needs the whole grant for addons, since SQLite searches for the library by itself.
//
//op:sync
func (d *database) loadExtension(path, entry string) error {
	if err := d.env.Host.Allow(host.Addon, ""); err != nil {
		return err
	}
	path, err := d.env.Host.Path(path, host.Read)
	if err != nil {
		return err
	}
	if err := d.conn.LoadExtension(path, entry); err != nil {
		return op.Errorf("ERR_LOAD_SQLITE_EXTENSION", "%s", err)
	}
	return nil
}

//op:sync
func (d *database) define(function sqlite.Function) error { return d.conn.Define(function) }

//op:sync
func (d *database) setAuthorizing(on bool) error {
	d.authorizes = on
	return d.conn.SetAuthorizing(on || d.env.Host.Restricted())
}

//op:sync
func (d *database) apply(changes []byte, filters bool) (bool, error) {
	return d.conn.Apply(changes, filters)
}

//op:sync
func (d *database) serialize(schema string) ([]byte, error) { return d.conn.Serialize(schema) }

//op:sync
func (d *database) deserialize(schema string, image []byte) error {
	return d.conn.Deserialize(schema, image)
}

type session struct {
	op.Resource
	recorder *sqlite.Session
}

//op:sync
func (d *database) newSession(schema, table string) (*session, error) {
	recorder, err := d.conn.NewSession(schema, table)
	return &session{recorder: recorder}, err
}

//op:sync
func (s *session) changes(patch bool) ([]byte, error) { return s.recorder.Changes(patch) }

//op:sync
func (s *session) close() error { return s.recorder.Close() }

// Dispose closes a session that the program has dropped.
func (s *session) Dispose() { _ = s.close() }

type backup struct {
	op.Resource
	copier *sqlite.Backup
}

//op:sync
func (d *database) newBackup(schema, location, targetSchema string) (*backup, error) {
	location, err := checkedLocation(d.env.Host, location, host.Read|host.Write)
	if err != nil {
		return nil, err
	}
	copier, err := d.conn.NewBackup(schema, location, targetSchema)
	return &backup{copier: copier}, err
}

//op:sync
func (b *backup) step(pages int32) (sqlite.Progress, error) { return b.copier.Step(pages) }

// Dispose ends the backup.
func (b *backup) Dispose() { b.copier.Close() }
