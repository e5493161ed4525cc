package fs

import (
	"math"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
)

const (
	maxFileSize = math.MaxInt32
	// Longer text goes back as bytes, for Buffer to decode or to refuse as too long for a string.
	maxTextSize = 256 << 20
	// The first read from a file that does not tell its size.
	firstChunkSize = 16 << 10
)

// The forms of a file's contents, as lib/internal/fs/contents.js numbers them.
const (
	asOwnBuffer = iota
	asText
	asPoolable
)

// contents is a whole file, in memory from v8.Alloc that JavaScript takes over.
type contents struct {
	data []byte
	form uint8
}

// Encode implements op.Encoder.
func (c contents) Encode(w *op.Writer) {
	switch {
	case c.form == asText && len(c.data) <= maxTextSize:
		op.OwnedText(c.data).Encode(w)
	case c.form == asPoolable:
		op.Poolable(c.data).Encode(w)
	default:
		op.Owned(c.data).Encode(w)
	}
}

//op:async
func readFile(h *host.Host, path string, flags int, form uint8) (contents, error) {
	fd, err := openPrivate(h, path, flags, 0o666)
	if err != nil {
		return contents{}, pathError("open", path, err)
	}
	data, err := readToEnd(fd)
	if err := closeAfter(fd, err); err != nil {
		v8.Free(data)
		return contents{}, err
	}
	return contents{data, form}, nil
}

// readRest reads from a descriptor's position to its end.
//
//op:async
func readRest(h *host.Host, fd int, form uint8) (contents, error) {
	var data []byte
	err := onFD(h, "fstat", fd, func(real int) (err error) {
		data, err = readToEnd(real)
		return err
	})
	return contents{data, form}, err
}

func tooLarge(size int64) error {
	return op.RangeError("ERR_FS_FILE_TOO_LARGE", "File size (%d) is greater than 2 GiB", size)
}

func readToEnd(fd int) ([]byte, error) {
	var info syscall.Stat_t
	if err := retry(func() error { return syscall.Fstat(fd, &info) }); err != nil {
		return nil, fdError("fstat", err)
	}
	// Files in /proc claim to be empty.
	sized := info.Mode&unix.S_IFMT == unix.S_IFREG && info.Size > 0
	capacity := int64(firstChunkSize)
	if sized {
		capacity = info.Size
	}
	var memory []byte
	for filled := 0; ; capacity = min(2*capacity, max(maxFileSize, capacity+1)) {
		grown, err := grow(memory, capacity)
		if err == nil {
			memory = grown
			filled, err = fill(fd, memory, filled)
		}
		if err != nil {
			v8.Free(memory)
			return nil, fdError("read", err)
		}
		if filled < len(memory) {
			return v8.Shrink(memory, filled), nil
		}
		if sized {
			return memory, nil
		}
	}
}

func grow(memory []byte, size int64) ([]byte, error) {
	if size > maxFileSize {
		return nil, tooLarge(size)
	}
	if grown := v8.Realloc(memory, int(size)); grown != nil {
		return grown, nil
	}
	return nil, unix.ENOMEM
}

// fill reads until the buffer is full or the file ends, and returns how much of the buffer is now filled.
func fill(fd int, buffer []byte, filled int) (int, error) {
	for filled < len(buffer) {
		switch count, err := syscall.Read(fd, buffer[filled:]); {
		case err == unix.EINTR:
		case err != nil || count == 0:
			return filled, err
		default:
			filled += count
		}
	}
	return filled, nil
}

//op:async
func writeFile(h *host.Host, path string, data []byte, flags int, mode uint32) error {
	fd, err := openPrivate(h, path, flags, mode)
	if err != nil {
		return pathError("open", path, err)
	}
	if len(data) > 0 {
		_, err = writeAll(fd, data, -1)
	}
	return closeAfter(fd, fdError("write", err))
}

// writeWhole writes all of data at a descriptor's position, or fails.
//
//op:async
func writeWhole(h *host.Host, fd int, data []byte) error {
	_, err := writeTo(h, fd, data, -1)
	return err
}
