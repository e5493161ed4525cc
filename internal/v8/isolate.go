package v8

// #include "shim.h"
import "C"

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// Status is how a call into JavaScript ended.
type Status int

// The statuses.
const (
	Returned   Status = C.NODUS_RETURNED
	Threw      Status = C.NODUS_THREW
	Terminated Status = C.NODUS_TERMINATED
)

// Limits are sizes in bytes. Zero leaves the default.
type Limits struct {
	// Heap covers both generations and ArrayBuffers.
	Heap                                             uint64
	OldGeneration, YoungGeneration, CodeRange, Stack uint64
}

// Options configure an isolate.
type Options struct {
	// Snapshot is the heap to start from, in C or mapped memory that outlives the isolate.
	// Without one, the isolate is for making a snapshot.
	Snapshot []byte
	Limits   Limits
	// PhysicalMemory is what V8 derives its default limits from.
	PhysicalMemory uint64
	// WakeFD is an eventfd that is written when Pump has work.
	WakeFD int
	// RunOp runs an op. It appends the result, if any, to Values. It must not panic.
	RunOp func(op uint32, args *Cell) (threw bool)
}

// Isolate is one JavaScript heap with its main context.
type Isolate struct {
	// Values holds an op's result and a call's arguments. Events holds the calls that Dispatch makes.
	Values, Events *Buffer

	shim     *C.nodus_isolate
	exchange *C.nodus_exchange
	owner    *owner
	pinner   runtime.Pinner
}

// owner is what the shim holds of an Isolate. It is pinned, and C never looks inside.
type owner struct {
	runOp func(op uint32, args *Cell) bool
}

// NewIsolate makes an isolate for the calling goroutine, which must be locked to its thread.
func NewIsolate(options Options) *Isolate {
	Start(nil)
	iso := &Isolate{owner: &owner{}}
	iso.pinner.Pin(iso.owner)
	iso.shim = C.nodus_isolate_new(&C.nodus_isolate_options{
		owner:         unsafe.Pointer(iso.owner),
		snapshot:      (*C.char)(unsafe.Pointer(unsafe.SliceData(options.Snapshot))),
		snapshot_size: C.size_t(len(options.Snapshot)),
		limits: C.nodus_limits{
			heap:             C.size_t(options.Limits.Heap),
			old_generation:   C.size_t(options.Limits.OldGeneration),
			young_generation: C.size_t(options.Limits.YoungGeneration),
			code_range:       C.size_t(options.Limits.CodeRange),
			stack:            C.size_t(options.Limits.Stack),
		},
		physical_memory: C.uint64_t(options.PhysicalMemory),
		wake_fd:         C.int(options.WakeFD),
	})
	iso.owner.runOp = options.RunOp
	iso.exchange = C.nodus_isolate_exchange(iso.shim)
	iso.Values = (*Buffer)(unsafe.Pointer(&iso.exchange.values))
	iso.Events = (*Buffer)(unsafe.Pointer(&iso.exchange.events))
	return iso
}

//export nodusRunOp
func nodusRunOp(self unsafe.Pointer, op C.uint32_t, cells unsafe.Pointer) C.int {
	if (*owner)(self).runOp(uint32(op), (*Cell)(cells)) {
		return 1
	}
	return 0
}

// Pointer returns the nodus_isolate, for other C++ that talks to V8.
func (iso *Isolate) Pointer() unsafe.Pointer { return unsafe.Pointer(iso.shim) }

// Close frees the isolate and every value in it.
func (iso *Isolate) Close() {
	C.nodus_isolate_free(iso.shim)
	iso.pinner.Unpin()
}

// Snapshot closes an isolate that was made without a snapshot, and returns its heap in memory from Alloc.
func (iso *Isolate) Snapshot() []byte {
	blob := C.nodus_snapshot(iso.shim)
	iso.pinner.Unpin()
	return unsafe.Slice((*byte)(unsafe.Pointer(blob.data)), blob.size)
}

// Bootstrap runs source as the body of function(native, hooks).
func (iso *Isolate) Bootstrap(source string) (Status, *Cell) {
	text := (*C.char)(unsafe.Pointer(unsafe.StringData(source)))
	return Status(C.nodus_bootstrap(iso.shim, text, C.size_t(len(source)))), (*Cell)(iso.exchange.result)
}

// Call pops a callee, a receiver and argc arguments, which start at offset in Values, and makes the call.
// The cell holds what it returned or threw, and is valid until JavaScript next runs.
func (iso *Isolate) Call(offset, argc int, mode Mode) (Status, *Cell) {
	status := C.nodus_call(iso.shim, C.size_t(offset), C.size_t(argc), C.int(mode))
	return Status(status), (*Cell)(iso.exchange.result)
}

// Dispatch runs the queued events in order, with ticks and microtasks after each.
func (iso *Isolate) Dispatch() Status { return Status(C.nodus_dispatch(iso.shim)) }

// Pump runs V8's own due tasks, and returns the milliseconds until the next or a negative number.
func (iso *Isolate) Pump() float64 { return float64(C.nodus_pump(iso.shim)) }

// HasBackgroundWork reports whether V8 is compiling WebAssembly that JavaScript waits for.
func (iso *Isolate) HasBackgroundWork() bool { return bool(C.nodus_has_background_work(iso.shim)) }

// Release frees a slot. A pin has generation 0.
func (iso *Isolate) Release(slot uint32, generation uint64) {
	C.nodus_release(iso.shim, C.uint32_t(slot), C.uint64_t(generation))
}

// Terminate stops JavaScript for good. Any goroutine may call it, until Close.
func (iso *Isolate) Terminate() { C.nodus_terminate(iso.shim) }

// HeapExhausted reports whether the isolate was terminated for passing its heap limit.
func (iso *Isolate) HeapExhausted() bool { return bool(C.nodus_heap_exhausted(iso.shim)) }

// Woken is set whenever V8 writes to the wake descriptor. Its reader clears it.
func (iso *Isolate) Woken() *atomic.Int32 { return (*atomic.Int32)(iso.exchange.woken) }

// PrintStack writes the stack to standard error as soon as JavaScript can be interrupted.
// Any goroutine may call it, until Close.
func (iso *Isolate) PrintStack() { C.nodus_print_stack(iso.shim) }
