package loader

import (
	"fmt"
	"path"
	"strings"
)

var mainExtensions = []string{".js", ".json", ".node"}

// Import resolves as import does. The specifier is bare, or a URL relative to the parent, without scheme or host.
func (r *Resolver) Import(request Request) (found Location, err error) {
	s := search{r, request}
	switch {
	case isRelative(s.Specifier) || path.IsAbs(s.Specifier):
		found, err = s.join(path.Dir(s.Parent), s.Specifier)
	case strings.HasPrefix(s.Specifier, "#"):
		found, err = s.imported()
	default:
		found, err = s.importPackage(s.Specifier, s.Parent)
	}
	if err != nil || found.Builtin != "" {
		return found, err
	}
	if file := s.file(found.Path); file != "" {
		found.Path = file
		return found, nil
	}
	failure := fail("ERR_MODULE_NOT_FOUND", "Cannot find module '%s'%s", found.Path, s.importedFrom())
	if kind, _ := s.Stat(found.Path); kind == Folder || strings.HasSuffix(found.Path, "/") {
		failure = fail("ERR_UNSUPPORTED_DIR_IMPORT", "Directory import '%s' is not supported resolving ES modules%s", found.Path, s.importedFrom())
	}
	return found, failure.with("url", found.URL())
}

func (s search) importPackage(specifier, parent string) (Location, error) {
	if parent != s.Parent && s.IsBuiltin(specifier) {
		return Location{Builtin: specifier}, nil
	}
	s.Parent = parent
	name, subpath := splitPackageName(specifier)
	if name == "" && specifier != "" {
		return Location{}, s.invalidSpecifier(specifier, "is not a valid package name")
	}
	pkg, err := s.scope(parent)
	if err != nil {
		return Location{}, err
	}
	if pkg != nil && pkg.Name == name && pkg.exports.defined() {
		return s.exported(pkg, subpath)
	}
	dir := s.PackageFolder(name, parent)
	if dir == "" {
		return Location{}, fail("ERR_MODULE_NOT_FOUND", "Cannot find package '%s'%s", name, s.importedFrom())
	}
	switch pkg, err = s.readPackage(dir); {
	case err != nil:
		return Location{}, err
	case pkg != nil && pkg.exports.defined():
		return s.exported(pkg, subpath)
	case subpath != ".":
		return s.join(dir, subpath)
	case pkg == nil:
		pkg = &Package{Path: dir + "/package.json"}
	}
	return s.importMain(pkg)
}

// PackageFolder returns the nearest node_modules folder of the package that a bare specifier names, or "".
func (r *Resolver) PackageFolder(specifier, parent string) string {
	name, _ := splitPackageName(specifier)
	for dir := parent; name != "" && path.IsAbs(dir); {
		dir = path.Dir(dir)
		candidate := path.Join(dir, "node_modules", name)
		if kind, _ := r.Stat(candidate); kind == Folder {
			return candidate
		}
		if dir == "/" {
			break
		}
	}
	return ""
}

// importMain resolves a package without "exports".
func (s search) importMain(pkg *Package) (Location, error) {
	s.KeepLinks = true
	index := pkg.dir() + "/index"
	main, file := Location{Path: index + ".js"}, ""
	if pkg.Main != "" {
		var err error
		if main, err = s.join(pkg.dir(), pkg.Main); err != nil {
			return main, err
		}
		file = s.mainFile(main.Path, mainExtensions)
	}
	if file == "" {
		file = s.firstFile(index, mainExtensions)
	}
	if file == "" {
		return Location{}, fail("ERR_MODULE_NOT_FOUND", "Cannot find package '%s'%s", main.Path, s.importedFrom())
	}
	if pkg.Type == "module" && path.Ext(file) == ".js" && (pkg.Main == "" || file != path.Clean(main.Path)) {
		s.warnGuessedMain(pkg, strings.TrimPrefix(file, pkg.dir()+"/"))
	}
	return Location{Path: file}, nil
}

func (s search) warnGuessedMain(pkg *Package, file string) {
	if pkg.Main == "" {
		s.Warn("DEP0151", fmt.Sprintf(`No "main" or "exports" field defined in the package.json for %s/ resolving the main entry point "%s",%s.`+
			"\n"+`Default "index" lookups for the main are deprecated for ES modules.`, pkg.dir(), file, s.importedFrom()))
		return
	}
	s.Warn("DEP0151", fmt.Sprintf(`Package %s/ has a "main" field set to "%s", excluding the full filename and extension to the resolved file at "%s",%s.`+
		"\n"+` Automatic extension resolution of the "main" field is deprecated for ES modules.`, pkg.dir(), pkg.Main, file, s.importedFrom()))
}
