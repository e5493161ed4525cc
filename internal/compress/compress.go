// Package compress puts deflate, gzip, brotli and zstd behind one interface that is fed input piece by piece.
// It knows nothing of JavaScript.
//
// A Codec may move between goroutines, but only one may use it at a time.
package compress

/*
#cgo pkg-config: nodus-v8
#cgo LDFLAGS: -lz-ng -lbrotlienc -lbrotlidec -lzstd
*/
import "C"

import "unsafe"

// Format is a kind of data and a direction. The numbers are those of zlib.constants.
type Format int

// The formats. Unzip reads either Deflate's or Gzip's output.
const (
	Deflate Format = iota + 1
	Inflate
	Gzip
	Gunzip
	DeflateRaw
	InflateRaw
	Unzip
	BrotliDecode
	BrotliEncode
	ZstdCompress
	ZstdDecompress
)

// Options configures a Codec.
type Options struct {
	Format Format
	// These apply to the deflate family, with zlib's meanings.
	Level, WindowBits, MemLevel, Strategy int
	// Params apply to brotli and zstd, under each library's own numbers.
	Params     []Param
	Dictionary []byte
	// PledgedSize is the length of zstd's whole input, or negative if that is unknown.
	PledgedSize int64
	// SingleMember stops a decoder after the first gzip member or zstd frame.
	SingleMember bool
}

// Param is one setting of brotli or zstd.
type Param struct{ Key, Value int }

// Progress counts the bytes that a step took and gave.
type Progress struct{ Read, Written int }

// MaxOutput is the most room that one step may be given.
const MaxOutput = 1 << 30

// Codec is one stream being compressed or decompressed.
type Codec interface {
	// Step works until out is full, or in is used and flushed, or the compressed data ends. So input left
	// over beside room in out is not part of the data. The value of flush is the format's own.
	Step(in, out []byte, flush int) (Progress, error)
	// Reset starts a new stream with the same options.
	Reset() error
	// Close frees the codec's memory.
	Close()
}

// Error is a failure that a library reports.
type Error struct {
	Message string
	// Code is empty for zstd, which only numbers its errors.
	Code  string
	Errno int
}

func (e *Error) Error() string { return e.Message }

// ErrorCode returns what node:zlib shows of the error.
func (e *Error) ErrorCode() (string, map[string]any) { return e.Code, map[string]any{"errno": e.Errno} }

var errTruncated = &Error{"unexpected end of file", "Z_BUF_ERROR", -5}

func setupError(message string) error { return &Error{message, "ERR_ZLIB_INITIALIZATION_FAILED", -1} }

// New returns a Codec, which must be closed. It keeps nothing that options refers to.
func New(options Options) (Codec, error) {
	switch options.Format {
	case Deflate, Gzip, DeflateRaw:
		return newDeflater(options)
	case Inflate, Gunzip, InflateRaw, Unzip:
		return newInflater(options)
	case BrotliEncode:
		return started(&brotliEncoder{brotliSetup: newBrotliSetup(options)})
	case BrotliDecode:
		return started(&brotliDecoder{brotliSetup: newBrotliSetup(options)})
	case ZstdCompress:
		return newZstdEncoder(options)
	case ZstdDecompress:
		return newZstdDecoder(options)
	}
	return nil, setupError("Unknown format")
}

// started makes a codec ready for its first stream, or else closes it.
func started(codec Codec) (Codec, error) {
	if err := codec.Reset(); err != nil {
		codec.Close()
		return nil, err
	}
	return codec, nil
}

func address(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
