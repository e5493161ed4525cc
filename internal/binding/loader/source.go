package loader

import (
	"strings"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/loader/cjsexports"
	"github.com/nodus-runtime/nodus/internal/loader/codecache"
	"github.com/nodus-runtime/nodus/internal/loader/typescript"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
)

//op:sync
func readText(h *host.Host, path string) (op.Text, error) { return h.ReadFile(path) }

// readModule reads source into memory that V8 can keep as the string. It notes the hash for findCode.
//
//op:sync
func readModule(env *op.Env, path string) (op.Owned, error) {
	data, err := env.Host.ReadFileInto(path, v8.Realloc)
	if err != nil {
		v8.Free(data)
		return nil, err
	}
	*lastReads.Of(env) = codecache.SourceOf(data)
	return data, nil
}

var lastReads = op.NewLocal(func(*op.Env) *codecache.Source { return &codecache.Source{} })

//op:sync
func readBytes(h *host.Host, path string) ([]byte, error) { return h.ReadFile(path) }

// commonJSExports returns the names, unsafe names and re-exported specifiers of a module, each list joined with NUL.
//
//op:sync
func commonJSExports(source string) []string {
	found := cjsexports.Find(source)
	return []string{strings.Join(found.Names, "\x00"), strings.Join(found.Unsafe, "\x00"), strings.Join(found.Reexports, "\x00")}
}

//op:sync
func transformTypeScript(source string, withSourceMap bool) typescript.Result {
	return typescript.Transform(source, withSourceMap)
}
