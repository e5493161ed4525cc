// Package cjsexports tells the names that a CommonJS module exports without running it, for import to bind.
// It recognises the same ways of exporting as Node, so that a namespace has the same keys.
package cjsexports

import (
	"slices"

	"github.com/nodus-runtime/nodus/internal/loader/lexer"
)

// Exports holds names and specifiers as the source spells them, with any quotes and escapes.
type Exports struct {
	Names []string
	// Unsafe names have a getter that may do anything, and are not exported.
	Unsafe []string
	// Reexports name the modules whose exports are also this one's.
	Reexports []string
}

type finder struct {
	lexer.Scanner
	Exports
	// required maps a top-level variable to the specifier that it was required from.
	required map[string]string
}

// Find returns the exports of any source, valid or not.
func Find(source string) Exports {
	f := finder{Scanner: lexer.NewScanner(source), required: map[string]string{}}
	for previous, token := range f.Walk {
		if lexer.IsWord(token) && previous != "." {
			f.recognise(token)
		}
	}
	return f.Exports
}

// recognise looks ahead of a word without moving on.
func (f *finder) recognise(word string) {
	start, atTop := f.Scanner, len(f.Openers) == 0
	switch word {
	case "exports":
		f.assignedProperty()
	case "module":
		if f.Take(".", "exports") && !f.assignedProperty() && f.Take("=") {
			f.assignedWhole()
		}
	case "Object":
		if f.Take(".", "defineProperty", "(") {
			f.definedProperty()
		} else if atTop && f.Take(".", "keys", "(") {
			f.copiedKeys()
		}
	case "var", "let", "const":
		if atTop {
			f.declared()
		}
	}
	f.Scanner = start
	// TypeScript's helpers, which may be members of tslib, are told by what follows the bracket.
	if word == "require" && len(f.Openers) == 1 && (f.Openers[0] == "__exportStar" || f.Openers[0] == "__export") {
		f.reexport(f.argument())
		f.Scanner = start
	}
}

func (f *finder) reexport(specifier string) {
	if specifier != "" {
		f.Reexports = append(f.Reexports, specifier)
	}
}

// argument reads ("text").
func (f *finder) argument() string {
	if !f.Take("(") {
		return ""
	}
	if text := f.TakeIf(lexer.IsString); f.Take(")") {
		return text
	}
	return ""
}

// member reads .name or ["name"].
func (f *finder) member() string {
	if f.Take(".") {
		return f.TakeIf(lexer.IsName)
	}
	if f.Take("[") {
		if name := f.TakeIf(lexer.IsString); f.Take("]") {
			return name
		}
	}
	return ""
}

func (f *finder) takeExports() bool { return f.Take("exports") || f.Take("module", ".", "exports") }

// assignedProperty reports whether a member follows, and notes it if it is assigned.
func (f *finder) assignedProperty() bool {
	name := f.member()
	if name != "" && f.Take("=") {
		f.Names = append(f.Names, name)
	}
	return name != ""
}

func (f *finder) assignedWhole() {
	f.Reexports = nil
	if f.Take("require") {
		f.reexport(f.argument())
	} else if f.Take("{") {
		for f.literalProperty() && f.Take(",") {
		}
	}
}

// literalProperty reads one property of an object, if its value is no more than a name.
func (f *finder) literalProperty() bool {
	if f.Take(".", ".", ".") {
		if f.Take("require") {
			f.reexport(f.argument())
			return true
		}
		return f.TakeIf(lexer.IsName) != ""
	}
	key := f.Next()
	if key == "get" && f.TakeIf(lexer.IsName) != "" || !lexer.IsName(key) && !lexer.IsString(key) {
		return false
	}
	if f.Take(":") && f.TakeIf(lexer.IsName) == "" {
		return false
	}
	f.Names = append(f.Names, key)
	return true
}

func (f *finder) definedProperty() {
	if !f.takeExports() || !f.Take(",") {
		return
	}
	name := f.TakeIf(lexer.IsString)
	if name == "" {
		return
	}
	if f.Take(",", "{") && f.plainDescriptor() {
		f.Names = append(f.Names, name)
	} else {
		f.Unsafe = append(f.Unsafe, name)
	}
}

// plainDescriptor reports whether a descriptor has a value, or a getter that only returns a variable or its member.
func (f *finder) plainDescriptor() bool {
	f.Take("enumerable", ":", "true", ",")
	if f.Take("value", ":") {
		return true
	}
	if !f.Take("get") {
		return false
	}
	if f.Take(":", "function") {
		f.TakeIf(lexer.IsName)
	}
	if !f.Take("(", ")", "{", "return") || f.TakeIf(lexer.IsName) == "" {
		return false
	}
	f.member()
	f.Take(";")
	return f.Take("}", "}", ")") || f.Take("}", ",", "}", ")")
}

func (f *finder) declared() {
	name := f.TakeIf(lexer.IsName)
	if f.Take("=", "require") || f.Take("=", "_interopRequireWildcard", "(", "require") {
		f.required[name] = f.argument()
	}
}

// The longest loop that a transpiler writes for export * has about 100 tokens.
const maxCopyTokens = 128

// copiedKeys recognises Object.keys(required).forEach(function (key) { ... }) that copies each key to the exports.
func (f *finder) copiedKeys() {
	specifier := f.required[f.TakeIf(lexer.IsName)]
	if !f.Take(")", ".", "forEach", "(", "function", "(") {
		return
	}
	key := f.TakeIf(lexer.IsName)
	for range maxCopyTokens {
		if f.Take("exports", "[", key, "]", "=") && !f.Take("=") || f.Take("defineProperty", "(") && f.takeExports() && f.Take(",", key) {
			f.reexport(specifier)
			return
		}
		if slices.Contains([]string{"}", ""}, f.Next()) {
			return
		}
	}
}
