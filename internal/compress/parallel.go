package compress

/*
#include <zlib-ng.h>
*/
import "C"

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// segmentSize is fixed, so that the output does not depend on the machine. A boundary costs a few dozen bytes.
const segmentSize = 256 << 10

const minRawWindowBits = 9

// Splits reports whether DeflateInParts applies to an input of this size, ended with this flush.
func (o Options) Splits(size, flush int) bool {
	isDeflate := o.Format == Deflate || o.Format == Gzip || o.Format == DeflateRaw
	return isDeflate && flush == C.Z_FINISH && size >= 2*segmentSize && o.Level != 0 && len(o.Dictionary) == 0
}

// DeflateInParts compresses a large input on several cores. Joined, the parts are one ordinary stream:
// each segment ends on a byte boundary, and is given the window that precedes it.
func DeflateInParts(options Options, input []byte) ([][]byte, error) {
	parts := make([][]byte, (len(input)+segmentSize-1)/segmentSize)
	failures := make([]error, min(len(parts), runtime.GOMAXPROCS(0)))
	var next atomic.Int64
	work := func(worker int) {
		// Deflate grows no data by more than an eighth and a few bytes.
		scratch := make([]byte, segmentSize*3/2)
		for i := int(next.Add(1)) - 1; i < len(parts) && failures[worker] == nil; i = int(next.Add(1)) - 1 {
			parts[i], failures[worker] = deflateSegment(options, input, i*segmentSize, scratch)
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < len(failures); worker++ {
		helpers.Go(func() { work(worker) })
	}
	end := trailer(options.Format, input)
	work(0)
	helpers.Wait()
	return append(parts, end), cmp.Or(failures...)
}

func deflateSegment(options Options, input []byte, start int, scratch []byte) ([]byte, error) {
	// Only the first has a header.
	if start > 0 {
		options.Format, options.WindowBits = DeflateRaw, max(options.WindowBits, minRawWindowBits)
		options.Dictionary = input[start-1<<options.WindowBits : start]
	}
	codec, err := newDeflater(options)
	if err != nil {
		return nil, err
	}
	defer codec.Close()
	segment, flush := input[start:], C.Z_FINISH
	if len(segment) > segmentSize {
		segment, flush = segment[:segmentSize], C.Z_SYNC_FLUSH
	}
	progress, err := codec.Step(segment, scratch, flush)
	return slices.Clone(scratch[:progress.Written]), err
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
