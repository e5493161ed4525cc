package fs

import (
	"hash/fnv"
	"io/fs"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

// The host gives a mounted file's contents a path. Its status and its folders come from the fs.FS itself.

const mountedBlockSize = 4096

// statMounted reports whether a path lies in the host's mounted tree, and if so fills out.
func statMounted(h *host.Host, path string, out *unix.Statx_t) (mounted bool, err error) {
	files, name, ok := h.Mounted(path)
	if !ok || path == "" {
		return false, nil
	}
	info, err := fs.Stat(files, name)
	if err != nil {
		return true, host.ErrnoOf(err)
	}
	// Programs tell files apart by their inode.
	inode := fnv.New32a()
	_, _ = inode.Write([]byte(name))
	*out = unix.Statx_t{
		Mode: unix.S_IFREG | 0o444, Nlink: 1, Ino: uint64(inode.Sum32()), Blksize: mountedBlockSize,
		Size: uint64(info.Size()), Blocks: uint64(info.Size()+511) / 512,
	}
	if info.IsDir() {
		out.Mode = unix.S_IFDIR | 0o555
	}
	if modified := info.ModTime(); !modified.IsZero() {
		out.Mtime = unix.StatxTimestamp{Sec: modified.Unix(), Nsec: uint32(modified.Nanosecond())}
		out.Atime, out.Ctime, out.Btime = out.Mtime, out.Mtime, out.Mtime
	}
	return true, nil
}

// findMounted is statMounted for a caller that wants no status.
func findMounted(h *host.Host, path string) (mounted bool, err error) {
	var unused unix.Statx_t
	return statMounted(h, path, &unused)
}

func listMounted(files fs.FS, name string) ([]entry, error) {
	if info, err := fs.Stat(files, name); err == nil && !info.IsDir() {
		return nil, unix.ENOTDIR
	}
	found, err := fs.ReadDir(files, name)
	if err != nil {
		return nil, host.ErrnoOf(err)
	}
	entries := make([]entry, len(found))
	for i, each := range found {
		entries[i] = entry{each.Name(), kinds[unix.DT_REG]}
		if each.IsDir() {
			entries[i].kind = kindFolder
		}
	}
	return entries, nil
}
