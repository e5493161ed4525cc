// Package v8 runs JavaScript on V8, through a C++ shim behind one C header.
// Values cross as flat runs of cells; package op gives them Go types.
//
// An Isolate belongs to the OS thread that made it; others may call only Terminate.
package v8

/*
#cgo pkg-config: nodus-v8
#cgo CXXFLAGS: -std=c++20 -fno-rtti -fno-exceptions -fno-plt -g0 -Wall -Wextra
#include <stdlib.h>
#include "shim.h"
*/
import "C"

import (
	"sync"
	"unsafe"

	"github.com/nodus-runtime/nodus/internal/cores"
)

// V8 starts once per process and cannot start again.
var started sync.Once

// Start starts V8 with the given flags and returns those that V8 does not know.
// Only the first call has an effect; making an isolate implies one without flags.
func Start(flags []string) (unknown []string) {
	started.Do(func() {
		// V8 keeps pointers into string flags, so these are never freed.
		argv := make([]*C.char, 0, len(flags)+1)
		for _, arg := range append([]string{"nodus"}, flags...) {
			argv = append(argv, C.CString(arg))
		}
		argc := C.int(len(argv))
		// Unlike V8's own count of processors, Go's follows the control group's quota.
		C.nodus_init(&argc, unsafe.SliceData(argv), C.int(max(cores.Usable()-1, 1)))
		for _, arg := range argv[1:argc] {
			unknown = append(unknown, C.GoString(arg))
		}
	})
	return unknown
}

// Alloc returns size uninitialised bytes from C's heap, which V8 can take over without a copy.
// It returns nil when there is no memory.
func Alloc(size int) []byte { return Realloc(nil, size) }

// Realloc resizes memory from Alloc. When it returns nil, memory is still valid.
func Realloc(memory []byte, size int) []byte {
	grown := C.realloc(unsafe.Pointer(unsafe.SliceData(memory)), C.size_t(max(size, 1)))
	if grown == nil {
		return nil
	}
	return unsafe.Slice((*byte)(grown), max(size, 1))[:size]
}

// Shrink gives back the end of memory from Alloc.
func Shrink(memory []byte, size int) []byte {
	if shrunk := Realloc(memory, size); shrunk != nil {
		return shrunk
	}
	return memory[:size]
}

// Free frees memory from Alloc.
func Free(memory []byte) { C.free(unsafe.Pointer(unsafe.SliceData(memory))) }
