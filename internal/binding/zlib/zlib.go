// Package zlib gives node:zlib its codecs: as resources for streams, and as single ops for whole buffers.
package zlib

import (
	"hash/crc32"
	"sync"

	"github.com/nodus-runtime/nodus/internal/compress"
	"github.com/nodus-runtime/nodus/internal/op"
)

// The fields of the settings that lib/internal/zlib/options.js makes. Pairs of key and value follow them.
const (
	formatField = iota
	levelField
	windowBitsField
	memLevelField
	strategyField
	rejectsJunkField
	pledgedSizeField
	fieldCount
)

var errTrailingJunk = &op.Error{
	Type:    "TypeError",
	Code:    "ERR_TRAILING_JUNK_AFTER_STREAM_END",
	Message: "Trailing junk found after the end of the compressed stream",
}

var errShortArray = op.RangeError("ERR_BUFFER_OUT_OF_BOUNDS", "The array is too short")

var errClosed = &op.Error{Code: "ERR_INVALID_STATE", Message: "Invalid state: zlib binding closed"}

func optionsOf(settings []float64, dictionary []byte) (compress.Options, error) {
	if len(settings) < fieldCount {
		return compress.Options{}, errShortArray
	}
	options := compress.Options{
		Format:       compress.Format(settings[formatField]),
		Level:        int(settings[levelField]),
		WindowBits:   int(settings[windowBitsField]),
		MemLevel:     int(settings[memLevelField]),
		Strategy:     int(settings[strategyField]),
		SingleMember: settings[rejectsJunkField] != 0,
		PledgedSize:  int64(settings[pledgedSizeField]),
		Dictionary:   dictionary,
	}
	for i := fieldCount; i+1 < len(settings); i += 2 {
		options.Params = append(options.Params, compress.Param{Key: int(settings[i]), Value: int(settings[i+1])})
	}
	return options, nil
}

// engine is the codec of one stream. The lock keeps a step on the pool apart from every other use.
type engine struct {
	op.Resource
	lock        sync.Mutex
	codec       compress.Codec
	rejectsJunk bool
}

// open returns a new engine.
//
//op:sync
func open(settings []float64, dictionary []byte) (*engine, error) {
	options, err := optionsOf(settings, dictionary)
	if err != nil {
		return nil, err
	}
	codec, err := compress.New(options)
	if err != nil {
		return nil, err
	}
	return &engine{codec: codec, rejectsJunk: options.SingleMember}, nil
}

func (e *engine) use(work func() error) error {
	e.lock.Lock()
	defer e.lock.Unlock()
	if e.codec == nil {
		return errClosed
	}
	return work()
}

// step converts from in to out, and stores how much of out and of in is left over, even if it fails.
//
//op:async
func (e *engine) step(in, out []byte, flush int, left []float64) error {
	if len(left) < 2 {
		return errShortArray
	}
	return e.use(func() error {
		progress, err := e.codec.Step(in, out[:min(len(out), compress.MaxOutput)], flush)
		left[0], left[1] = float64(len(out)-progress.Written), float64(len(in)-progress.Read)
		if err == nil && e.rejectsJunk && left[0] > 0 && left[1] > 0 {
			return errTrailingJunk
		}
		return err
	})
}

// reset starts a new stream.
//
//op:sync
func (e *engine) reset() error { return e.use(func() error { return e.codec.Reset() }) }

// tune changes a deflater's level and strategy, and leaves any other codec alone.
//
//op:sync
func (e *engine) tune(level, strategy int) error {
	return e.use(func() error {
		if deflater, ok := e.codec.(*compress.Deflater); ok {
			return deflater.Tune(level, strategy)
		}
		return nil
	})
}

// Dispose frees the codec.
func (e *engine) Dispose() {
	_ = e.use(func() error {
		e.codec.Close()
		e.codec = nil
		return nil
	})
}

// checksum continues a CRC-32, with the polynomial of gzip or of Castagnoli.
//
//op:sync
func checksum(data []byte, sum uint32, castagnoli bool) uint32 {
	if castagnoli {
		return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
	}
	return crc32.Update(sum, crc32.IEEETable, data)
}
