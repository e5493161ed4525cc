package op

import (
	"reflect"
	"slices"
	"strings"
)

// Any writes a value of any type that can cross. A nil pointer, interface or error is null.
func (w *Writer) Any(value any) {
	switch v := value.(type) {
	case nil:
		w.Null()
	case bool:
		w.Bool(v)
	case int:
		w.Int(v)
	case float64:
		w.Number(v)
	case string:
		w.String(v)
	case []byte:
		w.Bytes(v)
	case []float64:
		WriteTypedArray(w, v)
	case []int32:
		WriteTypedArray(w, v)
	case []uint32:
		WriteTypedArray(w, v)
	case []uint16:
		WriteTypedArray(w, v)
	case []int64:
		WriteTypedArray(w, v)
	default:
		w.reflected(value)
	}
}

func (w *Writer) reflected(value any) {
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		w.Null()
		return
	}
	switch special := value.(type) {
	case Encoder:
		special.Encode(w)
	case Resourceful:
		w.Int(int(w.env.Register(special)))
	case error:
		w.Error(special)
	default:
		w.byKind(v)
	}
}

func (w *Writer) byKind(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		w.Bool(v.Bool())
	case kind == reflect.String:
		w.String(v.String())
	case v.CanInt():
		w.Number(float64(v.Int()))
	case v.CanUint():
		w.Number(float64(v.Uint()))
	case v.CanFloat():
		w.Number(v.Float())
	case kind == reflect.Pointer:
		w.Any(v.Elem().Interface())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		w.Bytes(v.Bytes())
	case kind == reflect.Slice || kind == reflect.Array:
		w.Array(v.Len())
		for i := range v.Len() {
			w.Any(v.Index(i).Interface())
		}
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		w.encodeMap(v)
	case kind == reflect.Struct:
		w.encodeStruct(v)
	default:
		// A panic here would leave half a value in the queue.
		w.Error(TypeError("ERR_INTERNAL_ASSERTION", "A Go %s cannot be passed to JavaScript", v.Type()))
	}
}

func (w *Writer) encodeMap(v reflect.Value) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	w.Object(len(keys))
	for _, key := range keys {
		w.String(key.String())
		w.Any(v.MapIndex(key).Interface())
	}
}

func (w *Writer) encodeStruct(v reflect.Value) {
	fields := slices.DeleteFunc(slices.Clone(layoutOf(v.Type()).fields), func(f *field) bool {
		return f.omitZero && v.FieldByIndex(f.index).IsZero()
	})
	w.Object(len(fields))
	for _, f := range fields {
		w.String(f.name)
		w.Any(v.FieldByIndex(f.index).Interface())
	}
}
