package host

import (
	"os"
	"path/filepath"
	"strings"
)

// Access is what is about to be done with a path.
type Access uint8

// The kinds of access, which combine.
const (
	Read Access = 1 << iota
	Write
	// NoFollow says that a link at the end of the path is itself the subject.
	NoFollow
)

// Linux gives up after this many links.
const maxLinks = 40

// Path checks an access and returns the path to give to the kernel. An op that walks a tree calls it
// again for each link that it follows.
func (h *Host) Path(path string, access Access) (string, error) {
	// The kernel refuses an empty path.
	if h.grants == nil || path == "" {
		return path, nil
	}
	if _, name, ok := h.Mounted(path); ok {
		return h.mount.kernelPath(name, path, access)
	}
	absolute := h.absolute(path)
	if err := h.grants.checkPath(absolute, access); err != nil {
		err.Resource = path
		return "", err
	}
	if h.cwd == nil {
		return path, nil
	}
	return absolute, nil
}

// absolute leaves ".." for the kernel, since what it means depends on links.
func (h *Host) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	cwd, _ := h.Cwd()
	return strings.TrimSuffix(cwd, "/") + "/" + path
}

// resolveLinks returns the file that the kernel would reach, or create, by an absolute path.
// Unlike filepath.EvalSymlinks, it follows a link whose target does not exist yet.
func resolveLinks(path string, followLast bool) string {
	resolved := "/"
	for links, rest := 0, path; rest != ""; {
		name, after, more := strings.Cut(rest, "/")
		next := filepath.Join(resolved, name)
		rest = after
		if name == "" || name == "." || name == ".." || links == maxLinks || !more && !followLast {
			resolved = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			resolved = next
			continue
		}
		links++
		if rest = target; more {
			rest += "/" + after
		}
		if filepath.IsAbs(target) {
			resolved = "/"
		}
	}
	return resolved
}
