package compress

/*
#include <stdlib.h>
#include <brotli/decode.h>
#include <brotli/encode.h>

typedef struct { int status; size_t read, written; } brotli_result;

static brotli_result brotli_encode(BrotliEncoderState *s, void *in, size_t in_size, void *out, size_t out_size, int flush) {
	const uint8_t *next_in = in;
	uint8_t *next_out = out;
	size_t in_left = in_size, out_left = out_size;
	int ok = BrotliEncoderCompressStream(s, flush, &in_left, &next_in, &out_left, &next_out, NULL);
	return (brotli_result){ok, in_size - in_left, out_size - out_left};
}

static brotli_result brotli_decode(BrotliDecoderState *s, void *in, size_t in_size, void *out, size_t out_size) {
	const uint8_t *next_in = in;
	uint8_t *next_out = out;
	size_t in_left = in_size, out_left = out_size;
	int status = BrotliDecoderDecompressStream(s, &in_left, &next_in, &out_left, &next_out, NULL);
	return (brotli_result){status, in_size - in_left, out_size - out_left};
}
*/
import "C"

import (
	"slices"
	"unsafe"
)

// brotliSetup is kept because brotli resets only by starting afresh. Its dictionary is in C's heap,
// as the library goes on referring to it.
type brotliSetup struct {
	params         []Param
	dictionary     *C.uint8_t
	dictionarySize C.size_t
}

func newBrotliSetup(options Options) brotliSetup {
	setup := brotliSetup{params: slices.Clone(options.Params), dictionarySize: C.size_t(len(options.Dictionary))}
	if setup.dictionarySize > 0 {
		setup.dictionary = (*C.uint8_t)(C.CBytes(options.Dictionary))
	}
	return setup
}

type brotliEncoder struct {
	brotliSetup
	state    *C.BrotliEncoderState
	prepared *C.BrotliEncoderPreparedDictionary
}

func (e *brotliEncoder) Step(in, out []byte, flush int) (Progress, error) {
	result := C.brotli_encode(e.state, address(in), C.size_t(len(in)), address(out), C.size_t(len(out)), C.int(flush))
	if result.status == 0 {
		return Progress{}, &Error{"Compression failed", "ERR_BROTLI_COMPRESSION_FAILED", -1}
	}
	return Progress{int(result.read), int(result.written)}, nil
}

func (e *brotliEncoder) Reset() error {
	C.BrotliEncoderDestroyInstance(e.state)
	e.state = C.BrotliEncoderCreateInstance(nil, nil, nil)
	ok := e.state != nil
	for _, param := range e.params {
		ok = ok && C.BrotliEncoderSetParameter(e.state, C.BrotliEncoderParameter(param.Key), C.uint32_t(param.Value)) != 0
	}
	if ok && e.dictionary != nil {
		if e.prepared == nil {
			e.prepared = C.BrotliEncoderPrepareDictionary(C.BROTLI_SHARED_DICTIONARY_RAW, e.dictionarySize, e.dictionary,
				C.BROTLI_MAX_QUALITY, nil, nil, nil)
		}
		ok = e.prepared != nil && C.BrotliEncoderAttachPreparedDictionary(e.state, e.prepared) != 0
	}
	if !ok {
		return setupError("Initialization failed")
	}
	return nil
}

func (e *brotliEncoder) Close() {
	C.BrotliEncoderDestroyInstance(e.state)
	C.BrotliEncoderDestroyPreparedDictionary(e.prepared)
	C.free(unsafe.Pointer(e.dictionary))
}

type brotliDecoder struct {
	brotliSetup
	state *C.BrotliDecoderState
}

func (d *brotliDecoder) Step(in, out []byte, flush int) (Progress, error) {
	result := C.brotli_decode(d.state, address(in), C.size_t(len(in)), address(out), C.size_t(len(out)))
	if result.status == C.BROTLI_DECODER_RESULT_ERROR {
		code := C.BrotliDecoderGetErrorCode(d.state)
		return Progress{}, &Error{"Decompression failed", "ERR_" + C.GoString(C.BrotliDecoderErrorString(code)), int(code)}
	}
	progress := Progress{int(result.read), int(result.written)}
	starved := result.status == C.BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && progress.Written < len(out)
	return progress, truncatedIf(starved && flush == C.BROTLI_OPERATION_FINISH)
}

func (d *brotliDecoder) Reset() error {
	C.BrotliDecoderDestroyInstance(d.state)
	d.state = C.BrotliDecoderCreateInstance(nil, nil, nil)
	ok := d.state != nil
	for _, param := range d.params {
		ok = ok && C.BrotliDecoderSetParameter(d.state, C.BrotliDecoderParameter(param.Key), C.uint32_t(param.Value)) != 0
	}
	if ok && d.dictionary != nil {
		ok = C.BrotliDecoderAttachDictionary(d.state, C.BROTLI_SHARED_DICTIONARY_RAW, d.dictionarySize, d.dictionary) != 0
	}
	if !ok {
		return setupError("Initialization failed")
	}
	return nil
}

func (d *brotliDecoder) Close() {
	C.BrotliDecoderDestroyInstance(d.state)
	C.free(unsafe.Pointer(d.dictionary))
}
