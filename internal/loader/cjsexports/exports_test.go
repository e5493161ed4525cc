package cjsexports

import (
	"strings"
	"testing"

	"github.com/nodus-runtime/nodus/internal/loader/lexer"
)

var cases = []struct{ name, source, names, reexports string }{
	{"members", `exports.a = 1; module.exports.b = 2; exports['c'] = 3; other.exports.d = 4; exports.e`, "a b 'c'", ""},
	{"a literal up to its first expression", `module.exports = { a, b: c, 'd': e, ...f, g: 1, h }`, "a b 'd'", ""},
	{"the last whole assignment", `module.exports = require('a'); module.exports = { ...require('b') }`, "", "'b'"},
	{"descriptors", `Object.defineProperty(exports, 'a', { value: 1 });
		Object.defineProperty(exports, 'b', { enumerable: true, get: function () { return m.b; } });
		Object.defineProperty(exports, 'c', { get() { return run(); } });`, "'a' 'b'", ""},
	{"TypeScript's export *", `tslib.__exportStar(require("a"), exports); __export(require("b"))`, "", `"a" "b"`},
	{"Babel's export *", `var _a = require("a");
		Object.keys(_a).forEach(function (key) {
			if (key === "default" || key === "__esModule") return;
			if (key in exports && exports[key] === _a[key]) return;
			Object.defineProperty(exports, key, { enumerable: true, get: function () { return _a[key]; } });
		});`, "", `"a"`},
	{"comments and strings", "// exports.a = 1\n/* exports.b = 1 */ 'exports.c = \\''; exports.d = 1", "d", ""},
	{"templates", "`exports.a = ${{ x: `}` } + (exports.b = 1)} exports.c = `; exports.d = 1", "b d", ""},
	{"regular expressions", "x = /['/]/; if (x) /`/.test(y); exports.a = 1", "a", ""},
	{"division", "x = a / 2; exports.a = (b) / c++ / 3; exports.b = 1", "a b", ""},
	{"a shebang", "#!/bin/'sh\nexports.a = 1", "a", ""},
}

func TestFind(t *testing.T) {
	for _, tt := range cases {
		found := Find(tt.source)
		if names, reexports := strings.Join(found.Names, " "), strings.Join(found.Reexports, " "); names != tt.names || reexports != tt.reexports {
			t.Errorf("%s: names %s and reexports %s, want %s and %s", tt.name, names, reexports, tt.names, tt.reexports)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, tt := range cases {
		f.Add(tt.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		found := Find(source)
		for _, name := range append(found.Names, found.Reexports...) {
			if !lexer.IsName(name) && !lexer.IsString(name) || !strings.Contains(source, name) {
				t.Errorf("%q is not one token of the source", name)
			}
			if lexer.IsString(name) && name[len(name)-1] != name[0] {
				t.Errorf("%q is not a whole string", name)
			}
		}
	})
}
