package loader

import (
	"fmt"
	"path"
	"strings"
)

// Require resolves as require does, trying each folder in turn with those extensions.
// It returns the zero Location when nothing is found.
func (r *Resolver) Require(request Request, folders, extensions []string) (Location, error) {
	s := search{r, request}
	if path.IsAbs(s.Specifier) {
		folders = []string{"/"}
	} else if s.Parent != "" && !isRelative(s.Specifier) {
		if found, err := s.requireWithinPackage(); found != (Location{}) || err != nil {
			return found, err
		}
	}
	// Errors about other packages do not name the module that asked.
	s.Parent = ""
	for _, folder := range folders {
		if found, err := s.requireFrom(folder, extensions); found != (Location{}) || err != nil {
			return found, err
		}
	}
	return Location{}, nil
}

// requireWithinPackage resolves through the "imports" and the name of the parent's own package.
func (s search) requireWithinPackage() (Location, error) {
	pkg, err := s.Scope(s.Parent)
	if pkg == nil {
		return Location{}, err
	}
	if strings.HasPrefix(s.Specifier, "#") && pkg.imports.defined() {
		found, err := s.imported()
		return s.requireMapped(pkg, found, err)
	}
	if name, subpath := splitPackageName(s.Specifier); name != "" && name == pkg.Name && pkg.exports.defined() {
		found, err := s.exported(pkg, subpath)
		return s.requireMapped(pkg, found, err)
	}
	return Location{}, nil
}

// requireMapped checks what "exports" or "imports" led to.
func (s search) requireMapped(pkg *Package, target Location, err error) (Location, error) {
	if hasCode(err, "ERR_MODULE_NOT_FOUND") {
		return Location{}, fail("MODULE_NOT_FOUND", "Cannot find module '%s'", s.Specifier)
	}
	if err != nil || target.Builtin != "" {
		return target, err
	}
	if file := s.file(target.Path); file != "" {
		return Location{Path: file}, nil
	}
	return Location{}, fail("MODULE_NOT_FOUND", "Cannot find module '%s'", target.Path).with("path", pkg.dir())
}

func (s search) requireFrom(folder string, extensions []string) (Location, error) {
	if !isRelative(s.Specifier) && !path.IsAbs(s.Specifier) {
		if kind, _ := s.Stat(folder); kind != Folder {
			return Location{}, nil
		}
		if name, subpath := splitPackageName(s.Specifier); name != "" {
			pkg, err := s.readPackage(path.Join(folder, name))
			if err != nil {
				return Location{}, err
			}
			if pkg != nil && pkg.exports.defined() {
				found, err := s.exported(pkg, subpath)
				return s.requireMapped(pkg, found, err)
			}
		}
	}
	base := path.Join(folder, s.Specifier)
	if _, last := path.Split(s.Specifier); last != "" && !isRelative(last) {
		if file := s.firstFile(base, asNamed, extensions); file != "" {
			return Location{Path: file}, nil
		}
	}
	if kind, _ := s.Stat(base); kind != Folder {
		return Location{}, nil
	}
	file, err := s.requireFolder(base, extensions)
	return Location{Path: file}, err
}

var asNamed = []string{""}

// firstFile returns the first file that is base with one of the endings.
func (s search) firstFile(base string, endings ...[]string) string {
	for _, group := range endings {
		for _, ending := range group {
			if file := s.file(base + ending); file != "" {
				return file
			}
		}
	}
	return ""
}

// mainFile returns the file that a package's "main" names, or "".
func (s search) mainFile(main string, extensions []string) string {
	if file := s.firstFile(main, asNamed, extensions); file != "" {
		return file
	}
	return s.firstFile(main+"/index", extensions)
}

func (s search) requireFolder(dir string, extensions []string) (string, error) {
	pkg, err := s.readPackage(dir)
	if err != nil {
		return "", err
	}
	index := path.Join(dir, "index")
	if pkg == nil || pkg.Main == "" {
		return s.firstFile(index, extensions), nil
	}
	main := path.Join(dir, pkg.Main)
	if path.IsAbs(pkg.Main) {
		main = path.Clean(pkg.Main)
	}
	if file := s.mainFile(main, extensions); file != "" {
		return file, nil
	}
	file := s.firstFile(index, extensions)
	if file == "" {
		return "", fail("MODULE_NOT_FOUND", `Cannot find module '%s'. Please verify that the package.json has a valid "main" entry`, main).
			with("path", pkg.Path).with("requestPath", s.Specifier)
	}
	s.Warn("DEP0128", fmt.Sprintf("Invalid 'main' field in '%s' of '%s'. Please either fix that or report it to the module author",
		pkg.Path, pkg.Main))
	return file, nil
}
