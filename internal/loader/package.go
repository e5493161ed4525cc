package loader

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

// Package is what resolution needs of a package.json.
type Package struct {
	// Path is that of the package.json.
	Path       string
	Name, Main string
	// Type is "module", "commonjs" or "".
	Type string

	exports, imports subpaths
}

func (p *Package) dir() string { return path.Dir(p.Path) }

// Package returns the package in a folder, or nil.
func (r *Resolver) Package(dir string) (*Package, error) {
	return search{Resolver: r}.readPackage(dir)
}

// Scope returns the package that a file belongs to, or nil.
func (r *Resolver) Scope(file string) (*Package, error) { return search{Resolver: r}.scope(file) }

func (s search) scope(file string) (*Package, error) { return s.folderScope(path.Dir(file)) }

func (s search) folderScope(dir string) (pkg *Package, err error) {
	pkg, known := s.scopes[dir]
	if known || path.Base(dir) == "node_modules" || !path.IsAbs(dir) {
		return pkg, nil
	}
	if pkg, err = s.readPackage(dir); pkg == nil && err == nil && dir != "/" {
		pkg, err = s.folderScope(path.Dir(dir))
	}
	if err == nil {
		s.scopes[dir] = pkg
	}
	return pkg, err
}

func (s search) readPackage(dir string) (*Package, error) {
	if pkg := s.packages[dir]; pkg != nil {
		return pkg, nil
	}
	pkg := &Package{Path: path.Join(dir, "package.json")}
	data, err := s.files.ReadFile(pkg.Path)
	if err != nil {
		return nil, nil //nolint:nilerr // a manifest that cannot be read counts as absent
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if !isJSON(text) || !pkg.parse(gjson.Parse(text)) {
		return nil, s.unreadable(pkg, text)
	}
	s.packages[dir] = pkg
	return pkg, nil
}

// gjson is the quicker, but recurses without the bound that encoding/json has.
func isJSON(text string) bool {
	const mayNestDeeply = 64 << 10
	if len(text) > mayNestDeeply {
		return json.Valid([]byte(text))
	}
	return gjson.Valid(text)
}

func (p *Package) parse(root gjson.Result) (valid bool) {
	valid = root.IsObject()
	for key, value := range root.ForEach {
		switch key.Str {
		case "name":
			p.Name, valid = value.Str, valid && value.Type == gjson.String
		case "main":
			p.Main = value.Str
		case "type":
			valid = valid && value.Type == gjson.String
			if value.Str == "module" || value.Str == "commonjs" {
				p.Type = value.Str
			}
		case "exports":
			p.exports.value = value
		case "imports":
			p.imports.value = value
		}
	}
	return valid
}

func (s search) unreadable(pkg *Package, text string) *Error {
	importing := ""
	if s.Parent != "" {
		importing = fmt.Sprintf(` while importing "%s" from %s`, s.Specifier, s.Parent)
	}
	failure := fail("ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s%s.", pkg.Path, importing)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(any))); ok {
		before := text[:syntax.Offset]
		line, column := 1+strings.Count(before, "\n"), len(before)-1-strings.LastIndexByte(before, '\n')
		return failure.with("reason", fmt.Sprintf("%v at line %d, column %d", syntax, line, column))
	}
	return failure
}
