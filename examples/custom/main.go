// Custom is the nodus command with one more builtin module, "go:html".
package main

import (
	"html"

	"github.com/nodus-runtime/nodus"
)

func main() {
	nodus.Main(nodus.Module("go:html", map[string]any{"escape": html.EscapeString}))
}
