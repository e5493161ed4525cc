package op

import (
	"math"
	"unsafe"

	"github.com/nodus-runtime/nodus/internal/v8"
)

// Writer writes values for JavaScript, in order. It copies what it is given.
type Writer struct {
	env *Env
	out *v8.Buffer
}

// Encoder is a type that writes itself as one value.
type Encoder interface{ Encode(*Writer) }

// Undefined writes undefined.
func (w *Writer) Undefined() { w.out.Put(v8.Cell{Kind: v8.Undefined}) }

// Null writes null.
func (w *Writer) Null() { w.out.Put(v8.Cell{Kind: v8.Null}) }

// Bool writes a boolean.
func (w *Writer) Bool(value bool) {
	cell := v8.Cell{Kind: v8.Boolean}
	if value {
		cell.Bits = 1
	}
	w.out.Put(cell)
}

// Number writes a number.
func (w *Writer) Number(value float64) {
	w.out.Put(v8.Cell{Kind: v8.Number, Bits: math.Float64bits(value)})
}

// Int writes an integer as a number.
func (w *Writer) Int(value int) { w.Number(float64(value)) }

// String writes a string from UTF-8.
func (w *Writer) String(value string) { w.out.PutInline(v8.UTF8, 0, value) }

// Bytes writes a Buffer.
func (w *Writer) Bytes(data []byte) { w.out.PutInline(v8.Bytes, v8.BufferView, borrow(data)) }

// Array begins an array. Its elements follow.
func (w *Writer) Array(length int) { w.out.Put(v8.Cell{Kind: v8.Array, Size: uint64(length)}) }

// Object begins an object. Each property follows, as a String and a value.
func (w *Writer) Object(size int) { w.out.Put(v8.Cell{Kind: v8.Object, Size: uint64(size)}) }

// WriteTypedArray writes a typed array.
func WriteTypedArray[T Element](w *Writer, elements []T) {
	size := len(elements) * int(unsafe.Sizeof(T(0)))
	w.out.PutInline(v8.Bytes, viewType[T](), unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), size))
}

// WriteResource writes a resource's ID, or null.
func WriteResource[T any, P interface {
	*T
	Resourceful
}](w *Writer, resource P) {
	if resource == nil {
		w.Null()
	} else {
		w.Int(int(w.env.Register(resource)))
	}
}

func borrow(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

func (w *Writer) address(kind v8.Kind, data []byte) {
	address := uintptr(unsafe.Pointer(unsafe.SliceData(data)))
	w.out.Put(v8.Cell{Kind: kind, Size: uint64(len(data)), Bits: uint64(address)})
}

type (
	// Latin1 is a string of one byte per character. As an argument it is borrowed, and may be a buffer.
	Latin1 []byte
	// Text is UTF-8 that becomes a string.
	Text []byte
	// Owned is memory from v8.Alloc that becomes a Buffer without a copy.
	Owned []byte
	// Poolable is like Owned, but a short one crosses as Latin-1, for JavaScript to copy into Buffer's pool.
	// That costs a fraction of what an ArrayBuffer does.
	Poolable []byte
	// OwnedText is UTF-8 in memory from v8.Alloc, which is freed once it is a string.
	OwnedText []byte
	// Static is memory outside Go's heap and never freed, which becomes a Buffer without a copy.
	Static []byte
	// StaticText is like Static, for ASCII that becomes a string.
	StaticText []byte
	// BigInt becomes a bigint.
	BigInt int64
	// BigUint becomes a bigint.
	BigUint uint64
	// Undefined becomes undefined, where nil would become null.
	Undefined struct{}
)

// Encode implements Encoder.
func (v Latin1) Encode(w *Writer) { w.out.PutInline(v8.Latin1, 0, borrow(v)) }

// Encode implements Encoder.
func (v Text) Encode(w *Writer) { w.String(borrow(v)) }

// Encode implements Encoder.
func (v Owned) Encode(w *Writer) { w.address(v8.OwnedBytes, v) }

// Encode implements Encoder.
func (v Poolable) Encode(w *Writer) {
	const longest = 8 << 10
	if len(v) > longest {
		Owned(v).Encode(w)
		return
	}
	Latin1(v).Encode(w)
	v8.Free(v)
}

// Encode implements Encoder.
func (v OwnedText) Encode(w *Writer) { w.address(v8.OwnedUTF8, v) }

// Encode implements Encoder.
func (v Static) Encode(w *Writer) { w.address(v8.StaticBytes, v) }

// Encode implements Encoder.
func (v StaticText) Encode(w *Writer) { w.address(v8.StaticASCII, v) }

// Encode implements Encoder.
func (v BigInt) Encode(w *Writer) { w.out.Put(v8.Cell{Kind: v8.BigInt, Bits: uint64(v)}) }

// Encode implements Encoder.
func (v BigUint) Encode(w *Writer) { w.out.Put(v8.Cell{Kind: v8.BigInt, Type: 1, Bits: uint64(v)}) }

// Encode implements Encoder.
func (Undefined) Encode(w *Writer) { w.Undefined() }
