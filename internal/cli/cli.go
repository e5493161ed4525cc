// Package cli is the nodus command: it turns the process's arguments into one runtime that owns the process.
package cli

import (
	"fmt"
	"os"
	goruntime "runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/cores"
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/procstate"
	"github.com/nodus-runtime/nodus/internal/runtime"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/internal/version"
)

const invalidArgumentStatus = 9

const usage = `Usage: nodus [flags] [ script.js | -e code | - ] [arguments]

nodus %s runs programs written for Node.js %s. Without a script it reads standard
input, or starts the REPL on a terminal. NODE_OPTIONS holds more flags.

Flags:
%s`

// Main runs the command and exits the process. extend, which may be nil, sees the runtime before it runs.
func Main(extend func(*runtime.Runtime) error) {
	goruntime.LockOSThread()
	buildImageIfAsked()
	procstate.Own()
	v8.KeepFreedMemory()
	// The loop's thread holds one of Go's processors, and the pool needs another.
	if goruntime.GOMAXPROCS(0) < 2 {
		goruntime.GOMAXPROCS(2)
	}
	// Later, because it would cost the shortest runs a few percent.
	time.AfterFunc(12*time.Millisecond, cores.Overbook)
	parsed, err := parseCommandLine(os.Args[1:])
	if err != nil {
		fail(invalidArgumentStatus, err)
	}
	switch {
	case parsed.Bool("--version"):
		fmt.Println("v" + version.Node)
	case parsed.Bool("--help"):
		fmt.Printf(usage, version.Nodus, version.Node, options.Help())
	case parsed.Bool("--v8-options"):
		v8.Start([]string{"--help"})
	case parsed.Has("--run"):
		fail(1, runPackageScript(parsed.String("--run"), parsed.Args))
	default:
		procstate.Exit(runProgram(parsed, extend))
	}
	os.Exit(0)
}

func runProgram(parsed *options.Options, extend func(*runtime.Runtime) error) int {
	engineFlags, err := engineFlags(parsed)
	if err != nil {
		fail(invalidArgumentStatus, err)
	}
	if unknown := v8.Start(engineFlags); len(unknown) > 0 {
		fail(invalidArgumentStatus, fmt.Errorf("bad option: %s", unknown[0]))
	}
	processHost := host.Process()
	applyPermissions(processHost, parsed)
	config := runtime.Config{Host: processHost, Options: parsed}
	if !checksLeaks {
		config.OnExit = procstate.Exit
	}
	rt, err := runtime.New(config)
	if err == nil && extend != nil {
		err = extend(rt)
	}
	if err != nil {
		fail(1, err)
	}
	code := rt.Run("start")
	if rt.Env.Isolate.HeapExhausted() {
		fmt.Fprintln(os.Stderr, "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory")
		procstate.Die(syscall.SIGABRT)
	}
	if checksLeaks {
		rt.Close()
	}
	return code
}

func engineFlags(parsed *options.Options) ([]string, error) {
	// V8 starts with a quarter of this, which an embedder's many runtimes keep. The user's own flag overrides it.
	flags := append([]string{"--min-semi-space-size=4"}, parsed.V8...)
	const name = "--max-old-space-size-percentage"
	if !parsed.Has(name) {
		return flags, nil
	}
	share, err := strconv.ParseFloat(parsed.String(name), 64)
	if inRange := share > 0 && share <= 100; err != nil || !inRange {
		return nil, fmt.Errorf("%s must be greater than 0 and up to 100. Got: %s", name, parsed.String(name))
	}
	mebibytes := int(float64(procstate.UsableMemory()>>20) * share / 100)
	return append(flags, "--max-old-space-size="+strconv.Itoa(mebibytes)), nil
}

func fail(status int, err error) {
	fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[0], err)
	os.Exit(status)
}
