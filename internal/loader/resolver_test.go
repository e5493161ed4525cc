package loader

import (
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"
)

type memoryFiles fstest.MapFS

func (m memoryFiles) ReadFile(path string) ([]byte, error) { return fstest.MapFS(m).ReadFile(path[1:]) }
func (m memoryFiles) Readlink(path string) (string, error) { return fstest.MapFS(m).ReadLink(path[1:]) }
func (memoryFiles) Hides(path string) bool                 { return strings.Contains(path, "hidden") }

func (m memoryFiles) FileType(path string) (fs.FileMode, bool) {
	info, err := fstest.MapFS(m).Lstat(path[1:])
	if err != nil {
		return 0, false
	}
	return info.Mode().Type(), true
}

func sampleResolver() *Resolver {
	files := memoryFiles{
		"app/link": {Mode: fs.ModeSymlink, Data: []byte("lib")},
		"app/loop": {Mode: fs.ModeSymlink, Data: []byte("loop")},
	}
	for name, text := range map[string]string{
		"app/package.json": `{"name":"app","exports":"./lib/a.js","imports":{"#a":"./lib/a.js","#dep":"plain"}}`,
		"app/lib/a.js":     "", "app/lib/a b.js": "", "app/hidden.js": "",
		"node_modules/plain/package.json":  "\ufeff" + `{"main":"main"}`,
		"node_modules/plain/main.js":       "",
		"node_modules/broken/package.json": `{"main":`,
		"node_modules/@s/p/package.json": `{"exports":{".":{"import":"./i.js","require":"./r.js"},
			"./x/*":"./lib/*.js","./x/private/*":null,"./out":"../out.js"}}`,
		"node_modules/@s/p/i.js": "", "node_modules/@s/p/r.js": "", "node_modules/@s/p/lib/y.js": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return NewResolver(files)
}

func outcome(found Location, err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	return found.Path + found.Suffix
}

func resolveBoth(r *Resolver, specifier string) (required, imported string) {
	folders := []string{"/app/node_modules", "/node_modules"}
	if isRelative(specifier) {
		folders = []string{"/app"}
	}
	request := Request{Specifier: specifier, Parent: "/app/main.js", Conditions: []string{"require"}}
	required = outcome(r.Require(request, folders, []string{".js"}))
	request.Conditions = []string{"import"}
	return required, outcome(r.Import(request))
}

func TestResolve(t *testing.T) {
	const same = "="
	for _, tt := range []struct{ name, specifier, required, imported string }{
		{"only require adds an extension", "./lib/a", "/app/lib/a.js", "ERR_MODULE_NOT_FOUND"},
		{"only import reads a URL", "./lib/a%20b.js?q", "", "/app/lib/a b.js?q"},
		{"a folder cannot be imported", "./lib", "", "ERR_UNSUPPORTED_DIR_IMPORT"},
		{"links are followed", "./link/a.js", "/app/lib/a.js", same},
		{"a loop of links is absent", "./loop", "", "ERR_MODULE_NOT_FOUND"},
		{"a hidden file is absent", "./hidden.js", "", "ERR_MODULE_NOT_FOUND"},
		{"main gets an extension", "plain", "/node_modules/plain/main.js", same},
		{"conditions", "@s/p", "/node_modules/@s/p/r.js", "/node_modules/@s/p/i.js"},
		{"a pattern", "@s/p/x/y", "/node_modules/@s/p/lib/y.js", same},
		{"the longer pattern wins", "@s/p/x/private/y", "ERR_PACKAGE_PATH_NOT_EXPORTED", same},
		{"a target stays in its package", "@s/p/out", "ERR_INVALID_PACKAGE_TARGET", same},
		{"a match stays in its package", "@s/p/x/../../y", "ERR_INVALID_MODULE_SPECIFIER", same},
		{"a package's own name", "app", "/app/lib/a.js", same},
		{"imports", "#a", "/app/lib/a.js", same},
		{"imports of a package", "#dep", "/node_modules/plain/main.js", same},
		{"an unlisted import", "#b", "ERR_PACKAGE_IMPORT_NOT_DEFINED", same},
		{"a broken package.json", "broken", "ERR_INVALID_PACKAGE_CONFIG", same},
	} {
		if tt.imported == same {
			tt.imported = tt.required
		}
		if required, imported := resolveBoth(sampleResolver(), tt.specifier); required != tt.required || imported != tt.imported {
			t.Errorf("%s: require gives %q and import %q, want %q and %q", tt.name, required, imported, tt.required, tt.imported)
		}
	}
}

func TestADeeplyNestedPackageIsRefused(t *testing.T) {
	r := NewResolver(memoryFiles{"p/package.json": {Data: []byte(`{"a":` + strings.Repeat("[", 20_000_000))}})
	if _, err := r.Package("/p"); !hasCode(err, "ERR_INVALID_PACKAGE_CONFIG") {
		t.Errorf("Package() = %v, want ERR_INVALID_PACKAGE_CONFIG", err)
	}
}

func FuzzExportsStayInTheirPackage(f *testing.F) {
	for _, seed := range []string{"y", "../../plain/main", "%2e%2e/i", `..\i`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, match string) {
		required, imported := resolveBoth(sampleResolver(), "@s/p/x/"+match)
		for _, found := range []string{required, imported} {
			if strings.HasPrefix(found, "/") && !strings.HasPrefix(found, "/node_modules/@s/p/lib/") {
				t.Errorf("%q leads to %s", match, found)
			}
		}
	})
}

func FuzzPackageIsReadAsJSON(f *testing.F) {
	for _, seed := range []string{
		`{"name":"p","main":"a","type":"module"}`, `{"type":"module","type":"x","main":"a","main":1}`, `{"n\u0061me":"\u00e9"}`,
		`{"exports":{".":[{"import":null},"./a.js"],"./*":{"0":"./*"}},"imports":{"#a":"p"}}`, "\ufeff{}\r\n", `[]`, `{"a":`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := NewResolver(memoryFiles{"node_modules/p/package.json": {Data: []byte(text)}, "node_modules/p/a.js": {}})
		resolveBoth(r, "p")
		resolveBoth(r, "p/a")
		pkg, err := r.Package("/node_modules/p")
		var fields map[string]json.RawMessage
		isObject := json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &fields) == nil && fields != nil
		if err != nil || !utf8.ValidString(text) || strings.Contains(strings.ToLower(text), `\ud`) {
			return
		}
		var main string
		_ = json.Unmarshal(fields["main"], &main)
		if !isObject || pkg.Main != main {
			t.Errorf("%q gives %+v, want an object whose main is %q", text, pkg, main)
		}
	})
}
