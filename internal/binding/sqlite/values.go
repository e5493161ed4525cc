package sqlite

import (
	"unsafe"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/sqlite"
)

const maxSafeInteger = 1<<53 - 1

// toValue converts what op.Reader's Any returns.
func toValue(given any) sqlite.Value {
	switch v := given.(type) {
	case float64:
		return sqlite.Value{Kind: sqlite.Real, Real: v}
	case int64:
		return sqlite.Value{Kind: sqlite.Integer, Integer: v}
	case string:
		return sqlite.Value{Kind: sqlite.Text, Bytes: unsafe.Slice(unsafe.StringData(v), len(v))}
	case []byte:
		return sqlite.Value{Kind: sqlite.Blob, Bytes: v}
	}
	return sqlite.Value{}
}

// valueList becomes an array.
type valueList struct {
	values  []sqlite.Value
	bigInts bool
}

// check refuses an integer that a number would round.
func (l valueList) check() error {
	for i := 0; i < len(l.values) && !l.bigInts; i++ {
		if n := l.values[i].Integer; n > maxSafeInteger || n < -maxSafeInteger {
			return op.RangeError("ERR_OUT_OF_RANGE", "Value is too large to be represented as a JavaScript number: %d", n)
		}
	}
	return nil
}

// Encode implements op.Encoder.
func (l valueList) Encode(w *op.Writer) {
	w.Array(len(l.values))
	l.encodeEach(w)
}

func (l valueList) encodeEach(w *op.Writer) {
	for i := range l.values {
		switch v := &l.values[i]; v.Kind {
		case sqlite.Integer:
			if l.bigInts {
				op.BigInt(v.Integer).Encode(w)
			} else {
				w.Number(float64(v.Integer))
			}
		case sqlite.Real:
			w.Number(v.Real)
		case sqlite.Text:
			op.Text(v.Bytes).Encode(w)
		case sqlite.Blob:
			w.Bytes(v.Bytes)
		default:
			w.Null()
		}
	}
}
