package fs

import (
	"cmp"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/cores"
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

const (
	// A folder with this many files is worth several cores: most of an unlink is done outside the folder's lock.
	leastSpreadFiles = 64
	filesPerFolder   = 16 // a guess
)

//op:async
func unlink(h *host.Host, path string) error {
	_, err := callAt(h, unix.SYS_UNLINKAT, path, host.Write|host.NoFollow, 0, 0, nil)
	return pathError("unlink", path, err)
}

//op:async
func rmdir(h *host.Host, path string) error {
	return onPath(h, "rmdir", path, host.Write|host.NoFollow, unix.Rmdir)
}

// remove is rm. It never goes through a link, even one that replaces a folder while it works.
//
//op:async
func remove(h *host.Host, path string, recursive, force bool) error {
	const access = host.Write | host.NoFollow
	info, err := inspect(h, path, access)
	switch {
	case err == unix.ENOENT && force:
		return nil
	case err != nil:
		return pathError("lstat", path, err)
	case !isFolder(&info):
		return unlessGone(unlink(h, path))
	case !recursive:
		return op.Errorf("ERR_FS_EISDIR", "Path is a directory")
	}
	return onPath(h, "rm", path, access, func(real string) error {
		// A final slash would lead through a link, and rmdir refuses a final dot only once the folder is empty.
		name := strings.TrimRight(real, "/")
		if name == "" || name == "." || strings.HasSuffix(name, "/.") {
			return unix.EINVAL
		}
		return removeEntry(unix.AT_FDCWD, entry{name: name}, cores.Usable())
	})
}

func unlessGone(err error) error {
	if errnoOf(err) == unix.ENOENT {
		return nil
	}
	return err
}

// removeEntry removes all that it can. The entry's kind is only a hint.
func removeEntry(parent int, e entry, workers int) error {
	unlinkAs := func(flags int) error {
		return unlessGone(retry(func() error { return unix.Unlinkat(parent, e.name, flags) }))
	}
	if e.kind != kindFolder && unlinkAs(0) == nil {
		return nil
	}
	var fd int
	err := retry(func() (err error) {
		fd, err = unix.Openat(parent, e.name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		return err
	})
	switch err {
	case nil:
		err = cmp.Or(removeContents(fd, workers), closeOnce(fd))
	case unix.ENOTDIR, unix.ELOOP:
		return unlinkAs(0)
	}
	// A folder that cannot be read may still be empty.
	if asFolder := unlinkAs(unix.AT_REMOVEDIR); asFolder != nil {
		return cmp.Or(err, asFolder)
	}
	return nil
}

func removeContents(fd, workers int) error {
	entries, err := allEntries(fd)
	files := len(entries)
	for _, e := range entries {
		if e.kind == kindFolder {
			files += filesPerFolder
		}
	}
	here, below := 1, workers
	if files >= leastSpreadFiles {
		here, below = workers, 1
	}
	return cmp.Or(err, cores.Spread(here, len(entries), func(i int) error { return removeEntry(fd, entries[i], below) }))
}
