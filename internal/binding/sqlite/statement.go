package sqlite

import (
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/sqlite"
)

type statement struct {
	op.Resource
	compiled *sqlite.Statement
	found    rows
	outcome  [2]sqlite.Value
	// The compilation whose column names JavaScript has.
	described int
}

// rows becomes one flat array: the values of each row, and then the columns' names if they are news.
type rows struct {
	sqlite.Values
	names   []string
	bigInts bool
}

// Encode implements op.Encoder.
func (r *rows) Encode(w *op.Writer) {
	w.Array(len(r.List) + 1)
	valueList{r.List, r.bigInts}.encodeEach(w)
	if r.names == nil {
		w.Undefined()
	} else {
		w.Any(r.names)
	}
	r.names = nil
	r.Clear()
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
type parameters []sqlite.Value

// Decode implements op.Decoder.
func (p *parameters) Decode(r *op.Reader) {
	*p = make(parameters, r.Array())
	for i := range *p {
		(*p)[i] = toValue(r.Any())
	}
}

//op:sync
func (s *statement) start(values parameters) error {
	err := s.compiled.Restart()
	for i := 0; i < len(values) && err == nil; i++ {
		err = s.compiled.Bind(i+1, values[i])
	}
	return err
}

// run returns the number of changes and the last ID.
//
//op:sync
func (s *statement) run(values parameters, bigInts bool) (valueList, error) {
	if err := s.start(values); err != nil {
		return valueList{}, err
	}
	changes, lastRow, err := s.compiled.Run()
	s.outcome = [2]sqlite.Value{{Kind: sqlite.Integer, Integer: changes}, {Kind: sqlite.Integer, Integer: lastRow}}
	return valueList{s.outcome[:], bigInts}, err
}

// query returns every row, or only the first.
//
//op:sync
func (s *statement) query(values parameters, bigInts, all bool) (*rows, error) {
	if err := s.start(values); err != nil {
		return nil, err
	}
	found, err := s.read(bigInts, all)
	if !all && err == nil {
		if err = s.compiled.Reset(); err != nil {
			s.described = 0
		}
	}
	return found, err
}

// read goes on from where the statement is, by one row or to the end.
//
//op:sync
func (s *statement) read(bigInts, all bool) (*rows, error) {
	if err := s.compiled.Usable(); err != nil {
		return nil, err
	}
	found := &s.found
	found.Clear()
	found.bigInts = bigInts
	more, err := s.compiled.Step(&found.Values)
	for more && all {
		more, err = s.compiled.Step(&found.Values)
	}
	if err != nil {
		return nil, err
	}
	if err := (valueList{found.List, bigInts}).check(); err != nil {
		_ = s.compiled.Reset() // the first error says more
		return nil, err
	}
	if s.described != s.compiled.Compilations {
		s.described, found.names = s.compiled.Compilations, nil
		for _, column := range s.compiled.Columns() {
			found.names = append(found.names, *column.Name)
		}
	}
	return found, nil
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
