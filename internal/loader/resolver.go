// Package loader finds the file that a module specifier names, by the rules of require and of import.
// It knows nothing of JavaScript and reaches files only through Files.
//
// A Resolver belongs to one goroutine.
package loader

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// Files is the file system that modules come from. Paths are absolute.
type Files interface {
	ReadFile(path string) ([]byte, error)
	// FileType returns fs.ModeDir, fs.ModeSymlink, or zero for any other file.
	FileType(path string) (mode fs.FileMode, exists bool)
	Readlink(path string) (string, error)
	// Hides reports whether a path counts as absent. The folders above one that is not hidden may still be probed.
	Hides(path string) bool
}

// Resolver resolves specifiers. It remembers folders and packages that it found, and looks again for what was missing.
type Resolver struct {
	// IsBuiltin reports whether a bare target in "imports" names a builtin module.
	IsBuiltin func(name string) bool
	// Warn reports a deprecated way of naming a module.
	Warn func(code, message string)

	files    Files
	folders  map[string]string // to their real paths
	packages map[string]*Package
	scopes   map[string]*Package
}

// NewResolver returns a Resolver over those files.
func NewResolver(files Files) *Resolver {
	return &Resolver{
		IsBuiltin: func(string) bool { return false },
		Warn:      func(string, string) {},
		files:     files,
		folders:   map[string]string{"/": "/"},
		packages:  map[string]*Package{},
		scopes:    map[string]*Package{},
	}
}

// Request is a specifier and the circumstances in which it is resolved.
type Request struct {
	Specifier string
	// Parent is the path of the module that asks. It ends in a slash if it is a folder, and may be empty for require.
	Parent string
	// Conditions select among "exports" and "imports", beside "default".
	Conditions []string
	// KeepLinks leaves symbolic links in the result.
	KeepLinks bool
}

// Error is a failed resolution, with Node's code and message.
type Error struct {
	Code, Message string
	Properties    map[string]string
}

func (e *Error) Error() string { return e.Message }

func fail(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) with(name, value string) *Error {
	if e.Properties == nil {
		e.Properties = map[string]string{}
	}
	e.Properties[name] = value
	return e
}

// search is one resolution in progress.
type search struct {
	*Resolver
	Request
}

// importedFrom ends a message with the module that asked.
func (s search) importedFrom() string {
	if s.Parent == "" {
		return ""
	}
	return " imported from " + s.Parent
}

func (s search) invalidSpecifier(specifier, reason string) *Error {
	return fail("ERR_INVALID_MODULE_SPECIFIER", `Invalid module "%s" %s%s`, specifier, reason, s.importedFrom())
}

// Kind is what a path leads to.
type Kind uint8

// The kinds.
const (
	Missing Kind = iota
	File
	Folder
)

// As many links as Linux follows.
const maxLinks = 40

// Stat returns what an absolute path leads to, and the same path without links.
func (r *Resolver) Stat(name string) (kind Kind, realPath string) {
	if r.files.Hides(name) {
		return Missing, ""
	}
	budget := maxLinks
	return r.follow(name, &budget)
}

func (r *Resolver) follow(name string, budget *int) (Kind, string) {
	if known, ok := r.folders[name]; ok {
		return Folder, known
	}
	slash := strings.LastIndexByte(name, '/')
	if slash < 0 {
		return Missing, ""
	}
	kind, dir := r.follow(name[:max(slash, 1)], budget)
	if kind != Folder {
		return Missing, ""
	}
	kind, found := File, path.Join(dir, name[slash+1:])
	switch mode, exists := r.files.FileType(found); {
	case !exists:
		return Missing, ""
	case mode == fs.ModeDir:
		kind = Folder
	case mode == fs.ModeSymlink:
		target, err := r.files.Readlink(found)
		if *budget--; err != nil || *budget < 0 {
			return Missing, ""
		}
		if !path.IsAbs(target) {
			target = strings.TrimSuffix(dir, "/") + "/" + target
		}
		kind, found = r.follow(target, budget)
	}
	if kind == Folder {
		r.folders[name] = found
	}
	return kind, found
}

// file returns the name to load a file by, or "" if it is not a file.
func (s search) file(name string) string {
	kind, realPath := s.Stat(name)
	switch {
	case kind != File:
		return ""
	case s.KeepLinks:
		return path.Clean(name)
	}
	return realPath
}

// isRelative reports whether a specifier starts from its parent's folder.
func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// splitPackageName splits "@scope/name/a" into "@scope/name" and "./a". The name is empty if it is not valid.
func splitPackageName(specifier string) (name, subpath string) {
	parts := strings.SplitN(specifier, "/", 3)
	name = parts[0]
	if strings.HasPrefix(name, "@") {
		if len(parts) == 1 {
			return "", ""
		}
		name = specifier[:len(name)+1+len(parts[1])]
	}
	if strings.HasPrefix(name, ".") || strings.ContainsAny(name, `%\`) {
		return "", ""
	}
	return name, "." + specifier[len(name):]
}
