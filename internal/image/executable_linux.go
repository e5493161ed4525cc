package image

import (
	"encoding/binary"
	"io"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// An executable with an image ends in the image's offset and this mark.
const (
	mark        = "nodusimg"
	trailerSize = 8 + len(mark)
	selfPath    = "/proc/self/exe"
	// The largest page size, since the image is mapped.
	pageAlignment = 64 << 10
)

// Attached maps the image that follows the running executable. It returns nil if there is none.
func Attached() Image {
	fd, err := unix.Open(selfPath, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = unix.Close(fd) }()
	end, err := unix.Seek(fd, -int64(trailerSize), io.SeekEnd)
	if err != nil {
		return nil
	}
	var trailer [trailerSize]byte
	if _, err := unix.Read(fd, trailer[:]); err != nil || string(trailer[8:]) != mark {
		return nil
	}
	offset := int64(binary.LittleEndian.Uint64(trailer[:]))
	mapped, err := unix.Mmap(fd, offset, int(end-offset), unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	return mapped
}

// WriteExecutable writes the running executable with the image attached.
func (im Image) WriteExecutable(w io.Writer) error {
	executable, err := os.ReadFile(selfPath)
	if err != nil {
		return err
	}
	padding := make([]byte, -len(executable)&(pageAlignment-1))
	trailer := append(binary.LittleEndian.AppendUint64(nil, uint64(len(executable)+len(padding))), mark...)
	for _, part := range [][]byte{executable, padding, im, trailer} {
		if err := WriteMappable(w, part); err != nil {
			return err
		}
	}
	return nil
}

// WriteMappable writes part of a file that will be mapped. Linux caches a large write as huge pages, and a
// process that touches one byte of such a page has all 2 MiB of it counted as resident.
func WriteMappable(w io.Writer, data []byte) error {
	for piece := range slices.Chunk(data, 64<<10) {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}
