// Package napi lets a runtime load native addons. Its C++ implements Node-API, and the few node:: and uv_*
// functions that addons on V8's own API need. Value calls go straight to V8; Go lends the loop and its pool.
package napi

/*
#cgo pkg-config: nodus-v8
#cgo CXXFLAGS: -std=c++20 -fno-rtti -fno-exceptions -fno-plt -g0 -Wall -Wextra -I${SRCDIR}/../v8
#cgo LDFLAGS: -rdynamic -ldl
#include <node_version.h>
#include <stdlib.h>
#include "addons.h"
*/
import "C"

import (
	"fmt"
	"runtime/cgo"
	"unsafe"

	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/internal/version"
	"github.com/nodus-runtime/nodus/loop"
)

// abiVersion numbers the V8 that an addon on V8's own API must be built for.
const abiVersion = C.NODE_MODULE_VERSION

// Addons is the addons of one runtime.
type Addons struct {
	isolate *v8.Isolate
	loop    *loop.Loop
	// alive stands in the loop for all their referenced handles.
	alive  *loop.Async
	handle cgo.Handle
}

// Attach readies a runtime for addons.
func Attach(isolate *v8.Isolate, l *loop.Loop) *Addons {
	a := &Addons{isolate: isolate, loop: l, alive: l.NewAsync(func() {})}
	a.alive.Unref()
	a.handle = cgo.NewHandle(a)
	var major, minor, patch C.int
	_, _ = fmt.Sscanf(version.Node, "%d.%d.%d", &major, &minor, &patch)
	C.nodus_addons_attach(isolate.Pointer(), C.uintptr_t(a.handle), major, minor, patch)
	return a
}

// Close runs the addons' cleanup hooks and finalizers, once. The pool must be idle.
func (a *Addons) Close() {
	if a.handle != 0 {
		C.nodus_addons_close(a.isolate.Pointer())
		a.handle.Delete()
		a.handle = 0
	}
}

//export nodusAddonsKeepAlive
func nodusAddonsKeepAlive(handle C.uintptr_t, alive C.bool) {
	if a := cgo.Handle(handle).Value().(*Addons); alive {
		a.alive.Ref()
	} else {
		a.alive.Unref()
	}
}

//export nodusAddonsQueueJob
func nodusAddonsQueueJob(handle C.uintptr_t, job unsafe.Pointer) {
	cgo.Handle(handle).Value().(*Addons).loop.Work(func() { C.nodus_job_run(job) }, func() { C.nodus_job_finish(job) })
}

func demangle(symbol string) string {
	mangled := C.CString(symbol)
	defer C.free(unsafe.Pointer(mangled))
	readable := C.nodus_demangle(mangled)
	if readable == nil {
		return symbol
	}
	defer C.free(unsafe.Pointer(readable))
	return C.GoString(readable)
}
