package compress

/*
#include <stdlib.h>
#include <zlib-ng.h>

typedef struct { int status; size_t read, written; } zlib_result;

// The stream holds the caller's pointers only for the length of the call.
static zlib_result zlib_step(zng_stream *s, int encode, void *in, uint32_t in_size, void *out, uint32_t out_size, int flush) {
	static uint8_t nowhere;
	s->next_in = in ? in : &nowhere;
	s->avail_in = in_size;
	s->next_out = out ? out : &nowhere;
	s->avail_out = out_size;
	int status = encode ? zng_deflate(s, flush) : zng_inflate(s, flush);
	zlib_result result = {status, in_size - s->avail_in, out_size - s->avail_out};
	s->next_in = s->next_out = &nowhere;
	s->avail_in = s->avail_out = 0;
	return result;
}
*/
import "C"

import (
	"bytes"
	"unsafe"
)

// maxInput keeps one call's input within zlib's 32 bits.
const maxInput = 1 << 30

const gzipFirstByte = 0x1f

// zlibStream is what the two directions share.
type zlibStream struct {
	stream     *C.zng_stream
	format     Format
	dictionary []byte
}

func newZlibStream(options Options) zlibStream {
	stream := (*C.zng_stream)(C.calloc(1, C.sizeof_zng_stream))
	return zlibStream{stream, options.Format, bytes.Clone(options.Dictionary)}
}

// windowBits adds the container's format to the window's size, as zlib expects.
func windowBits(options Options) C.int32_t {
	bits := C.int32_t(options.WindowBits)
	switch options.Format {
	case Gzip, Gunzip:
		return bits + 16
	case Unzip:
		return bits + 32
	case DeflateRaw, InflateRaw:
		return -bits
	default:
		return bits
	}
}

// advance makes one call to the library, from where progress stands.
func (z *zlibStream) advance(encode C.int, in, out []byte, flush int, progress *Progress) C.int {
	in, out = in[progress.Read:], out[progress.Written:]
	if len(in) > maxInput {
		in, flush = in[:maxInput], C.Z_NO_FLUSH
	}
	result := C.zlib_step(z.stream, encode, address(in), C.uint32_t(len(in)),
		address(out), C.uint32_t(len(out)), C.int(flush))
	progress.Read += int(result.read)
	progress.Written += int(result.written)
	return result.status
}

func (z *zlibStream) failure(status C.int, fallback string) error {
	if z.stream.msg != nil {
		fallback = C.GoString(z.stream.msg)
	}
	names := [...]string{"Z_NEED_DICT", "Z_STREAM_END", "Z_OK", "Z_ERRNO", "Z_STREAM_ERROR", "Z_DATA_ERROR",
		"Z_MEM_ERROR", "Z_BUF_ERROR", "Z_VERSION_ERROR"}
	return &Error{fallback, names[C.Z_NEED_DICT-status], int(status)}
}

func (z *zlibStream) check(status C.int32_t, fallback string) error {
	if status == C.Z_OK {
		return nil
	}
	return z.failure(status, fallback)
}

// Deflater is the Codec for Deflate, Gzip and DeflateRaw.
type Deflater struct{ zlibStream }

func newDeflater(options Options) (*Deflater, error) {
	d := &Deflater{newZlibStream(options)}
	status := C.zng_deflateInit2(d.stream, C.int32_t(options.Level), C.Z_DEFLATED, windowBits(options),
		C.int32_t(options.MemLevel), C.int32_t(options.Strategy))
	if status != C.Z_OK || d.prime(d.dictionary) != nil {
		d.Close()
		return nil, setupError("Initialization failed")
	}
	return d, nil
}

// prime lets matches reach back into data that the reader is taken to have.
func (d *Deflater) prime(known []byte) error {
	if len(known) == 0 || d.format == Gzip {
		return nil
	}
	status := C.zng_deflateSetDictionary(d.stream, (*C.uint8_t)(address(known)), C.uint32_t(len(known)))
	return d.check(status, "Failed to set dictionary")
}

// Step implements Codec.
func (d *Deflater) Step(in, out []byte, flush int) (progress Progress, err error) {
	for {
		status := d.advance(1, in, out, flush, &progress)
		if status != C.Z_OK && status != C.Z_STREAM_END && status != C.Z_BUF_ERROR {
			return progress, d.failure(status, "zlib error")
		}
		if progress.Read == len(in) || status != C.Z_OK || progress.Written == len(out) {
			return progress, nil
		}
	}
}

// Tune changes the level and strategy. All input so far must have been flushed.
func (d *Deflater) Tune(level, strategy int) error {
	return d.check(C.zng_deflateParams(d.stream, C.int32_t(level), C.int32_t(strategy)), "Failed to set parameters")
}

// Reset implements Codec.
func (d *Deflater) Reset() error {
	if err := d.check(C.zng_deflateReset(d.stream), "Failed to reset stream"); err != nil {
		return err
	}
	return d.prime(d.dictionary)
}

// Close implements Codec.
func (d *Deflater) Close() {
	C.zng_deflateEnd(d.stream)
	C.free(unsafe.Pointer(d.stream))
}

type inflater struct {
	zlibStream
	bits         C.int32_t
	singleMember bool
	begun        bool
	isGzip       bool
	ended        bool
}

func newInflater(options Options) (Codec, error) {
	i := &inflater{zlibStream: newZlibStream(options), bits: windowBits(options), singleMember: options.SingleMember}
	if C.zng_inflateInit2(i.stream, i.bits) != C.Z_OK {
		i.Close()
		return nil, setupError("Initialization failed")
	}
	return started(i)
}

func (i *inflater) loadDictionary() C.int32_t {
	return C.zng_inflateSetDictionary(i.stream, (*C.uint8_t)(address(i.dictionary)), C.uint32_t(len(i.dictionary)))
}

// memberFollows reports whether what comes after the end is more gzip. Zeros are padding.
func (i *inflater) memberFollows(rest []byte) bool {
	return i.isGzip && !i.singleMember && len(rest) > 0 && rest[0] != 0
}

func (i *inflater) Step(in, out []byte, flush int) (progress Progress, err error) {
	for err == nil {
		rest := in[progress.Read:]
		if i.ended {
			if !i.memberFollows(rest) {
				return progress, nil
			}
			err = i.Reset()
			continue
		}
		if !i.begun && len(rest) > 0 {
			i.begun, i.isGzip = true, i.format != Inflate && i.format != InflateRaw && rest[0] == gzipFirstByte
		}
		switch status := i.advance(0, in, out, flush, &progress); status {
		case C.Z_STREAM_END:
			i.ended = true
		case C.Z_NEED_DICT:
			err = i.supplyDictionary()
		case C.Z_OK, C.Z_BUF_ERROR:
			if progress.Written == len(out) {
				return progress, nil
			}
			if progress.Read == len(in) {
				return progress, truncatedIf(flush == C.Z_FINISH)
			}
		default:
			err = i.failure(status, "zlib error")
		}
	}
	return progress, err
}

func truncatedIf(finishing bool) error {
	if finishing {
		return errTruncated
	}
	return nil
}

func (i *inflater) supplyDictionary() error {
	if len(i.dictionary) == 0 {
		return i.failure(C.Z_NEED_DICT, "Missing dictionary")
	}
	if i.loadDictionary() != C.Z_OK {
		return i.failure(C.Z_NEED_DICT, "Bad dictionary")
	}
	return nil
}

func (i *inflater) Reset() error {
	i.begun, i.ended = false, false
	i.stream.msg = nil
	status := C.zng_inflateReset2(i.stream, i.bits)
	// Raw data has no header with which to ask for the dictionary.
	if status == C.Z_OK && i.format == InflateRaw && len(i.dictionary) > 0 {
		status = i.loadDictionary()
	}
	return i.check(status, "Failed to reset stream")
}

func (i *inflater) Close() {
	C.zng_inflateEnd(i.stream)
	C.free(unsafe.Pointer(i.stream))
}
