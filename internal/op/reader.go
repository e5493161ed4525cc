package op

import (
	"bytes"
	"fmt"
	"math"
	"unsafe"

	"github.com/nodus-runtime/nodus/internal/v8"
)

// Reader reads JavaScript values in order. A value of the wrong type makes it panic with an *Error.
type Reader struct {
	Env *Env

	cell     *v8.Cell
	started  bool // cell has been read; stepping late avoids a pointer past the frame's end
	kept     []*v8.Cell
	pins     []Pinned
	standIns []standIn
}

func (r *Reader) start(first *v8.Cell) {
	r.cell, r.started, r.kept, r.pins, r.standIns = first, false, r.kept[:0], nil, nil
}

func (r *Reader) next() *v8.Cell {
	if r.started {
		r.cell = r.cell.Next()
	}
	r.started = true
	return r.cell
}

func (r *Reader) peek() *v8.Cell {
	if r.started {
		return r.cell.Next()
	}
	return r.cell
}

func (r *Reader) keep(cell *v8.Cell) {
	cell.Kept = 1
	r.kept = append(r.kept, cell)
}

func (r *Reader) keepNothing() {
	for _, cell := range r.kept {
		cell.Kept = 0
	}
}

func mismatch(want string, cell *v8.Cell) *Error {
	return TypeError("ERR_INVALID_ARG_TYPE", "Expected %s. Received %s", want, describeKind(cell))
}

func describeKind(cell *v8.Cell) string {
	if cell.Kind == v8.Handle && cell.Type == 0 {
		return "a value that cannot be copied"
	}
	return [...]string{
		v8.Undefined: "undefined", v8.Null: "null", v8.Boolean: "a boolean", v8.Number: "a number",
		v8.BigInt: "a bigint", v8.UTF8: "a string", v8.Latin1: "a string", v8.Array: "an array",
		v8.Object: "an object", v8.Handle: "a function", v8.View: "a buffer",
	}[cell.Kind]
}

// Kind returns the kind of the next value, without reading it.
func (r *Reader) Kind() v8.Kind { return r.peek().Kind }

// Absent consumes the next value if it is undefined or null, and reports whether it was.
func (r *Reader) Absent() bool {
	if kind := r.peek().Kind; kind != v8.Undefined && kind != v8.Null {
		return false
	}
	r.next()
	return true
}

// Bool reads a boolean. Undefined and null are false.
func (r *Reader) Bool() bool {
	cell := r.next()
	if cell.Kind > v8.Boolean {
		panic(mismatch("a boolean", cell))
	}
	return cell.Bits != 0
}

// Float reads a number.
func (r *Reader) Float() float64 {
	cell := r.next()
	if cell.Kind != v8.Number {
		panic(mismatch("a number", cell))
	}
	return math.Float64frombits(cell.Bits)
}

// Integer is any of Go's integer types.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Int reads a whole number or a bigint that fits a T.
func Int[T Integer](r *Reader) T {
	if cell := r.peek(); cell.Kind == v8.BigInt {
		r.next()
		negative := cell.Type == 0 && int64(cell.Bits) < 0
		if value := T(cell.Bits); uint64(value) == cell.Bits && (value < 0) == negative {
			return value
		}
		panic(outOfRange[T]("a larger bigint"))
	}
	number := r.Float()
	value := T(number)
	if float64(value) != number {
		panic(outOfRange[T](number))
	}
	return value
}

func outOfRange[T Integer](received any) *Error {
	return RangeError("ERR_OUT_OF_RANGE", "Expected an integer that fits %T. Received %s", T(0), fmt.Sprint(received))
}

// Bytes borrows the bytes of a buffer, a view or a string, until the op returns or calls JavaScript.
// Undefined and null are nil.
func (r *Reader) Bytes() []byte {
	switch cell := r.next(); cell.Kind {
	case v8.View, v8.UTF8, v8.Latin1:
		return cell.Data()
	case v8.Undefined, v8.Null:
		return nil
	default:
		panic(mismatch("a buffer or a string", cell))
	}
}

// String reads a string, or the bytes of a buffer.
func (r *Reader) String() string {
	cell := r.next()
	if cell.Kind != v8.UTF8 && cell.Kind != v8.View && cell.Kind != v8.Latin1 {
		panic(mismatch("a string", cell))
	}
	return string(cell.Data())
}

// Pinned is JavaScript's memory, lent to Go until Release.
type Pinned struct {
	Data []byte
	env  *Env
	slot uint32
}

// Release gives the memory back. Call it once, on the runtime's thread.
func (p Pinned) Release() {
	if p.slot != 0 {
		p.env.Isolate.Events.Put(v8.Cell{Kind: v8.Release, Slot: p.slot})
	}
}

// Pinned reads what Bytes does, in a form that outlives the call. A string or a resizable buffer is copied.
func (r *Reader) Pinned() Pinned {
	data := r.Bytes()
	if r.cell.Kind != v8.View || r.cell.Slot == 0 || r.cell.Type&v8.Shrinkable != 0 {
		return Pinned{Data: bytes.Clone(data)}
	}
	r.keep(r.cell)
	return Pinned{data, r.Env, r.cell.Slot}
}

// Lent reads what Bytes does, valid until the work of an asynchronous op ends.
func (r *Reader) Lent() []byte {
	pinned := r.Pinned()
	switch cell := r.cell; {
	case pinned.slot != 0:
		r.pins = append(r.pins, pinned)
	case cell.Kind == v8.View && cell.Type&v8.Shrinkable != 0:
		r.keep(cell)
		original := Pinned{cell.Data(), r.Env, cell.Slot}
		r.pins = append(r.pins, original)
		r.standIns = append(r.standIns, standIn{original.Data, bytes.Clone(pinned.Data), pinned.Data})
	}
	return pinned.Data
}

// standIn is a copy that the pool works on in place of a resizable buffer, since C cannot survive its shrinking.
type standIn struct{ original, before, worked []byte }

// writeBack passes on what the work wrote. What no longer fits in the buffer is dropped.
func (s standIn) writeBack() {
	_ = guard(func() error {
		for i, written := range s.worked {
			if written != s.before[i] {
				s.original[i] = written
			}
		}
		return nil
	})
}

// Element is the element of a typed array that crosses as a slice.
type Element interface {
	uint16 | int32 | uint32 | float64 | int64
}

func viewType[T Element]() uint8 {
	switch any(T(0)).(type) {
	case uint16:
		return v8.Uint16View
	case int32:
		return v8.Int32View
	case uint32:
		return v8.Uint32View
	case float64:
		return v8.Float64View
	default:
		return v8.BigInt64View
	}
}

// TypedArray reads a typed array of T through Bytes or Lent.
func TypedArray[T Element](r *Reader, read func(*Reader) []byte) []T {
	if cell := r.peek(); cell.Kind != v8.View || cell.Type&^v8.Shrinkable != viewType[T]() {
		panic(mismatch(fmt.Sprintf("a typed array of %T", T(0)), cell))
	}
	return Cast[T](read(r))
}

// Cast returns the same memory as elements of T.
func Cast[T Element](data []byte) []T {
	if len(data) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data))/unsafe.Sizeof(T(0)))
}

// Ref reads the ID of a resource of type T.
func Ref[T any](r *Reader) T {
	resource, err := Lookup[T](r.Env, Int[ID](r))
	if err != nil {
		panic(err)
	}
	return resource
}

// Value reads a value by reference. The caller must release it.
func (r *Reader) Value() Value {
	cell := r.next()
	if cell.Kind != v8.Handle {
		panic(mismatch("a function", cell))
	}
	r.keep(cell)
	return Value{r.Env, cell.Slot, cell.Size}
}

// Callback reads a function. The caller must release it.
func (r *Reader) Callback() Callback {
	if cell := r.peek(); cell.Kind != v8.Handle || cell.Type != 1 {
		panic(mismatch("a function", cell))
	}
	return Callback{r.Value()}
}
