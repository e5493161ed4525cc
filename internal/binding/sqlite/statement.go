package sqlite

import (
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/sqlite"
)

type statement struct {
	op.Resource
	compiled *sqlite.Statement
	found    rows
	// The compilation whose column names JavaScript has.
	described int
}

// rows becomes one flat array: the values of each row, and then the columns' names if they are news.
type rows struct {
	valueList
	names  []string
	source *sqlite.Statement
}

// Encode implements op.Encoder.
func (r *rows) Encode(w *op.Writer) {
	w.Array(r.count + 1)
	r.encodeEach(w)
	if r.names == nil {
		w.Undefined()
	} else {
		w.Any(r.names)
	}
	r.source.Release()
}

//op:sync
func (d *database) prepare(sql string) (*statement, error) {
	compiled, err := d.conn.Prepare(sql)
	if compiled == nil {
		return nil, err
	}
	return &statement{compiled: compiled}, nil
}

//op:sync
func (s *statement) close() error { return s.compiled.Close() }

// Dispose closes a statement that the program has dropped.
func (s *statement) Dispose() { _ = s.close() }

// parameters holds a value for each parameter in order.
type parameters struct{ sqlite.Values }

// Decode implements op.Decoder.
func (p *parameters) Decode(r *op.Reader) {
	p.Values = make(sqlite.Values, 0, 128)
	for range r.Array() {
		p.Values = p.Append(readValue(r))
	}
}

//op:sync
func (s *statement) execute(mode uint8, given parameters, bigInts bool) (*rows, error) {
	values, err := s.compiled.Execute(sqlite.Mode(mode), given.Values)
	if err != nil {
		return nil, err
	}
	list, err := listOf(values, bigInts)
	if err != nil && sqlite.Mode(mode) != sqlite.Run {
		_ = s.compiled.Reset() // the first error says more
		return nil, err
	}
	s.found = rows{list, nil, s.compiled}
	if sqlite.Mode(mode) != sqlite.Run && list.count > 0 && s.described != s.compiled.Compilations {
		s.described, s.found.names = s.compiled.Compilations, s.compiled.ColumnNames()
	}
	return &s.found, nil
}

//op:sync
func (s *statement) reset() error { return s.compiled.Reset() }

//op:sync
func (s *statement) parameterNames() ([]string, error) {
	if err := s.compiled.Usable(); err != nil {
		return nil, err
	}
	return s.compiled.Parameters(), nil
}

//op:sync
func (s *statement) columns() ([]sqlite.Column, error) {
	if err := s.compiled.Usable(); err != nil {
		return nil, err
	}
	return s.compiled.Columns(), nil
}

//op:sync
func (s *statement) text(expanded bool) (string, error) { return s.compiled.SQL(expanded) }

//op:sync
func (s *statement) counter(id int32, reset bool) (int, error) {
	if reset {
		// The count of compilations is one of them.
		s.described = -1
	}
	return s.compiled.Counter(id, reset)
}
