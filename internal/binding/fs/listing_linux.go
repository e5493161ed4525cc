package fs

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

// kind is a type of file, numbered as fs.constants.UV_DIRENT_* are.
type kind byte

const (
	kindFolder kind = 2
	kindLink   kind = 3
)

var kinds = [16]kind{
	unix.DT_REG: 1, unix.DT_DIR: kindFolder, unix.DT_LNK: kindLink,
	unix.DT_FIFO: 4, unix.DT_SOCK: 5, unix.DT_CHR: 6, unix.DT_BLK: 7,
}

type entry struct {
	name string
	kind kind
}

const usualRecordSize = 32

type direntBuffer [32 << 10]byte

var direntBuffers = sync.Pool{New: func() any { return new(direntBuffer) }}

// readEntries appends an open folder's next entries, and none at its end.
func readEntries(fd int, entries []entry) ([]entry, error) {
	buffer := direntBuffers.Get().(*direntBuffer)
	defer direntBuffers.Put(buffer)
	for before := len(entries); len(entries) == before; {
		switch size, err := unix.Getdents(fd, buffer[:]); {
		case err == unix.EINTR:
		case err != nil || size == 0:
			return entries, err
		default:
			entries = parseEntries(fd, buffer[:size], entries)
		}
	}
	return entries, nil
}

func allEntries(fd int) (entries []entry, err error) {
	for before := -1; err == nil && len(entries) > before; {
		before = len(entries)
		entries, err = readEntries(fd, entries)
	}
	return entries, err
}

func parseEntries(fd int, records []byte, entries []entry) []entry {
	var layout unix.Dirent
	// The names share one allocation.
	text := string(records)
	entries = slices.Grow(entries, len(records)/usualRecordSize)
	for at := 0; at < len(records); {
		record := text[at:][:binary.NativeEndian.Uint16(records[at+int(unsafe.Offsetof(layout.Reclen)):])]
		at += len(record)
		name, _, _ := strings.Cut(record[unsafe.Offsetof(layout.Name):], "\x00")
		fileType := record[unsafe.Offsetof(layout.Type)]
		if name == "." || name == ".." {
			continue
		}
		var info unix.Stat_t
		if fileType == unix.DT_UNKNOWN && unix.Fstatat(fd, name, &info, unix.AT_SYMLINK_NOFOLLOW) == nil {
			fileType = byte(info.Mode >> 12)
		}
		entries = append(entries, entry{name, kinds[fileType&15]})
	}
	return entries
}

// list returns all of a folder's entries, sorted by name.
func list(h *host.Host, path string) ([]entry, error) {
	if files, name, ok := h.Mounted(path); ok && path != "" {
		entries, err := listMounted(files, name)
		return entries, pathError("scandir", path, err)
	}
	fd, err := openPrivate(h, path, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, pathError("scandir", path, err)
	}
	defer func() { _ = closeOnce(fd) }()
	entries, err := allEntries(fd)
	if err != nil {
		return nil, pathError("scandir", path, err)
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return entries, nil
}

// appendListing writes entries as JavaScript splits them: each is its kind as a digit if wanted, a path and a NUL.
// One string costs V8 much less than an array of them.
func appendListing(listing []byte, prefix string, entries []entry, withKinds bool) []byte {
	listing = slices.Grow(listing, len(entries)*usualRecordSize/2)
	for _, e := range entries {
		if withKinds {
			listing = append(listing, '0'+byte(e.kind))
		}
		listing = append(append(append(listing, prefix...), e.name...), 0)
	}
	return listing
}

// readdir lists a folder, and if recursive those below it, level by level.
//
//op:async
func readdir(h *host.Host, path string, withKinds, recursive, raw bool) (name, error) {
	var listing []byte
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		prefix, folder := queue[0], path
		if prefix != "" {
			folder = join(path, prefix[:len(prefix)-1])
		}
		entries, err := list(h, folder)
		if err != nil {
			return name{}, err
		}
		listing = appendListing(listing, prefix, entries, withKinds)
		for _, e := range entries {
			if recursive && (e.kind == kindFolder || e.kind == kindLink && leadsToFolder(h, join(folder, e.name))) {
				queue = append(queue, prefix+e.name+"/")
			}
		}
	}
	return name{listing, raw}, nil
}

func leadsToFolder(h *host.Host, path string) bool {
	info, err := inspect(h, path, host.Read)
	return err == nil && isFolder(&info)
}

// opendir returns a descriptor, or -1 for a mounted folder, which only readdir can list.
//
//op:async
func opendir(h *host.Host, path string) (int, error) {
	if mounted, err := findMounted(h, path); mounted {
		return -1, pathError("opendir", path, err)
	}
	fd, err := openPrivate(h, path, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return 0, pathError("opendir", path, err)
	}
	h.Adopt(fd)
	return fd, nil
}

// readdirBatch lists some more of an open folder, in the kernel's order.
//
//op:async
func readdirBatch(h *host.Host, fd int, raw bool) (name, error) {
	var entries []entry
	err := onFD(h, "readdir", fd, func(real int) (err error) {
		entries, err = readEntries(real, nil)
		return err
	})
	return name{appendListing(nil, "", entries, true), raw}, err
}
