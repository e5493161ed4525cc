package fs

import (
	"cmp"
	"math/rand/v2"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

func isFolder(info *unix.Statx_t) bool { return info.Mode&unix.S_IFMT == unix.S_IFDIR }

//op:async
func mkdir(h *host.Host, path string, mode uint32) error {
	return pathError("mkdir", path, makeFolder(h, path, mode))
}

func makeFolder(h *host.Host, path string, mode uint32) error {
	_, err := callAt(h, unix.SYS_MKDIRAT, path, host.Write, uintptr(mode), 0, nil)
	return err
}

// mkdirAll returns the first folder that it made, or nothing if the whole path was there.
//
//op:async
func mkdirAll(h *host.Host, path string, mode uint32) (string, error) {
	first, err := makeFolders(h, path, mode)
	return first, pathError("mkdir", path, err)
}

func makeFolders(h *host.Host, path string, mode uint32) (first string, err error) {
	err = makeFolder(h, path, mode)
	if slash := strings.LastIndexByte(strings.TrimRight(path, "/"), '/'); err == unix.ENOENT && slash > 0 {
		if first, err = makeFolders(h, path[:slash], mode); err != nil {
			return "", err
		}
		err = makeFolder(h, path, mode)
	}
	if err == nil {
		return cmp.Or(first, path), nil
	}
	info, statErr := inspect(h, path, host.Write)
	switch {
	case statErr == nil && isFolder(&info):
		return first, nil
	case statErr != nil && err == unix.EEXIST:
		return "", statErr
	default:
		return "", err
	}
}

// makeUnique calls create with new random endings to a prefix until one is free, and returns that path.
func makeUnique(syscall, prefix string, create func(path string) error) (string, error) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	const attempts = 10000
	var ending [6]byte
	var err error = unix.EEXIST
	for i := 0; i < attempts && err == unix.EEXIST; i++ {
		for j := range ending {
			ending[j] = alphabet[rand.IntN(len(alphabet))]
		}
		err = create(prefix + string(ending[:]))
	}
	if denied, ok := err.(*host.Denied); ok {
		denied.Resource = prefix + "XXXXXX"
	}
	return prefix + string(ending[:]), pathError(syscall, prefix+"XXXXXX", err)
}

//op:async
func mkdtemp(h *host.Host, prefix string, raw bool) (name, error) {
	path, err := makeUnique("mkdtemp", prefix, func(path string) error { return makeFolder(h, path, 0o700) })
	return name{[]byte(path), raw}, err
}

// mkstemp returns the new file's path and descriptor.
//
//op:async
func mkstemp(h *host.Host, prefix string, raw bool) ([]any, error) {
	var fd int
	path, err := makeUnique("mkstemp", prefix, func(path string) (err error) {
		fd, err = openPrivate(h, path, unix.O_RDWR|unix.O_CREAT|unix.O_EXCL, 0o600)
		return err
	})
	if err != nil {
		return nil, err
	}
	h.Adopt(fd)
	return []any{name{[]byte(path), raw}, fd}, nil
}
