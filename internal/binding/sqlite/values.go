package sqlite

import (
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/sqlite"
	"github.com/nodus-runtime/nodus/internal/v8"
)

const maxSafeInteger = 1<<53 - 1

// readValue borrows the bytes of text or a blob.
func readValue(r *op.Reader) sqlite.Value {
	switch r.Kind() {
	case v8.Number:
		return sqlite.RealValue(r.Float())
	case v8.BigInt:
		return sqlite.IntegerValue(op.Int[int64](r))
	case v8.View:
		return sqlite.Value{Kind: sqlite.Blob, Bytes: r.Bytes()}
	}
	if r.Absent() {
		return sqlite.Value{Kind: sqlite.Null}
	}
	return sqlite.Value{Kind: sqlite.Text, Bytes: r.Bytes()}
}

// valueList becomes an array.
type valueList struct {
	values  sqlite.Values
	count   int
	bigInts bool
}

// listOf also reports an integer that a number would round.
func listOf(values sqlite.Values, bigInts bool) (list valueList, err error) {
	list = valueList{values: values, bigInts: bigInts}
	for v := (sqlite.Value{}); len(values) > 0; list.count++ {
		v, values = values.Cut()
		if n := v.Integer(); v.Kind == sqlite.Integer && !bigInts && err == nil && (n > maxSafeInteger || n < -maxSafeInteger) {
			err = op.RangeError("ERR_OUT_OF_RANGE", "Value is too large to be represented as a JavaScript number: %d", n)
		}
	}
	return list, err
}

// Encode implements op.Encoder.
func (l *valueList) Encode(w *op.Writer) {
	w.Array(l.count)
	l.encodeEach(w)
}

func (l *valueList) encodeEach(w *op.Writer) {
	for v, rest := (sqlite.Value{}), l.values; len(rest) > 0; {
		switch v, rest = rest.Cut(); {
		case v.Kind == sqlite.Integer && l.bigInts:
			op.BigInt(v.Integer()).Encode(w)
		case v.Kind == sqlite.Integer:
			w.Number(float64(v.Integer()))
		case v.Kind == sqlite.Real:
			w.Number(v.Real())
		case v.Kind == sqlite.Text:
			op.Text(v.Bytes).Encode(w)
		case v.Kind == sqlite.Blob:
			w.Bytes(v.Bytes)
		default:
			w.Null()
		}
	}
}
