// Nodus runs Node.js programs.
package main

import (
	"runtime"

	"github.com/nodus-runtime/nodus"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

// JavaScript runs on the main thread, as in Node.
func init() { runtime.LockOSThread() }

func main() {
	procstate.ReapOrphans()
	nodus.Main()
}
