package runtime

import (
	"fmt"
	"io/fs"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/nodus-runtime/nodus/internal/binding"
	"github.com/nodus-runtime/nodus/internal/image"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/lib"
)

const realmID = "internal/bootstrap/realm"

// processImage is the image attached to the executable. An embedder has none, and makes one without code caches.
var processImage = sync.OnceValues(func() (image.Image, error) {
	if attached := image.Attached(); attached != nil {
		return attached, nil
	}
	return BuildImage(lib.Sources, false)
})

// BuildImage bootstraps the library in sources and returns it as an image.
func BuildImage(sources fs.FS, withCaches bool) (image.Image, error) {
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()

	modules, err := readModules(sources)
	if err != nil {
		return nil, err
	}
	sourceOnly := image.Encode(nil, modules, v8.Alloc)
	defer v8.Free(sourceOnly)
	snapshot, err := makeSnapshot(sourceOnly)
	if err != nil {
		return nil, err
	}
	defer v8.Free(snapshot)
	if withCaches {
		if err := addCodeCaches(modules, sourceOnly, snapshot); err != nil {
			return nil, err
		}
	}
	return image.Encode(snapshot, modules, v8.Alloc), nil
}

func readModules(sources fs.FS) (map[string]image.Module, error) {
	modules := map[string]image.Module{}
	return modules, fs.WalkDir(sources, ".", func(path string, _ fs.DirEntry, err error) error {
		id, isModule := strings.CutSuffix(path, ".js")
		if err != nil || !isModule {
			return err
		}
		source, err := fs.ReadFile(sources, path)
		// V8 reads the source where it lies, one byte per character.
		if at := slices.IndexFunc(source, func(c byte) bool { return c > unicode.MaxASCII }); at >= 0 {
			return fmt.Errorf("lib/%s:%d: the library must be ASCII", path, 1+strings.Count(string(source[:at]), "\n"))
		}
		modules[id] = image.Module{Source: source}
		return err
	})
}

// buildEnv returns an Env that can load the library and reach nothing else.
func buildEnv(sources image.Image, snapshot []byte) *op.Env {
	env := op.NewEnv(binding.All, v8.Options{Snapshot: snapshot, WakeFD: -1})
	env.Runtime = &Runtime{Env: env, image: sources}
	return env
}

func makeSnapshot(sources image.Image) ([]byte, error) {
	env := buildEnv(sources, nil)
	status, cell := env.Isolate.Bootstrap(string(sources.Module(realmID).Source))
	failure, err := op.Outcome[string](env, status, cell)
	if err == nil {
		failure, err = op.Invoke[string](env, "bootstrap")
	}
	if err != nil || failure != "" {
		env.Isolate.Close()
		return nil, fmt.Errorf("bootstrapping the library: %s (%v)", failure, err)
	}
	return env.Isolate.Snapshot(), nil
}

// A code cache fits only the snapshot that it was made under.
func addCodeCaches(modules map[string]image.Module, sources image.Image, snapshot []byte) error {
	env := buildEnv(sources, snapshot)
	defer env.Isolate.Close()
	for id, module := range modules {
		compiled, err := op.Invoke[struct {
			Cache   []byte
			Failure string
		}](env, "compileBuiltin", id)
		if err != nil || compiled.Failure != "" {
			return fmt.Errorf("compiling lib/%s.js: %s (%v)", id, compiled.Failure, err)
		}
		modules[id] = image.Module{Source: module.Source, Cache: compiled.Cache}
	}
	return nil
}
