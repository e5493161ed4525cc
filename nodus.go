// Package nodus embeds a Node.js-compatible runtime in a Go program.
//
//	rt, err := nodus.New(nodus.Options{Stdout: os.Stdout})
//	if err != nil {
//		return err
//	}
//	defer rt.Close()
//	if err := rt.SetGlobal("shout", strings.ToUpper); err != nil {
//		return err
//	}
//	_, err = rt.Eval(ctx, `console.log(shout("hello"))`)
//
// Each runtime has a thread of its own, on which its event loop runs until it is closed, and on which
// it calls Go functions. Methods may be called from any goroutine, and from inside such a function.
package nodus

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/runtime"
	"github.com/nodus-runtime/nodus/internal/v8"
)

// Where FS is seen when Options has no Dir.
const defaultMount = "/app"

// Options configure a runtime. The zero Options reach nothing outside it.
type Options struct {
	// Stdin, Stdout and Stderr are the standard streams. Nil stands for the null device.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Dir is the working folder, from which modules are found. The default is the process's, or /app with an FS.
	Dir string
	// FS holds read-only files that are seen at Dir in place of the disk. They need no grant.
	FS fs.FS
	// Args follow the executable's path in process.argv.
	Args []string
	// Env is all of process.env, as "name=value".
	Env []string
	// Grants say what else the runtime may reach.
	Grants Grants
	// MaxHeapBytes limits the heap and ArrayBuffers together; passing it ends the runtime with ErrHeapLimit.
	// Zero derives a limit for the heap from the machine's memory.
	MaxHeapBytes uint64
	// Extensions run in order before New returns.
	Extensions []Extension
}

// Anything, in one of the lists of Grants, grants all of that kind.
const Anything = host.Anything

// Grants list what a runtime may reach. What is refused throws an error with the code ERR_ACCESS_DENIED.
type Grants struct {
	// Read and Write are files and folders, each with all that is under it. Links and ".." do not lead out.
	Read, Write []string
	// Net is where it may connect and listen: "host", "host:port", ":port", or the path of a Unix socket.
	Net []string
	// Programs are those that it may start, each by the name or the path that it starts it by.
	// A child process is bound by no grants.
	Programs []string
	// Addons are the files and folders that native addons may be loaded from. An addon is bound by no grants.
	Addons []string
	// Workers lets it start worker threads, which have the same grants.
	Workers bool
	// Signals lets it send and catch signals.
	Signals bool
}

func (g Grants) forHost() host.Grants {
	grants := host.Grants{
		host.FileRead: g.Read, host.FileWrite: g.Write, host.Net: g.Net, host.ChildProcess: g.Programs, host.Addon: g.Addons,
	}
	if g.Workers {
		grants[host.Worker] = []string{Anything}
	}
	if g.Signals {
		grants[host.Signals] = []string{Anything}
	}
	return grants
}

// New starts a runtime. Close frees it.
func New(opts Options) (*Runtime, error) {
	if opts.FS != nil {
		opts.Dir = cmp.Or(opts.Dir, defaultMount)
	}
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	if opts.FS == nil {
		if _, err := os.Stat(dir); err != nil {
			return nil, err
		}
	}
	rt, err := start(runtime.Config{
		Host: host.New(host.Config{
			Dir: dir, FS: opts.FS, Env: opts.Env, Grants: opts.Grants.forHost(),
			Stdin: opts.Stdin, Stdout: opts.Stdout, Stderr: opts.Stderr,
		}),
		Options: &options.Options{Args: opts.Args},
		Limits:  v8.Limits{Heap: opts.MaxHeapBytes},
	})
	if err != nil {
		return nil, err
	}
	if err := rt.extend(opts.Extensions); err != nil {
		_ = rt.Close()
		return nil, err
	}
	return rt, nil
}

// Eval runs a script, which has require in scope, and returns the value of its last statement.
// When that is a promise, Eval waits for it to settle, except inside a callback, where it returns the promise.
//
// If ctx ends while the script runs or is awaited, the runtime is ended with it: running code and
// pending work stop, and Eval returns the context's error.
func (rt *Runtime) Eval(ctx context.Context, source string) (Value, error) {
	return rt.await(ctx, "evaluate", source)
}

// Import loads a module as import() would from the working folder, and returns its namespace.
// The exports of a CommonJS module are its "default". It waits as Eval does.
func (rt *Runtime) Import(ctx context.Context, specifier string) (Value, error) {
	return rt.await(ctx, "import", specifier)
}

// ValueOf converts a Go value to JavaScript.
func (rt *Runtime) ValueOf(value any) (Value, error) { return rt.ask("identity", value) }

// Global returns the global variable with that name.
func (rt *Runtime) Global(name string) (Value, error) { return rt.ask("getGlobal", name) }

// SetGlobal makes a Go value, function or template a global variable.
func (rt *Runtime) SetGlobal(name string, value any) error {
	_, err := rt.ask("setGlobal", name, value)
	return err
}

// RegisterModule makes require(name) and import(name) give exports, ahead of any package with that name.
func (rt *Runtime) RegisterModule(name string, exports any) error {
	_, err := rt.ask("registerModule", name, exports)
	return err
}
