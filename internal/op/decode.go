package op

import (
	"bytes"
	"math"
	"reflect"

	"github.com/nodus-runtime/nodus/internal/v8"
)

// Decoder is a type that reads itself from one value.
type Decoder interface{ Decode(*Reader) }

// Decode reads a T by reflection, copying all bytes. Undefined and null leave any part at its zero value,
// but are refused for a T that is itself a resource.
func Decode[T any](r *Reader) T {
	// Hot ops take resources, by pointer or by interface, and those need no walk.
	_, isResource := any(*new(T)).(Resourceful)
	if typ := reflect.TypeFor[T](); isResource || typ.Kind() == reflect.Interface && typ.NumMethod() > 0 {
		return Ref[T](r)
	}
	var value T
	if decoder, ok := any(&value).(Decoder); ok {
		if !r.Absent() {
			decoder.Decode(r)
		}
		return value
	}
	r.decode(reflect.ValueOf(&value).Elem())
	return value
}

// Decode implements Decoder.
func (v *Value) Decode(r *Reader) { *v = r.Value() }

// Decode implements Decoder.
func (c *Callback) Decode(r *Reader) { *c = r.Callback() }

// Decode implements Decoder.
func (p *Pinned) Decode(r *Reader) { *p = r.Pinned() }

// Shallow is an array whose elements are nil, Undefined, a bool, float64, int64 (for a bigint) or string,
// or else a Value that the receiver must release.
type Shallow []any

// Shallow reads an array that was passed in that form.
func (r *Reader) Shallow() Shallow {
	items := make(Shallow, r.Array())
	for i := range items {
		switch r.peek().Kind {
		case v8.Handle:
			items[i] = r.Value()
		case v8.Undefined:
			r.next()
			items[i] = Undefined{}
		default:
			items[i] = r.Any()
		}
	}
	return items
}

// Decode implements Decoder.
func (s *Shallow) Decode(r *Reader) { *s = r.Shallow() }

func (r *Reader) decode(target reflect.Value) {
	if r.Absent() {
		return
	}
	if decoder, ok := target.Addr().Interface().(Decoder); ok {
		decoder.Decode(r)
		return
	}
	switch kind := target.Kind(); {
	case kind == reflect.Bool:
		target.SetBool(r.Bool())
	case kind == reflect.String:
		target.SetString(r.String())
	case target.CanFloat():
		target.SetFloat(r.Float())
	case target.CanInt():
		value := Int[int64](r)
		checkFit(target.OverflowInt(value), value, target)
		target.SetInt(value)
	case target.CanUint():
		value := Int[uint64](r)
		checkFit(target.OverflowUint(value), value, target)
		target.SetUint(value)
	case kind == reflect.Slice:
		r.decodeSlice(target)
	case kind == reflect.Map:
		r.decodeMap(target)
	case kind == reflect.Struct:
		r.decodeStruct(target)
	case kind == reflect.Interface && target.NumMethod() == 0:
		target.Set(reflect.ValueOf(r.Any()))
	case kind == reflect.Interface || target.Type().Implements(reflect.TypeFor[Resourceful]()):
		resource := reflect.ValueOf(Ref[Resourceful](r))
		if !resource.Type().AssignableTo(target.Type()) {
			panic(errClosedResource)
		}
		target.Set(resource)
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		r.decode(target.Elem())
	default:
		panic("op: cannot decode a " + target.Type().String())
	}
}

func checkFit(overflows bool, value any, target reflect.Value) {
	if overflows {
		panic(RangeError("ERR_OUT_OF_RANGE", "Expected an integer that fits %s. Received %v", target.Type(), value))
	}
}

// Array reads the head of an array and returns its length. Its elements follow.
func (r *Reader) Array() int { return r.count(v8.Array, "an array") }

func (r *Reader) count(kind v8.Kind, name string) int {
	cell := r.next()
	if cell.Kind != kind {
		panic(mismatch(name, cell))
	}
	return int(cell.Size)
}

func (r *Reader) decodeSlice(target reflect.Value) {
	if target.Type().Elem().Kind() == reflect.Uint8 && r.peek().Kind != v8.Array {
		target.SetBytes(bytes.Clone(r.Bytes()))
		return
	}
	length := r.Array()
	target.Set(reflect.MakeSlice(target.Type(), length, length))
	for i := range length {
		r.decode(target.Index(i))
	}
}

func (r *Reader) decodeMap(target reflect.Value) {
	size := r.count(v8.Object, "an object")
	target.Set(reflect.MakeMapWithSize(target.Type(), size))
	for range size {
		key := reflect.ValueOf(r.String()).Convert(target.Type().Key())
		value := reflect.New(target.Type().Elem()).Elem()
		r.decode(value)
		target.SetMapIndex(key, value)
	}
}

func (r *Reader) decodeStruct(target reflect.Value) {
	layout := layoutOf(target.Type())
	for range r.count(v8.Object, "an object") {
		if field := layout.byName[string(r.Bytes())]; field != nil {
			r.decode(target.FieldByIndex(field.index))
		} else {
			r.skip()
		}
	}
}

func (r *Reader) skip() {
	for left := uint64(1); left > 0; left-- {
		switch cell := r.next(); cell.Kind {
		case v8.Array:
			left += cell.Size
		case v8.Object:
			left += 2 * cell.Size
		}
	}
}

// Any reads nil, a bool, float64, int64 or uint64 (for a bigint), string, []byte, []any or map[string]any.
func (r *Reader) Any() any {
	switch cell := r.peek(); cell.Kind {
	case v8.Undefined, v8.Null:
		r.next()
		return nil
	case v8.Boolean:
		return r.Bool()
	case v8.Number:
		return r.Float()
	case v8.BigInt:
		if cell.Type == 1 && cell.Bits > math.MaxInt64 {
			return Int[uint64](r)
		}
		return Int[int64](r)
	case v8.UTF8, v8.Latin1:
		return r.String()
	case v8.View:
		return bytes.Clone(r.Bytes())
	case v8.Array:
		return Decode[[]any](r)
	case v8.Object:
		return Decode[map[string]any](r)
	default:
		panic(mismatch("plain data", cell))
	}
}
