// Package loader has the ops that find, read, transform and cache a program's modules.
package loader

import (
	"errors"
	"path"
	"strings"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/loader"
	"github.com/nodus-runtime/nodus/internal/op"
)

var resolvers = op.NewLocal(func(env *op.Env) *loader.Resolver {
	resolver := loader.NewResolver(env.Host)
	resolver.IsBuiltin = func(name string) bool {
		is, _ := op.Invoke[bool](env, "isBuiltin", name)
		return is
	}
	resolver.Warn = func(code, message string) { _, _ = op.Invoke[any](env, "warnResolution", code, message) }
	return resolver
})

// thrown has the library make the error of a failed resolution.
func thrown(env *op.Env, err error) error {
	if failure, ok := errors.AsType[*loader.Error](err); ok {
		_, err = op.Invoke[any](env, "failResolution", failure.Code, failure.Message, failure.Properties)
	}
	return err
}

// split reads a list that JavaScript joined with NUL, which crosses faster than an array.
func split(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, "\x00")
}

func absolute(h *host.Host, name string) string {
	if path.IsAbs(name) {
		return name
	}
	cwd, _ := h.Cwd()
	return path.Join(cwd, name)
}

// resolveRequire returns a file's path, a builtin's URL, or "".
//
//op:sync
func resolveRequire(env *op.Env, specifier, parent, folders, extensions, conditions string, keepLinks bool) (string, error) {
	request := loader.Request{Specifier: specifier, Parent: parent, Conditions: split(conditions), KeepLinks: keepLinks}
	searched := split(folders)
	for i, folder := range searched {
		searched[i] = absolute(env.Host, folder)
	}
	found, err := resolvers.Of(env).Require(request, searched, split(extensions))
	if found.Builtin != "" {
		return found.URL(), nil
	}
	return found.Path, thrown(env, err)
}

// resolveImport returns a URL.
//
//op:sync
func resolveImport(env *op.Env, specifier, parent, conditions string, keepLinks bool) (string, error) {
	request := loader.Request{Specifier: specifier, Parent: parent, Conditions: split(conditions), KeepLinks: keepLinks}
	found, err := resolvers.Of(env).Import(request)
	return found.URL(), thrown(env, err)
}

//op:sync
func fileURL(name string) string { return loader.Location{Path: name}.URL() }

// kindOf returns 0 for nothing, 1 for a file and 2 for a folder.
//
//op:sync
func kindOf(env *op.Env, name string) int {
	kind, _ := resolvers.Of(env).Stat(absolute(env.Host, name))
	return int(kind)
}

// scopeType returns the "type" of the package that a file belongs to, or "".
//
//op:sync
func scopeType(env *op.Env, file string) (string, error) {
	pkg, err := resolvers.Of(env).Scope(file)
	if pkg == nil {
		return "", thrown(env, err)
	}
	return pkg.Type, nil
}

//op:sync
func scopeOf(env *op.Env, file string) (*loader.Package, error) {
	pkg, err := resolvers.Of(env).Scope(file)
	return pkg, thrown(env, err)
}

//op:sync
func packageIn(env *op.Env, dir string) (*loader.Package, error) {
	pkg, err := resolvers.Of(env).Package(absolute(env.Host, dir))
	return pkg, thrown(env, err)
}

//op:sync
func packageFolder(env *op.Env, specifier, parent string) string {
	return resolvers.Of(env).PackageFolder(specifier, parent)
}
