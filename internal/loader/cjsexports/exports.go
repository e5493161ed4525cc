// Package cjsexports tells the names that a CommonJS module exports without running it, for import to bind.
// It recognises the same ways of exporting as Node, so that a namespace has the same keys.
package cjsexports

import (
	"slices"
	"strings"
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
	scanner
	Exports
	// required maps a top-level variable to the specifier that it was required from.
	required map[string]string
	// openers holds the token before each open bracket, or "${" for a template's.
	openers []string
}

// Find returns the exports of any source, valid or not.
func Find(source string) Exports {
	f := finder{scanner: scanner{source: source}, required: map[string]string{}}
	if strings.HasPrefix(source, "#!") {
		f.skipPast("\n")
	}
	previous, regExpNext := "", true
	for token := f.next(); token != ""; previous, token = token, f.next() {
		if isWord(token) && previous != "." {
			f.recognise(token)
		}
		regExpNext = f.follow(previous, token, regExpNext)
	}
	return f.Exports
}

// follow tracks brackets, and reports whether a slash after the token would open a regular expression.
func (f *finder) follow(previous, token string, regExpHere bool) bool {
	switch token {
	case "(", "{":
		f.openers = append(f.openers, previous)
	case ")", "}":
		return f.closeBracket(token)
	case "`":
		return f.template()
	case "/":
		if regExpHere {
			f.skipRegExp()
		}
		return !regExpHere
	case "+", "-":
		return previous != token
	case "]", ".":
		return false
	case "return", "typeof", "case", "do", "else", "in", "instanceof", "new", "delete", "void", "throw", "yield", "await":
		return previous != "."
	}
	return !isWord(token) && !isString(token)
}

func (f *finder) closeBracket(token string) (regExpNext bool) {
	if len(f.openers) == 0 {
		return true
	}
	opener := f.openers[len(f.openers)-1]
	f.openers = f.openers[:len(f.openers)-1]
	switch {
	case token == ")":
		return opener == "if" || opener == "while" || opener == "for"
	case opener == "${":
		return f.template()
	}
	return opener != "=" && opener != "(" && opener != ","
}

func (f *finder) template() (regExpNext bool) {
	if regExpNext = f.skipTemplate(); regExpNext {
		f.openers = append(f.openers, "${")
	}
	return regExpNext
}

// recognise looks ahead of a word without moving on.
func (f *finder) recognise(word string) {
	start, atTop := f.scanner, len(f.openers) == 0
	switch word {
	case "exports":
		f.assignedProperty()
	case "module":
		if f.take(".", "exports") && !f.assignedProperty() && f.take("=") {
			f.assignedWhole()
		}
	case "Object":
		if f.take(".", "defineProperty", "(") {
			f.definedProperty()
		} else if atTop && f.take(".", "keys", "(") {
			f.copiedKeys()
		}
	case "var", "let", "const":
		if atTop {
			f.declared()
		}
	}
	f.scanner = start
	// TypeScript's helpers, which may be members of tslib, are told by what follows the bracket.
	if word == "require" && len(f.openers) == 1 && (f.openers[0] == "__exportStar" || f.openers[0] == "__export") {
		f.reexport(f.argument())
		f.scanner = start
	}
}

func (f *finder) reexport(specifier string) {
	if specifier != "" {
		f.Reexports = append(f.Reexports, specifier)
	}
}

// argument reads ("text").
func (f *finder) argument() string {
	if !f.take("(") {
		return ""
	}
	if text := f.takeIf(isString); f.take(")") {
		return text
	}
	return ""
}

// member reads .name or ["name"].
func (f *finder) member() string {
	if f.take(".") {
		return f.takeIf(isName)
	}
	if f.take("[") {
		if name := f.takeIf(isString); f.take("]") {
			return name
		}
	}
	return ""
}

func (f *finder) takeExports() bool { return f.take("exports") || f.take("module", ".", "exports") }

// assignedProperty reports whether a member follows, and notes it if it is assigned.
func (f *finder) assignedProperty() bool {
	name := f.member()
	if name != "" && f.take("=") {
		f.Names = append(f.Names, name)
	}
	return name != ""
}

func (f *finder) assignedWhole() {
	f.Reexports = nil
	if f.take("require") {
		f.reexport(f.argument())
	} else if f.take("{") {
		for f.literalProperty() && f.take(",") {
		}
	}
}

// literalProperty reads one property of an object, if its value is no more than a name.
func (f *finder) literalProperty() bool {
	if f.take(".", ".", ".") {
		if f.take("require") {
			f.reexport(f.argument())
			return true
		}
		return f.takeIf(isName) != ""
	}
	key := f.next()
	if key == "get" && f.takeIf(isName) != "" || !isName(key) && !isString(key) {
		return false
	}
	if f.take(":") && f.takeIf(isName) == "" {
		return false
	}
	f.Names = append(f.Names, key)
	return true
}

func (f *finder) definedProperty() {
	if !f.takeExports() || !f.take(",") {
		return
	}
	name := f.takeIf(isString)
	if name == "" {
		return
	}
	if f.take(",", "{") && f.plainDescriptor() {
		f.Names = append(f.Names, name)
	} else {
		f.Unsafe = append(f.Unsafe, name)
	}
}

// plainDescriptor reports whether a descriptor has a value, or a getter that only returns a variable or its member.
func (f *finder) plainDescriptor() bool {
	f.take("enumerable", ":", "true", ",")
	if f.take("value", ":") {
		return true
	}
	if !f.take("get") {
		return false
	}
	if f.take(":", "function") {
		f.takeIf(isName)
	}
	if !f.take("(", ")", "{", "return") || f.takeIf(isName) == "" {
		return false
	}
	f.member()
	f.take(";")
	return f.take("}", "}", ")") || f.take("}", ",", "}", ")")
}

func (f *finder) declared() {
	name := f.takeIf(isName)
	if f.take("=", "require") || f.take("=", "_interopRequireWildcard", "(", "require") {
		f.required[name] = f.argument()
	}
}

// The longest loop that a transpiler writes for export * has about 100 tokens.
const maxCopyTokens = 128

// copiedKeys recognises Object.keys(required).forEach(function (key) { ... }) that copies each key to the exports.
func (f *finder) copiedKeys() {
	specifier := f.required[f.takeIf(isName)]
	if !f.take(")", ".", "forEach", "(", "function", "(") {
		return
	}
	key := f.takeIf(isName)
	for range maxCopyTokens {
		if f.take("exports", "[", key, "]", "=") && !f.take("=") || f.take("defineProperty", "(") && f.takeExports() && f.take(",", key) {
			f.reexport(specifier)
			return
		}
		if slices.Contains([]string{"}", ""}, f.next()) {
			return
		}
	}
}
