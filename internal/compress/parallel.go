package compress

/*
#include <zlib-ng.h>
*/
import "C"

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/nodus-runtime/nodus/internal/cores"
)

// A boundary between segments costs a few dozen bytes, and as much time as reading a window.
const (
	minSegmentSize = 1 << C.MAX_WBITS
	maxSegmentSize = 256 << 10
)

const minRawWindowBits = 9

// Splits reports whether DeflateInParts applies to an input of this size, ended with this flush.
func (o Options) Splits(size, flush int) bool {
	isDeflate := o.Format == Deflate || o.Format == Gzip || o.Format == DeflateRaw
	return isDeflate && flush == C.Z_FINISH && size >= 2*minSegmentSize && o.Level != 0 && len(o.Dictionary) == 0
}

// segmentCount depends on the size alone, so that the output does not depend on the machine. It is even, to keep
// a pair of cores busy to the end.
func segmentCount(size int) int { return 2 * ((size + 2*maxSegmentSize - 1) / (2 * maxSegmentSize)) }

// RoomFor returns how much output DeflateInParts needs, most of which it leaves untouched. Deflate grows no data by
// more than an eighth and a few bytes.
func RoomFor(size int) int { return size + size/4 }

// DeflateInParts compresses a large input on several cores, and returns the length of the output. That is one
// ordinary stream: each segment ends on a byte boundary, and is given the window that precedes it.
func DeflateInParts(options Options, input, output []byte) (int, error) {
	parts := make([][]byte, segmentCount(len(input)))
	err := cores.Spread(cores.Usable(), len(parts), func(i int) (err error) {
		start, end := len(input)*i/len(parts), len(input)*(i+1)/len(parts)
		parts[i], err = deflateSegment(options, input[:end], start, end == len(input), output[RoomFor(start):RoomFor(end)])
		return err
	})
	size := len(parts[0])
	for _, part := range append(parts[1:], trailer(options.Format, input)) {
		size += copy(output[size:], part)
	}
	return size, err
}

func deflateSegment(options Options, input []byte, start int, isLast bool, room []byte) ([]byte, error) {
	// Only the first has a header.
	if start > 0 {
		options.Format, options.WindowBits = DeflateRaw, max(options.WindowBits, minRawWindowBits)
	}
	d, err := newDeflater(options)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	if err := d.prime(input[max(start-1<<options.WindowBits, 0):start]); err != nil {
		return nil, err
	}
	flush := C.Z_SYNC_FLUSH
	if isLast {
		flush = C.Z_FINISH
	}
	progress, err := d.Step(input[start:], room, flush)
	return room[:progress.Written], err
}

func trailer(format Format, input []byte) []byte {
	switch format {
	case Gzip:
		sum := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(input))
		return binary.LittleEndian.AppendUint32(sum, uint32(len(input)))
	case Deflate:
		sum := C.zng_adler32_z(1, (*C.uint8_t)(address(input)), C.size_t(len(input)))
		return binary.BigEndian.AppendUint32(nil, uint32(sum))
	default:
		return nil
	}
}
