package nodus

import (
	"github.com/nodus-runtime/nodus/internal/cli"
	"github.com/nodus-runtime/nodus/internal/runtime"
)

// Extension adds something to a runtime before its program runs.
type Extension func(*Runtime) error

// Module returns an extension that calls RegisterModule.
func Module(name string, exports any) Extension {
	return func(rt *Runtime) error { return rt.RegisterModule(name, exports) }
}

// Global returns an extension that calls SetGlobal.
func Global(name string, value any) Extension {
	return func(rt *Runtime) error { return rt.SetGlobal(name, value) }
}

func (rt *Runtime) extend(extensions []Extension) error {
	for _, extension := range extensions {
		if err := extension(rt); err != nil {
			return err
		}
	}
	return nil
}

// Main runs the nodus command with the process's arguments and everything granted, and exits.
// The extensions are added to its main thread.
func Main(extensions ...Extension) {
	cli.Main(func(core *runtime.Runtime) error {
		if len(extensions) == 0 {
			return nil
		}
		return attach(core).extend(extensions)
	})
}
