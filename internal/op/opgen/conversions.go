package main

import (
	"go/ast"
	"go/types"
	"strings"
)

// The modes of package v8, which is not imported so that opgen builds without V8.
const (
	modePlain = iota
	modeLatin1
	modeHandle
	modePinned
	modeShallow
	modeCount
)

// conversion is how one Go type crosses. In its code, r is a Reader, w a Writer and v the value;
// BYTES stands for the Reader's method that borrows memory for long enough.
type conversion struct {
	read, write string
	mode        int
	in, out     string // in TypeScript
}

const bytesIn = "ArrayBufferView | ArrayBufferLike | string | null | undefined"

var conversions = map[string]conversion{
	"bool":          {"r.Bool()", "w.Bool(v)", modePlain, "boolean | undefined", "boolean"},
	"float64":       {"r.Float()", "w.Number(v)", modePlain, "number", "number"},
	"string":        {"r.String()", "w.String(v)", modePlain, "string | Uint8Array", "string"},
	"[]byte":        {"r.BYTES()", "w.Bytes(v)", modePlain, bytesIn, "Buffer"},
	"any":           {"r.Any()", "w.Any(v)", modePlain, "unknown", "any"},
	"op.Latin1":     {"op.Latin1(r.BYTES())", "v.Encode(w)", modeLatin1, bytesIn, "string"},
	"op.Pinned":     {"r.Pinned()", "", modePinned, bytesIn, ""},
	"op.Value":      {"r.Value()", "v.Encode(w)", modeHandle, "unknown", "any"},
	"op.Shallow":    {"r.Shallow()", "", modeShallow, "unknown[]", ""},
	"op.Callback":   {"r.Callback()", "v.Encode(w)", modePlain, "(...args: any[]) => unknown", "Function"},
	"op.Text":       {"", "v.Encode(w)", modePlain, "", "string"},
	"op.OwnedText":  {"", "v.Encode(w)", modePlain, "", "string"},
	"op.StaticText": {"", "v.Encode(w)", modePlain, "", "string"},
	"op.Owned":      {"", "v.Encode(w)", modePlain, "", "Buffer"},
	"op.Poolable":   {"", "v.Encode(w)", modePlain, "", "Buffer | string"},
	"op.Static":     {"", "v.Encode(w)", modePlain, "", "Buffer"},
	"op.BigInt":     {"", "v.Encode(w)", modePlain, "", "bigint"},
	"op.BigUint":    {"", "v.Encode(w)", modePlain, "", "bigint"},
}

// Parameters that the runtime supplies.
var supplied = map[string]string{"*op.Env": "r.Env", "*host.Host": "r.Env.Host"}

func init() {
	for _, name := range strings.Fields("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 byte op.ID") {
		conversions[name] = conversion{"op.Int[" + name + "](r)", "w.Number(float64(v))", modePlain, "number | bigint", "number"}
	}
	for element, array := range map[string]string{
		"uint16": "Uint16Array", "int32": "Int32Array", "uint32": "Uint32Array", "float64": "Float64Array", "int64": "BigInt64Array",
	} {
		read := "op.TypedArray[" + element + "](r, (*op.Reader).BYTES)"
		conversions["[]"+element] = conversion{read, "op.WriteTypedArray(w, v)", modePlain, array, array}
	}
}

func (b *binding) conversion(typ ast.Expr) conversion {
	name := types.ExprString(typ)
	if known, ok := conversions[name]; ok {
		return known
	}
	if b.isResource(typ) {
		return conversion{"op.Ref[" + name + "](r)", "op.WriteResource(w, v)", modePlain, "number", "number"}
	}
	reflected := conversion{"op.Decode[" + name + "](r)", "w.Any(v)", modePlain, b.typeScript(typ, true, 0), b.typeScript(typ, false, 0)}
	if name == "[]op.Pinned" {
		reflected.mode = modePinned
	}
	if b.encoders[name] {
		reflected.write = "v.Encode(w)"
	}
	return reflected
}
