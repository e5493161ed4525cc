package sqlite

// #include "glue.h"
import "C"

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// Kind is one of SQLite's storage classes.
type Kind uint8

// The kinds.
const (
	Integer Kind = C.SQLITE_INTEGER
	Real    Kind = C.SQLITE_FLOAT
	Text    Kind = C.SQLITE_TEXT
	Blob    Kind = C.SQLITE_BLOB
	Null    Kind = C.SQLITE_NULL
)

// Value is a column, a parameter, or a function's argument or result.
type Value struct {
	Kind  Kind
	bits  uint64
	Bytes []byte
}

// IntegerValue returns an Integer.
func IntegerValue(n int64) Value { return Value{Kind: Integer, bits: uint64(n)} }

// RealValue returns a Real.
func RealValue(n float64) Value { return Value{Kind: Real, bits: math.Float64bits(n)} }

// Integer returns the number in an Integer.
func (v Value) Integer() int64 { return int64(v.bits) }

// Real returns the number in a Real.
func (v Value) Real() float64 { return math.Float64frombits(v.bits) }

// Values is a list in the form that glue.h describes, so that all of it crosses in one call.
type Values []byte

const headSize = C.GLUE_HEAD_SIZE

// Append adds a copy of a value.
func (vs Values) Append(v Value) Values {
	if v.Kind == Text || v.Kind == Blob {
		v.bits = uint64(len(v.Bytes))
	}
	return append(binary.NativeEndian.AppendUint64(append(vs, byte(v.Kind)), v.bits), v.Bytes...)
}

// Cut returns the first value of a list that is not empty, and the rest.
func (vs Values) Cut() (Value, Values) {
	v, end := Value{Kind: Kind(vs[0]), bits: binary.NativeEndian.Uint64(vs[1:])}, uint64(headSize)
	if v.Kind == Text || v.Kind == Blob {
		end += v.bits
		v.Bytes = vs[headSize:end]
	}
	return v, vs[end:]
}

func (vs Values) pointer() *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(vs)) }

func valuesIn(list *C.glue_list) Values { return unsafe.Slice((*byte)(list.data), list.size) }
