// Package cli is the nodus command: it turns the process's arguments into one runtime that owns the process.
package cli

import (
	"fmt"
	"os"
	goruntime "runtime"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/runtime"
	"github.com/nodus-runtime/nodus/internal/v8"
)

const invalidArgumentStatus = 9

// Main runs the command and exits the process.
func Main() {
	goruntime.LockOSThread()
	buildImageIfAsked()
	parsed, err := options.Parse(os.Args[1:])
	if err != nil {
		fail(invalidArgumentStatus, err)
	}
	if unknown := v8.Start(parsed.V8); len(unknown) > 0 {
		fail(invalidArgumentStatus, fmt.Errorf("bad option: %s", unknown[0]))
	}
	rt, err := runtime.New(runtime.Config{Host: host.Process(), Options: parsed, OnExit: os.Exit})
	if err != nil {
		fail(1, err)
	}
	code := rt.Run()
	if rt.Env.Isolate.HeapExhausted() {
		fmt.Fprintln(os.Stderr, "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory")
	}
	os.Exit(code)
}

func fail(status int, err error) {
	fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[0], err)
	os.Exit(status)
}
