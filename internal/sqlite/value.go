package sqlite

// #include "glue.h"
import "C"

import "unsafe"

// Kind is one of SQLite's storage classes.
type Kind int

// The kinds. The zero Value is null too.
const (
	Integer Kind = C.SQLITE_INTEGER
	Real    Kind = C.SQLITE_FLOAT
	Text    Kind = C.SQLITE_TEXT
	Blob    Kind = C.SQLITE_BLOB
	Null    Kind = C.SQLITE_NULL
)

// Value is a column, a parameter, or a function's argument or result.
type Value struct {
	Kind    Kind
	Integer int64
	Real    float64
	Bytes   []byte
}

func (v *Value) pointer() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(v.Bytes)) }

// Values is a list of values that owns their bytes.
type Values struct {
	List  []Value
	bytes []byte
}

// Clear empties the list, and keeps its memory unless that is large.
func (vs *Values) Clear() {
	const keptValues, keptBytes = 4096, 256 << 10
	if cap(vs.List) > keptValues || cap(vs.bytes) > keptBytes {
		*vs = Values{}
	}
	clear(vs.List)
	vs.List, vs.bytes = vs.List[:0], vs.bytes[:0]
}

func (vs *Values) add(from *C.glue_value) {
	value := Value{Kind: Kind(from.kind), Integer: int64(from.integer), Real: float64(from.real)}
	if size := int(from.size); size > 0 {
		// Earlier values keep the old block, so nothing is copied twice.
		if size > cap(vs.bytes)-len(vs.bytes) {
			vs.bytes = make([]byte, 0, max(size, min(2*cap(vs.bytes), 1<<20), 1024))
		}
		vs.bytes = append(vs.bytes, unsafe.Slice((*byte)(from.bytes), size)...)
		value.Bytes = vs.bytes[len(vs.bytes)-size:]
	}
	vs.List = append(vs.List, value)
}
