package compress

/*
#include <zstd.h>
#include <zstd_errors.h>

typedef struct { size_t hint, read, written; } zstd_result;

static zstd_result zstd_encode(ZSTD_CCtx *c, void *in, size_t in_size, void *out, size_t out_size, int flush) {
	ZSTD_inBuffer input = {in, in_size, 0};
	ZSTD_outBuffer output = {out, out_size, 0};
	size_t hint = ZSTD_compressStream2(c, &output, &input, flush);
	return (zstd_result){hint, input.pos, output.pos};
}

static zstd_result zstd_decode(ZSTD_DCtx *d, void *in, size_t in_size, void *out, size_t out_size) {
	ZSTD_inBuffer input = {in, in_size, 0};
	ZSTD_outBuffer output = {out, out_size, 0};
	size_t hint = ZSTD_decompressStream(d, &output, &input);
	return (zstd_result){hint, input.pos, output.pos};
}
*/
import "C"

import "strings"

func zstdError(result C.size_t) error {
	if C.ZSTD_isError(result) == 0 {
		return nil
	}
	code := C.ZSTD_getErrorCode(result)
	return &Error{Message: C.GoString(C.ZSTD_getErrorString(code)), Errno: int(code)}
}

// setUpZstd applies the options through one direction's functions. It closes the codec if it fails.
func setUpZstd(codec Codec, options Options, set func(Param) C.size_t, load func([]byte) C.size_t) (Codec, error) {
	for _, param := range options.Params {
		if zstdError(set(param)) != nil {
			codec.Close()
			return nil, setupError("Setting parameter failed")
		}
	}
	if len(options.Dictionary) > 0 && zstdError(load(options.Dictionary)) != nil {
		codec.Close()
		return nil, setupError("Failed to load dictionary")
	}
	return started(codec)
}

type zstdEncoder struct {
	context     *C.ZSTD_CCtx
	pledgedSize int64
	consumed    int64
	ended       bool
}

func newZstdEncoder(options Options) (Codec, error) {
	e := &zstdEncoder{context: C.ZSTD_createCCtx(), pledgedSize: options.PledgedSize}
	if e.context == nil {
		return nil, setupError("Initialization failed")
	}
	return setUpZstd(e, options,
		func(p Param) C.size_t {
			return C.ZSTD_CCtx_setParameter(e.context, C.ZSTD_cParameter(p.Key), C.int(p.Value))
		},
		func(data []byte) C.size_t {
			return C.ZSTD_CCtx_loadDictionary(e.context, address(data), C.size_t(len(data)))
		})
}

func (e *zstdEncoder) Step(in, out []byte, flush int) (progress Progress, err error) {
	if e.ended && len(in) == 0 {
		// The library would begin another frame, with nothing in it.
		return progress, nil
	}
	// Given all its input in one call, the library overlooks the pledge.
	if flush == C.ZSTD_e_end && !e.ended && e.pledgedSize >= 0 && e.consumed+int64(len(in)) != e.pledgedSize {
		return progress, zstdError(^C.size_t(C.ZSTD_error_srcSize_wrong - 1))
	}
	for {
		rest, room := in[progress.Read:], out[progress.Written:]
		result := C.zstd_encode(e.context, address(rest), C.size_t(len(rest)), address(room), C.size_t(len(room)), C.int(flush))
		if err := zstdError(result.hint); err != nil {
			return progress, err
		}
		progress.Read += int(result.read)
		progress.Written += int(result.written)
		e.consumed += int64(result.read)
		e.ended = flush == C.ZSTD_e_end && result.hint == 0
		if progress.Written == len(out) || progress.Read == len(in) && (flush == C.ZSTD_e_continue || result.hint == 0) {
			return progress, nil
		}
	}
}

func (e *zstdEncoder) Reset() error {
	e.consumed, e.ended = 0, false
	C.ZSTD_CCtx_reset(e.context, C.ZSTD_reset_session_only)
	return zstdError(C.ZSTD_CCtx_setPledgedSrcSize(e.context, C.ulonglong(max(e.pledgedSize, -1))))
}

func (e *zstdEncoder) Close() { C.ZSTD_freeCCtx(e.context) }

type zstdDecoder struct {
	context     *C.ZSTD_DCtx
	singleFrame bool
	ended       bool
}

func newZstdDecoder(options Options) (Codec, error) {
	d := &zstdDecoder{context: C.ZSTD_createDCtx(), singleFrame: options.SingleMember}
	if d.context == nil {
		return nil, setupError("Initialization failed")
	}
	return setUpZstd(d, options,
		func(p Param) C.size_t {
			return C.ZSTD_DCtx_setParameter(d.context, C.ZSTD_dParameter(p.Key), C.int(p.Value))
		},
		func(data []byte) C.size_t {
			return C.ZSTD_DCtx_loadDictionary(d.context, address(data), C.size_t(len(data)))
		})
}

// beginsFrame reports whether data starts like an ordinary or a skippable frame, as far as it goes.
func beginsFrame(data []byte) bool {
	if len(data) == 0 {
		return false
	}
	after := string(data[1:min(len(data), 4)])
	return data[0] == 0x28 && strings.HasPrefix("\xb5\x2f\xfd", after) ||
		data[0]&0xf0 == 0x50 && strings.HasPrefix("\x2a\x4d\x18", after)
}

func (d *zstdDecoder) Step(in, out []byte, flush int) (progress Progress, err error) {
	for {
		rest, room := in[progress.Read:], out[progress.Written:]
		if d.ended && (d.singleFrame || !beginsFrame(rest)) {
			return progress, nil
		}
		result := C.zstd_decode(d.context, address(rest), C.size_t(len(rest)), address(room), C.size_t(len(room)))
		if err := zstdError(result.hint); err != nil {
			return progress, err
		}
		progress.Read += int(result.read)
		progress.Written += int(result.written)
		d.ended = result.hint == 0
		if progress.Written == len(out) {
			return progress, nil
		}
		if !d.ended && progress.Read == len(in) {
			return progress, truncatedIf(flush == C.ZSTD_e_end)
		}
	}
}

func (d *zstdDecoder) Reset() error {
	d.ended = false
	return zstdError(C.ZSTD_DCtx_reset(d.context, C.ZSTD_reset_session_only))
}

func (d *zstdDecoder) Close() { C.ZSTD_freeDCtx(d.context) }
