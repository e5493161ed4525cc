package loader

import (
	"strings"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/loader/cjsexports"
	"github.com/nodus-runtime/nodus/internal/loader/typescript"
	"github.com/nodus-runtime/nodus/internal/op"
)

//op:sync
func readText(h *host.Host, path string) (op.Text, error) { return h.ReadFile(path) }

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
