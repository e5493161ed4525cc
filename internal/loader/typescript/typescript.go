// Package typescript turns TypeScript into JavaScript, and leaves its imports and exports as they are.
package typescript

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"
)

// Result is the JavaScript, or the first thing wrong with the source.
type Result struct {
	Code, SourceMap string
	Failure         *Failure
}

// Failure is a syntax error. Lines count from one, and columns from zero in UTF-16 units.
type Failure struct {
	Message, LineText       string
	Line, Column, EndColumn int
}

// Transform gives the same code with or without a source map, so the map can wait until it is needed.
func Transform(source string, withSourceMap bool) Result {
	if nestsTooDeeply(source) {
		return Result{Failure: &Failure{Message: "The code is nested too deeply", Line: 1}}
	}
	options := api.TransformOptions{
		Loader:         api.LoaderTS,
		Charset:        api.CharsetUTF8,
		Platform:       api.PlatformNeutral,
		SourcesContent: api.SourcesContentExclude,
		TsconfigRaw:    `{"compilerOptions":{"verbatimModuleSyntax":true}}`,
		// V8 has no decorators yet.
		Supported: map[string]bool{"decorators": false},
	}
	// An import of types makes esbuild erase a top-level this, even in CommonJS. A name of its length stands in for it.
	standIn := "this"
	if !strings.Contains(source, "th\u0131s") {
		standIn = "th\u0131s"
		options.Define = map[string]string{"this": standIn}
	}
	if withSourceMap {
		options.Sourcemap = api.SourceMapExternal
	}
	result := api.Transform(source, options)
	if len(result.Errors) > 0 {
		return Result{Failure: describe(result.Errors[0])}
	}
	if renamesFunction(source, string(result.Code)) {
		options.KeepNames = true
		result = api.Transform(source, options)
	}
	return Result{Code: strings.ReplaceAll(string(result.Code), standIn, "this"), SourceMap: string(result.Map)}
}

var numbered = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:function\*?|class) ([\pL\w$]+\d)\b|([\pL\w$]+\d) = (?:async|function|class|\(.*=>)`)
})

// renamesFunction reports whether esbuild may have numbered a function or class that shadows another name.
// Keeping names always would put a helper's name into the text of functions, which programs send elsewhere to run.
func renamesFunction(source, code string) bool {
	for line := range strings.Lines(code) {
		if !strings.ContainsAny(line, "23456789") {
			continue
		}
		for _, match := range numbered().FindAllStringSubmatch(line, -1) {
			if !strings.Contains(source, match[1]+match[2]) {
				return true
			}
		}
	}
	return false
}

func describe(message api.Message) *Failure {
	failure := &Failure{Message: message.Text}
	if place := message.Location; place != nil {
		column := func(bytes int) int {
			return len(utf16.Encode([]rune(place.LineText[:min(bytes, len(place.LineText))])))
		}
		failure.LineText, failure.Line = place.LineText, place.Line
		failure.Column, failure.EndColumn = column(place.Column), column(place.Column+place.Length)
	}
	return failure
}
