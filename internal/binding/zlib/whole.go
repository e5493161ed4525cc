package zlib

import (
	"encoding/binary"
	"slices"

	"github.com/nodus-runtime/nodus/internal/compress"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
)

const firstRoom = 1024

var errNoMemory = &op.Error{Type: "RangeError", Code: "ERR_MEMORY_ALLOCATION_FAILED", Message: "Failed to allocate memory"}

// spare is the codec that last converted a whole buffer in one format. For a small buffer, making a
// codec costs more than the work does.
type spare struct {
	settings []float64
	codec    compress.Codec
}

// maxSpareInput bounds what a spare holds on to, since zstd sizes its memory by its input.
const maxSpareInput = 256 << 10

var spares = op.NewLocal(func(env *op.Env) *map[compress.Format]spare {
	kept := map[compress.Format]spare{}
	env.OnClose(func() {
		for _, each := range kept {
			each.codec.Close()
		}
	})
	return &kept
})

// convert returns all the output for an input, unless that is longer than limit.
//
//op:async
func convert(settings []float64, dictionary, input []byte, flush, limit int) (op.Poolable, error) {
	options, err := optionsOf(settings, dictionary)
	if err != nil {
		return nil, err
	}
	if options.Splits(len(input), flush) {
		return deflateInParts(options, input, limit)
	}
	codec, err := compress.New(options)
	if err != nil {
		return nil, err
	}
	defer codec.Close()
	return drain(codec, options, input, flush, limit)
}

// convertNow is like convert, and reuses a codec where it can.
//
//op:sync
func convertNow(env *op.Env, settings []float64, dictionary, input []byte, flush, limit int) (op.Poolable, error) {
	options, err := optionsOf(settings, dictionary)
	if err != nil {
		return nil, err
	}
	isBrotli := options.Format == compress.BrotliEncode || options.Format == compress.BrotliDecode
	if isBrotli || len(dictionary) > 0 || len(input) > maxSpareInput || options.Splits(len(input), flush) {
		return convert(settings, dictionary, input, flush, limit)
	}
	kept := *spares.Of(env)
	last, found := kept[options.Format]
	if !found || !slices.Equal(last.settings, settings) || last.codec.Reset() != nil {
		codec, err := compress.New(options)
		if err != nil {
			return nil, err
		}
		if found {
			last.codec.Close()
		}
		last = spare{slices.Clone(settings), codec}
		kept[options.Format] = last
	}
	return drain(last.codec, options, input, flush, limit)
}

func tooLarge(limit int) error {
	return op.RangeError("ERR_BUFFER_TOO_LARGE", "Cannot create a Buffer larger than %d bytes", limit)
}

func deflateInParts(options compress.Options, input []byte, limit int) (op.Poolable, error) {
	output := v8.Alloc(compress.RoomFor(len(input)))
	if output == nil {
		return nil, errNoMemory
	}
	size, err := compress.DeflateInParts(options, input, output)
	if err == nil && size > limit {
		err = tooLarge(limit)
	}
	if err != nil {
		v8.Free(output)
		return nil, err
	}
	return v8.Shrink(output, size), nil
}

// expectedSize guesses the size of the output. Gzip ends with it, which is believed as far as deflate can expand.
func expectedSize(format compress.Format, input []byte) int {
	const sizeField, maxExpansion = 4, 1032
	if format != compress.Gunzip || len(input) < sizeField {
		return len(input)
	}
	return min(int(binary.LittleEndian.Uint32(input[len(input)-sizeField:])), maxExpansion*len(input))
}

// drain runs a codec to the end of its input, into memory that doubles as it fills.
func drain(codec compress.Codec, options compress.Options, input []byte, flush, limit int) (_ op.Poolable, err error) {
	var output []byte
	defer func() {
		if err != nil {
			v8.Free(output)
		}
	}()
	used := 0
	for room := firstRoom + expectedSize(options.Format, input); used == len(output); room = used {
		// One byte past the limit shows that the output goes beyond it.
		grown := v8.Realloc(output, min(used+min(room, compress.MaxOutput), limit+1))
		if grown == nil {
			return nil, errNoMemory
		}
		output = grown
		progress, err := codec.Step(input, output[used:], flush)
		if err != nil {
			return nil, err
		}
		input, used = input[progress.Read:], used+progress.Written
		if used > limit {
			return nil, tooLarge(limit)
		}
	}
	if options.SingleMember && len(input) > 0 {
		return nil, errTrailingJunk
	}
	return v8.Shrink(output, used), nil
}
