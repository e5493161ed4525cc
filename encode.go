package nodus

import (
	"encoding"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
)

const (
	// Anything deeper is taken for a cycle.
	maxDepth = 1000
	// Integers beyond this become bigints, since a number would round them.
	maxSafeInteger = 1<<53 - 1
)

// encoder turns Go values into those that package op can write. It runs on the runtime's thread.
type encoder struct {
	rt    *Runtime
	depth int
}

// object keeps its properties in order.
type object []property

type property struct {
	name  string
	value any
}

func (o object) Encode(w *op.Writer) {
	w.Object(len(o))
	for _, p := range o {
		w.String(p.name)
		w.Any(p.value)
	}
}

func (e *encoder) encode(value any) (any, error) {
	switch v := value.(type) {
	case nil, bool, string, float64:
		return v, nil
	case Value:
		return e.encodeValue(v)
	}
	reflected := reflect.ValueOf(value)
	if kind := reflected.Kind(); (kind == reflect.Pointer || kind == reflect.Func) && reflected.IsNil() {
		return nil, nil
	}
	if e.depth++; e.depth > maxDepth {
		return nil, cannotConvert("the value is circular or nested too deeply")
	}
	defer func() { e.depth-- }()
	made, isSpecial, err := e.rt.makeSpecial(value)
	switch {
	case err != nil:
		return nil, err
	case isSpecial:
		return e.encodeValue(made)
	default:
		return e.encodePlain(reflected)
	}
}

func (e *encoder) encodeValue(v Value) (any, error) {
	switch data := v.data.(type) {
	case nil:
		return op.Undefined{}, nil
	case null:
		return nil, nil
	case int64:
		return op.BigInt(data), nil
	case *reference:
		if v.rt != e.rt {
			return nil, cannotConvert("the value belongs to another runtime")
		}
		// Its release is posted to the loop, and so cannot happen before the call that this is for.
		return data.handle, nil
	default:
		return data, nil
	}
}

// makeSpecial converts the types that take more than copying.
func (rt *Runtime) makeSpecial(value any) (made Value, isSpecial bool, err error) {
	switch v := value.(type) {
	case *FunctionTemplate:
		made, err = rt.instantiate(v)
	case Promise:
		made, err = rt.startPromise(v)
	case asyncFunction:
		made, err = rt.makeAsyncFunction(v)
	case time.Time:
		made, err = rt.invokeOne("makeDate", float64(v.UnixMilli()))
	case *time.Time: // or it would pass for a json.Marshaler
		return rt.makeSpecial(*v)
	case *big.Int:
		made, err = rt.invokeOne("makeBigInt", v.String())
	case error:
		made, err = rt.fromError(v)
	case json.Marshaler:
		var text []byte
		if text, err = v.MarshalJSON(); err == nil {
			made, err = rt.invokeOne("parseJSON", string(text))
		}
	case encoding.TextMarshaler:
		var text []byte
		text, err = v.MarshalText()
		made = Value{rt, string(text)}
	case io.Reader, io.Writer:
		made, err = rt.makeStream(v)
	default:
		if reflect.TypeOf(value).Kind() != reflect.Func {
			return Value{}, false, nil
		}
		made, err = rt.makeTypedFunction(reflect.ValueOf(value))
	}
	return made, true, err
}

func (e *encoder) encodePlain(v reflect.Value) (any, error) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return v.Bool(), nil
	case kind == reflect.String:
		return v.String(), nil
	case v.CanInt() && (v.Int() > maxSafeInteger || v.Int() < -maxSafeInteger):
		return op.BigInt(v.Int()), nil
	case v.CanInt():
		return float64(v.Int()), nil
	case v.CanUint() && v.Uint() > maxSafeInteger:
		return op.BigUint(v.Uint()), nil
	case v.CanUint():
		return float64(v.Uint()), nil
	case v.CanFloat():
		return v.Float(), nil
	case kind == reflect.Pointer:
		return e.encode(v.Elem().Interface())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return v.Bytes(), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return e.encodeList(v)
	case kind == reflect.Map:
		return e.encodeMap(v)
	case kind == reflect.Struct:
		return e.encodeStruct(v)
	default:
		return nil, cannotConvert("a Go %s cannot be passed to JavaScript", v.Type())
	}
}

func (e *encoder) encodeList(v reflect.Value) (_ any, err error) {
	items := make([]any, v.Len())
	for i := range items {
		if items[i], err = e.encode(v.Index(i).Interface()); err != nil {
			return nil, within(err, fmt.Sprintf("[%d]", i))
		}
	}
	return items, nil
}

func (e *encoder) encodeMap(v reflect.Value) (any, error) {
	properties := make(object, 0, v.Len())
	for key, value := range v.Seq2() {
		name, err := e.encode(key.Interface())
		if err != nil {
			return nil, err
		}
		if key.CanInt() || key.CanUint() {
			name = fmt.Sprintf("%d", key.Interface())
		}
		if _, ok := name.(string); !ok {
			return nil, cannotConvert("a Go %s cannot be a property's name", key.Type())
		}
		properties = append(properties, property{name.(string), value.Interface()})
	}
	slices.SortFunc(properties, func(a, b property) int { return strings.Compare(a.name, b.name) })
	return e.encodeProperties(properties)
}

func (e *encoder) encodeStruct(v reflect.Value) (any, error) {
	fields := fieldsOf(v.Type())
	properties := make(object, 0, len(fields))
	for _, f := range fields {
		// The error is for a field behind a nil embedded pointer.
		if value, err := v.FieldByIndexErr(f.index); err == nil && !f.omits(value) {
			properties = append(properties, property{f.name, value.Interface()})
		}
	}
	return e.encodeProperties(properties)
}

func (e *encoder) encodeProperties(properties object) (_ any, err error) {
	for i, p := range properties {
		if properties[i].value, err = e.encode(p.value); err != nil {
			return nil, within(err, "."+p.name)
		}
	}
	return properties, nil
}
