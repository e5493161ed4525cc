package v8

// #include "shim.h"
import "C"

import "unsafe"

// Kind says what a cell holds. shim.h describes each.
type Kind uint8

// The kinds of cell.
const (
	Undefined   Kind = C.NODUS_UNDEFINED
	Null        Kind = C.NODUS_NULL
	Boolean     Kind = C.NODUS_BOOLEAN
	Number      Kind = C.NODUS_NUMBER
	BigInt      Kind = C.NODUS_BIGINT
	UTF8        Kind = C.NODUS_UTF8
	Latin1      Kind = C.NODUS_LATIN1
	Array       Kind = C.NODUS_ARRAY
	Object      Kind = C.NODUS_OBJECT
	Handle      Kind = C.NODUS_HANDLE
	View        Kind = C.NODUS_VIEW
	Bytes       Kind = C.NODUS_BYTES
	OwnedBytes  Kind = C.NODUS_OWNED_BYTES
	OwnedUTF8   Kind = C.NODUS_OWNED_UTF8
	StaticBytes Kind = C.NODUS_STATIC_BYTES
	StaticASCII Kind = C.NODUS_STATIC_ASCII
	Error       Kind = C.NODUS_ERROR
	Event       Kind = C.NODUS_EVENT
	Release     Kind = C.NODUS_RELEASE
)

// The element types of views.
const (
	BufferView   uint8 = C.NODUS_BUFFER
	Uint16View   uint8 = C.NODUS_UINT16
	Int32View    uint8 = C.NODUS_INT32
	Uint32View   uint8 = C.NODUS_UINT32
	Float64View  uint8 = C.NODUS_FLOAT64
	BigInt64View uint8 = C.NODUS_BIGINT64
)

// The flags of events.
const (
	EventLast   uint8 = C.NODUS_EVENT_LAST
	EventResume uint8 = C.NODUS_EVENT_RESUME
)

// Mode says how the shim reads a JavaScript value.
type Mode uint8

// The modes.
const (
	ModePlain   Mode = C.NODUS_MODE_PLAIN
	ModeLatin1  Mode = C.NODUS_MODE_LATIN1
	ModeHandle  Mode = C.NODUS_MODE_HANDLE
	ModePinned  Mode = C.NODUS_MODE_PINNED
	ModeShallow Mode = C.NODUS_MODE_SHALLOW
)

// Cell is nodus_cell: one value, or the head of one.
type Cell struct {
	Kind Kind
	Type uint8
	Kept uint16
	Slot uint32
	Size uint64
	Bits uint64
}

// Shrinkable is added to the type of a pinned view whose memory JavaScript can still take away.
const Shrinkable = C.NODUS_SHRINKABLE

const cellSize = unsafe.Sizeof(Cell{})

func padded(size uint64) uintptr { return uintptr(size+7) &^ 7 }

// Next returns the cell after one that the shim wrote.
func (c *Cell) Next() *Cell {
	step := cellSize
	if c.Kind == UTF8 || c.Kind == Latin1 {
		step += padded(c.Size)
	}
	return (*Cell)(unsafe.Add(unsafe.Pointer(c), step))
}

// Data returns the bytes of a string or a view, without a copy.
func (c *Cell) Data() []byte {
	if c.Size == 0 {
		return []byte{}
	}
	if c.Kind == View {
		return unsafe.Slice(*(**byte)(unsafe.Pointer(&c.Bits)), c.Size)
	}
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(c), cellSize)), c.Size)
}

// Buffer is nodus_buffer: cells on their way to JavaScript.
type Buffer struct {
	data     *byte
	size     uintptr
	capacity uintptr
}

// Len returns how many bytes have been written.
func (b *Buffer) Len() int { return int(b.size) }

// Truncate forgets all but the first size bytes.
func (b *Buffer) Truncate(size int) { b.size = uintptr(size) }

// Put appends a cell.
func (b *Buffer) Put(cell Cell) { *(*Cell)(b.extend(cellSize)) = cell }

// PutInline appends a cell followed by a copy of data.
func (b *Buffer) PutInline(kind Kind, elementType uint8, data string) {
	size := uint64(len(data))
	cell := (*Cell)(b.extend(cellSize + padded(size)))
	*cell = Cell{Kind: kind, Type: elementType, Size: size}
	copy(cell.Data(), data)
}

func (b *Buffer) extend(size uintptr) unsafe.Pointer {
	if b.size+size > b.capacity {
		b.grow(size)
	}
	end := unsafe.Add(unsafe.Pointer(b.data), b.size)
	b.size += size
	return end
}

func (b *Buffer) grow(size uintptr) {
	capacity := max(b.size+size, 2*b.capacity, 1024)
	grown := Realloc(unsafe.Slice(b.data, b.capacity), int(capacity))
	if grown == nil {
		panic("out of memory for a value passed to JavaScript")
	}
	b.data, b.capacity = unsafe.SliceData(grown), capacity
}
