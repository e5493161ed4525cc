package fs

import (
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

// copyOptions are those of fs.cp.
type copyOptions struct {
	Dereference, ErrorOnExist, Force, PreserveTimestamps, Recursive, VerbatimSymlinks bool

	Mode int
	// Blocking asks for the errors of cpSync, where they differ.
	Blocking bool
	// Shallow leaves each folder's entries, and then finishCopy, to the caller, which has a filter to run.
	Shallow bool
	// Nested says that the paths lie within a copy that has been checked.
	Nested bool
}

type treeCopy struct {
	copyOptions
	host *host.Host
}

// refusal is one of cp's own errors.
func refusal(code string, errno unix.Errno, path, format string, args ...any) error {
	err := op.Errorf("ERR_FS_"+code, format, args...)
	info := map[string]any{"code": unix.ErrnoName(errno), "message": err.Message, "path": path, "syscall": "cp", "errno": int(errno)}
	err.Properties = map[string]any{"info": info}
	return err
}

// copyTree is cp. It returns what a shallow copy has left to do: 0 nothing, 1 the entries of a folder
// that was there, 2 the entries of a new one.
//
//op:async
func copyTree(h *host.Host, from, to string, options copyOptions) (int, error) {
	return (&treeCopy{options, h}).copy(from, to, !options.Nested)
}

// finishCopy gives a new folder the mode of its original. That comes last, as the mode may forbid writing.
//
//op:async
func finishCopy(h *host.Host, from, to string) error {
	info, err := inspect(h, from, host.Read)
	if err != nil {
		return pathError("stat", from, err)
	}
	return chmod(h, to, uint32(info.Mode))
}

func (c *treeCopy) copy(from, to string, isRoot bool) (left int, err error) {
	reading, _ := following(c.Dereference, host.Read)
	source, err := inspect(c.host, from, reading)
	if err != nil {
		return 0, pathError(linkVariant("stat", c.Dereference), from, err)
	}
	writing, _ := following(c.Dereference, host.Write)
	target, err := inspect(c.host, to, writing)
	exists := err == nil
	if exists {
		err = checkKinds(from, to, &source, &target)
	} else if err == unix.ENOENT {
		err = nil
	}
	if err == nil && isRoot {
		err = c.prepare(from, to, &source)
	}
	if err != nil {
		return 0, pathError(linkVariant("stat", c.Dereference), to, err)
	}
	switch source.Mode & unix.S_IFMT {
	case unix.S_IFDIR:
		return c.copyFolder(from, to, exists)
	case unix.S_IFLNK:
		return 0, c.copyLink(from, to, exists)
	case unix.S_IFSOCK:
		return 0, refusal("CP_SOCKET", unix.EINVAL, to, "Cannot copy a socket file: %s", to)
	case unix.S_IFIFO:
		return 0, refusal("CP_FIFO_PIPE", unix.EINVAL, to, "Cannot copy a FIFO pipe: %s", to)
	default:
		return 0, c.copyFile(from, to, &source, exists)
	}
}

func checkKinds(from, to string, source, target *unix.Statx_t) error {
	switch {
	case sameFile(source, target):
		return refusal("CP_EINVAL", unix.EINVAL, to, "src and dest cannot be the same %s", to)
	case isFolder(source) && !isFolder(target):
		return refusal("CP_DIR_TO_NON_DIR", unix.EISDIR, to, "Cannot overwrite non-directory %s with directory %s", to, from)
	case !isFolder(source) && isFolder(target):
		return refusal("CP_NON_DIR_TO_DIR", unix.ENOTDIR, to, "Cannot overwrite directory %s with non-directory %s", to, from)
	}
	return nil
}

// prepare refuses to copy a folder into itself, and makes the target's parent.
func (c *treeCopy) prepare(from, to string, source *unix.Statx_t) error {
	if isFolder(source) {
		if isWithin(c.settle(to), c.settle(from)) {
			return intoItself(from, to)
		}
		if !c.Recursive {
			return refusal("EISDIR", unix.EISDIR, from, "Recursive option not enabled, cannot copy a directory: %s", from)
		}
	}
	parent, _ := filepath.Split(strings.TrimRight(to, "/"))
	if found, _ := exists(c.host, parent); found || parent == "" {
		return nil
	}
	_, err := mkdirAll(c.host, parent, 0o777)
	return err
}

func intoItself(from, to string) error {
	return refusal("CP_EINVAL", unix.EINVAL, to, "Cannot copy %s to a subdirectory of self %s", from, to)
}

// settle resolves the links in as much of a path as exists.
func (c *treeCopy) settle(path string) string {
	if resolved, err := realpath(c.host, path, true, true); err == nil {
		return string(resolved.data)
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(c.settle(parent), filepath.Base(path))
	}
	return path
}

func isWithin(path, folder string) bool { return strings.HasPrefix(join(path, ""), join(folder, "")) }

func alreadyExists(path string) error {
	return refusal("CP_EEXIST", unix.EEXIST, path, "%s already exists", path)
}

func (c *treeCopy) copyFolder(from, to string, exists bool) (left int, err error) {
	left = 1
	if !exists {
		left, err = 2, mkdir(c.host, to, 0o777)
	} else if c.ErrorOnExist && !c.Force && !c.Blocking {
		err = alreadyExists(to)
	}
	if err != nil || c.Shallow {
		return left, err
	}
	entries, err := list(c.host, from)
	for i := 0; err == nil && i < len(entries); i++ {
		_, err = c.copy(join(from, entries[i].name), join(to, entries[i].name), false)
	}
	if err == nil && !exists {
		err = finishCopy(c.host, from, to)
	}
	return 0, err
}

func (c *treeCopy) copyFile(from, to string, source *unix.Statx_t, exists bool) (err error) {
	switch {
	case exists && c.Force:
		err = unlink(c.host, to)
	case exists && c.ErrorOnExist:
		return alreadyExists(to)
	case exists:
		return nil
	}
	if err == nil {
		err = copyFile(c.host, from, to, c.Mode)
	}
	if err != nil || !c.PreserveTimestamps {
		return err
	}
	// Reading the original has moved its access time.
	if after, err := inspect(c.host, from, host.Read); err == nil {
		source = &after
	}
	return onPath(c.host, "utime", to, host.Write, func(real string) error {
		return unix.UtimesNano(real, []unix.Timespec{
			{Sec: source.Atime.Sec, Nsec: int64(source.Atime.Nsec)}, {Sec: source.Mtime.Sec, Nsec: int64(source.Mtime.Nsec)},
		})
	})
}

// linkTarget returns a link's text, and the absolute path that it names.
func (c *treeCopy) linkTarget(path string) (text, full string, err error) {
	target, err := readlink(c.host, path, true)
	text = string(target.data)
	if err != nil || filepath.IsAbs(text) {
		return text, text, err
	}
	full, err = absolute(c.host, filepath.Join(filepath.Dir(path), text))
	return text, filepath.Clean(full), err
}

func (c *treeCopy) copyLink(from, to string, exists bool) error {
	text, target, err := c.linkTarget(from)
	if err != nil {
		return err
	}
	if !c.VerbatimSymlinks {
		text = target
	}
	if exists {
		// If it is not a link, making one fails below with EEXIST.
		if _, old, notLink := c.linkTarget(to); notLink == nil {
			if err := c.checkRelinking(from, to, target, old); err != nil {
				return err
			}
			if err := unlink(c.host, to); err != nil {
				return err
			}
		}
	}
	return symlink(c.host, text, to)
}

// checkRelinking refuses to replace a link to a folder with one to a folder above or below it.
func (c *treeCopy) checkRelinking(from, to, target, old string) error {
	switch {
	case target == old && c.Blocking && !isWithin(c.settle(filepath.Dir(to)), target):
		return nil
	case leadsToFolder(c.host, from) && isWithin(old, target):
		return intoItself(target, old)
	case leadsToFolder(c.host, to) && isWithin(target, old):
		return refusal("CP_SYMLINK_TO_SUBDIRECTORY", unix.EINVAL, to, "Cannot overwrite %s with %s", old, target)
	}
	return nil
}
