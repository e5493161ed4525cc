package nodus

import (
	"encoding"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
)

// decode stores v in target. Unless v is a primitive, it must run on the runtime's thread.
func decode(v Value, target reflect.Value) error { return (&decoder{}).decode(v, target) }

type decoder struct{ depth int }

var (
	valueType = reflect.TypeFor[Value]()
	errorType = reflect.TypeFor[error]()
)

func (d *decoder) decode(v Value, target reflect.Value) error {
	switch {
	case target.Type() == valueType:
		target.Set(reflect.ValueOf(v))
		return nil
	case v.IsUndefined() || v.IsNull():
		target.SetZero()
		return nil
	case v.isPrimitive():
		return decodePrimitive(v.data, target)
	}
	if d.depth++; d.depth > maxDepth {
		return cannotConvert("the value is circular or nested too deeply")
	}
	defer func() { d.depth-- }()
	if done, err := decodeLive(v, target); done || err != nil {
		return err
	}
	if target.Kind() == reflect.Pointer {
		return d.decode(v, allocate(target))
	}
	parts, err := v.rt.invoke("open", v)
	if err != nil {
		return err
	}
	kind := parts[0].String()
	if isEmptyInterface(target) {
		natural := reflect.New(naturalType(kind)).Elem()
		defer func() { target.Set(natural) }()
		return d.decodeParts(v, kind, parts[1:], natural)
	}
	return d.decodeParts(v, kind, parts[1:], target)
}

func isEmptyInterface(target reflect.Value) bool {
	return target.Kind() == reflect.Interface && target.NumMethod() == 0
}

func allocate(pointer reflect.Value) reflect.Value {
	if pointer.IsNil() {
		pointer.Set(reflect.New(pointer.Type().Elem()))
	}
	return pointer.Elem()
}

// naturalType is what a kind of object becomes in an `any`.
func naturalType(kind string) reflect.Type {
	switch kind {
	case "array":
		return reflect.TypeFor[[]any]()
	case "object":
		return reflect.TypeFor[map[string]any]()
	case "buffer":
		return reflect.TypeFor[[]byte]()
	case "date":
		return reflect.TypeFor[time.Time]()
	case "bigint":
		return reflect.TypeFor[*big.Int]()
	case "error":
		return errorType
	default:
		return valueType
	}
}

// decodeLive handles the targets that refer to an object instead of copying it.
func decodeLive(v Value, target reflect.Value) (done bool, err error) {
	var live any
	switch target.Type() {
	case errorType:
		live = v.rt.toError(v)
	case reflect.TypeFor[io.Reader](), reflect.TypeFor[io.ReadCloser]():
		live, err = newStreamReader(v)
	case reflect.TypeFor[io.Writer](), reflect.TypeFor[io.WriteCloser]():
		live, err = newStreamWriter(v)
	default:
		if kind := target.Kind(); kind != reflect.Pointer && kind != reflect.Interface || isEmptyInterface(target) {
			return false, nil
		}
		if live = v.Wrapped(); live == nil || !reflect.TypeOf(live).AssignableTo(target.Type()) {
			return false, nil
		}
	}
	if err == nil {
		target.Set(reflect.ValueOf(live))
	}
	return true, err
}

func (d *decoder) decodeParts(v Value, kind string, parts []Value, target reflect.Value) error {
	into, targetType := target.Kind(), target.Type()
	switch {
	case targetType == valueType || targetType == errorType:
		return d.decode(v, target)
	case kind == "date" && targetType == reflect.TypeFor[time.Time]():
		if math.IsNaN(parts[0].data.(float64)) {
			return cannotConvert("the date is invalid")
		}
		target.Set(reflect.ValueOf(time.UnixMilli(int64(parts[0].data.(float64)))))
		return nil
	case kind == "bigint":
		integer, _ := new(big.Int).SetString(parts[0].String(), 10)
		return decodePrimitive(integer, target)
	case kind == "primitive":
		return d.decode(parts[0], target)
	case targetType != reflect.TypeFor[time.Time]() && target.Addr().Type().Implements(reflect.TypeFor[json.Unmarshaler]()):
		text, err := v.rt.invokeOne("stringify", v)
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(text.String()), target.Addr().Interface())
	case kind == "buffer" && into == reflect.Slice && targetType.Elem().Kind() == reflect.Uint8:
		data, err := op.Invoke[[][]byte](v.rt.env, "embed", "identity", v.data.(*reference).handle)
		if err != nil {
			return v.rt.ended()
		}
		target.SetBytes(data[0])
		return nil
	case kind == "function" && into == reflect.Func:
		return bindFunction(v, target)
	case kind == "array" && (into == reflect.Slice || into == reflect.Array):
		return d.decodeList(parts, target)
	case (kind == "object" || kind == "error") && into == reflect.Map:
		return d.decodeMap(parts, target)
	case (kind == "object" || kind == "error") && into == reflect.Struct:
		return d.decodeStruct(parts, target)
	}
	return mismatch(kind, target)
}

func mismatch(kind string, target reflect.Value) error {
	return cannotConvert("a JavaScript %s does not fit a Go %s", kind, target.Type())
}

func (d *decoder) decodeList(items []Value, target reflect.Value) error {
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	} else if target.Len() != len(items) {
		return mismatch(fmt.Sprintf("array of %d", len(items)), target)
	}
	for i, item := range items {
		if err := d.decode(item, target.Index(i)); err != nil {
			return within(err, fmt.Sprintf("[%d]", i))
		}
	}
	return nil
}

func (d *decoder) decodeMap(entries []Value, target reflect.Value) error {
	if target.IsNil() {
		target.Set(reflect.MakeMapWithSize(target.Type(), len(entries)/2))
	}
	for i := 0; i < len(entries); i += 2 {
		name := entries[i].String()
		key, value := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		var written any = name
		if integer, ok := new(big.Int).SetString(name, 10); ok && (key.CanInt() || key.CanUint()) {
			written = integer
		}
		err := decodePrimitive(written, key)
		if err == nil {
			err = d.decode(entries[i+1], value)
		}
		if err != nil {
			return within(err, "."+name)
		}
		target.SetMapIndex(key, value)
	}
	return nil
}

func (d *decoder) decodeStruct(entries []Value, target reflect.Value) error {
	fields := fieldsOf(target.Type())
	for i := 0; i < len(entries); i += 2 {
		f, found := findField(fields, entries[i].String())
		if !found {
			continue
		}
		place := target
		for _, index := range f.index {
			if place.Kind() == reflect.Pointer {
				if place.IsNil() && !place.CanSet() {
					return cannotConvert("%s embeds a nil pointer to an unexported struct", target.Type())
				}
				place = allocate(place)
			}
			place = place.Field(index)
		}
		if err := d.decode(entries[i+1], place); err != nil {
			return within(err, "."+f.name)
		}
	}
	return nil
}

// decodePrimitive stores a bool, float64, string, int64 or *big.Int.
func decodePrimitive(data any, target reflect.Value) error {
	if reflect.TypeOf(data).AssignableTo(target.Type()) {
		target.Set(reflect.ValueOf(data))
		return nil
	}
	if target.Kind() == reflect.Pointer {
		return decodePrimitive(data, allocate(target))
	}
	text, isText := data.(string)
	switch unmarshaler := target.Addr().Interface().(type) {
	case json.Unmarshaler:
		encoded, err := json.Marshal(data)
		if err != nil {
			return err
		}
		return unmarshaler.UnmarshalJSON(encoded)
	case encoding.TextUnmarshaler:
		if isText {
			return unmarshaler.UnmarshalText([]byte(text))
		}
	}
	switch flag, isBool := data.(bool); {
	case isBool && target.Kind() == reflect.Bool:
		target.SetBool(flag)
	case isBool:
		return mismatch("boolean", target)
	case isText && target.Kind() == reflect.String:
		target.SetString(text)
	case isText && target.Kind() == reflect.Slice && target.Type().Elem().Kind() == reflect.Uint8:
		target.SetBytes([]byte(text))
	case isText:
		return mismatch("string", target)
	default:
		return decodeNumber(data, target)
	}
	return nil
}

func decodeNumber(data any, target reflect.Value) error {
	number, isNumber := data.(float64)
	if isNumber && target.CanFloat() {
		target.SetFloat(number)
		return nil
	}
	if integer := int64(number); isNumber && float64(integer) == number && target.CanInt() && !target.OverflowInt(integer) {
		target.SetInt(integer)
		return nil
	}
	digits := fmt.Sprint(data)
	if isNumber {
		digits = strconv.FormatFloat(number+0, 'f', -1, 64)
	}
	if integer, err := strconv.ParseInt(digits, 10, 64); err == nil && target.CanInt() && !target.OverflowInt(integer) {
		target.SetInt(integer)
	} else if integer, err := strconv.ParseUint(digits, 10, 64); err == nil && target.CanUint() && !target.OverflowUint(integer) {
		target.SetUint(integer)
	} else {
		return mismatch(fmt.Sprintf("number (%v)", data), target)
	}
	return nil
}
