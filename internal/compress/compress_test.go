package compress_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nodus-runtime/nodus/internal/compress"
)

var families = []struct {
	name           string
	encode, decode compress.Format
	finish         int
}{
	{"deflate", compress.Deflate, compress.Inflate, 4},
	{"raw", compress.DeflateRaw, compress.InflateRaw, 4},
	{"gzip", compress.Gzip, compress.Gunzip, 4},
	{"unzip", compress.Gzip, compress.Unzip, 4},
	{"brotli", compress.BrotliEncode, compress.BrotliDecode, 2},
	{"zstd", compress.ZstdCompress, compress.ZstdDecompress, 2},
}

// convert feeds a codec pieces of one size, and gives it that much room at a time.
func convert(format compress.Format, input []byte, piece, finish int) (output []byte, err error) {
	codec, err := compress.New(compress.Options{Format: format, Level: -1, WindowBits: 15, MemLevel: 8, PledgedSize: -1})
	if err != nil {
		return nil, err
	}
	defer codec.Close()
	room := make([]byte, piece)
	for {
		next, flush := input[:min(piece, len(input))], 0
		if len(input) == 0 {
			flush = finish
		}
		progress, err := codec.Step(next, room, flush)
		output, input = append(output, room[:progress.Written]...), input[progress.Read:]
		if err != nil || progress.Written < piece && (flush == finish || progress.Read < len(next)) {
			return output, err
		}
	}
}

func sample(seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	data := make([]byte, random.IntN(20000))
	for i := range data {
		data[i] = 'a' + byte(random.IntN(4))
	}
	return data
}

func TestRoundTripInPiecesOfAnySize(t *testing.T) {
	for _, family := range families {
		for _, piece := range []int{1, 7, 4096, 1 << 16} {
			want := sample(uint64(piece))
			packed, packErr := convert(family.encode, want, piece, family.finish)
			got, err := convert(family.decode, packed, piece, family.finish)
			if err := errors.Join(packErr, err); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s in pieces of %d: got %d bytes and %v, want %d bytes", family.name, piece, len(got), err, len(want))
			}
		}
	}
}

func TestTruncationIsAnError(t *testing.T) {
	for _, family := range families {
		packed, _ := convert(family.encode, sample(1), 4096, family.finish)
		_, err := convert(family.decode, packed[:len(packed)-2], 4096, family.finish)
		if failure, ok := errors.AsType[*compress.Error](err); !ok || failure.Code != "Z_BUF_ERROR" {
			t.Errorf("%s: got %v, want Z_BUF_ERROR", family.name, err)
		}
	}
}

func TestGoReadsOurGzip(t *testing.T) {
	packed, _ := convert(compress.Gzip, sample(2), 512, 4)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, sample(2)) {
		t.Errorf("got %d bytes and %v, want the input", len(got), err)
	}
}

func TestMembersAreJoinedAndPaddingIsLeft(t *testing.T) {
	for _, family := range []int{2, 3, 5} {
		family := families[family]
		member, _ := convert(family.encode, []byte("ab"), 64, family.finish)
		got, err := convert(family.decode, slices.Concat(member, member, make([]byte, 9)), 3, family.finish)
		if err != nil || string(got) != "abab" {
			t.Errorf("%s: got %q and %v, want abab", family.name, got, err)
		}
	}
}

func TestPartsJoinIntoOneStream(t *testing.T) {
	noise := make([]byte, 512<<10+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	text := bytes.Repeat(sample(3), 200)[:768<<10]
	for _, family := range families[:3] {
		for _, options := range []compress.Options{
			{Level: -1, WindowBits: 15, MemLevel: 8}, {Level: 1, WindowBits: 9, MemLevel: 1},
		} {
			options.Format = family.encode
			for _, want := range [][]byte{noise, text, noise[:64<<10], text[:100_001]} {
				packed := make([]byte, compress.RoomFor(len(want)))
				size, packErr := compress.DeflateInParts(options, want, packed)
				got, err := convert(family.decode, packed[:size], 1<<16, family.finish)
				if err := errors.Join(packErr, err); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%+v: got %d bytes and %v, want %d bytes", options, len(got), err, len(want))
				}
			}
		}
	}
}

func FuzzDecoders(f *testing.F) {
	for i, family := range families {
		packed, _ := convert(family.encode, []byte("seed seed seed"), 64, family.finish)
		f.Add(uint8(i), packed)
	}
	f.Fuzz(func(t *testing.T, index uint8, data []byte) {
		family := families[int(index)%len(families)]
		codec, err := compress.New(compress.Options{Format: family.decode, WindowBits: 15})
		if err != nil {
			t.Fatal(err)
		}
		defer codec.Close()
		room := make([]byte, 4096)
		if progress, _ := codec.Step(data, room, family.finish); progress.Read > len(data) || progress.Written > len(room) {
			t.Errorf("got %+v, want at most %d read and %d written", progress, len(data), len(room))
		}
	})
}
