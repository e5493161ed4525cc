package encoding

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func checkWiden(t *testing.T, text []byte) {
	t.Helper()
	out := make([]byte, 2*len(text))
	size := widen(text, out)
	if valid := utf8.Valid(text); valid != (size >= 0) {
		t.Fatalf("widen(%q) = %d, but valid is %v", text, size, valid)
	}
	want, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode(bytes.Runes(text)))
	if size >= 0 && !bytes.Equal(out[:size], want) {
		t.Fatalf("widen(%q) gave %x, want %x", text, out[:size], want)
	}
}

func checkNarrow(t *testing.T, data []byte, room int) {
	t.Helper()
	units := make([]uint16, len(data)/2)
	if _, err := binary.Decode(data, binary.LittleEndian, units); err != nil {
		t.Fatal(err)
	}
	var want []byte
	for _, r := range utf16.Decode(units) {
		if len(want)+utf8.RuneLen(r) > room {
			break
		}
		want = utf8.AppendRune(want, r)
	}
	out := bytes.Repeat([]byte{0xff}, room+64)
	size := narrow(data, out[:room])
	if !bytes.Equal(out[:size], want) || len(bytes.Trim(out[size:], "\xff")) > 0 {
		t.Fatalf("narrow(%x) into %d bytes gave %d of %x, want %x", data, room, size, out, want)
	}
}

func TestTranscodingMatchesTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	common := []string{"a", "\x00", "\x7f", "\u0080", "é", "\u07ff", "\u0800", "€", "\ud7ff", "\ue000", "\uffff"}
	rare := []string{"😀", "\x80", "\xc0\x80", "\xc3", "\xe2\x82", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf5", "\x00\xd8", ""}
	for range 20000 {
		var pieces []string
		for range 1 + random.IntN(120) {
			pieces = append(pieces, common[random.IntN(len(common))])
		}
		pieces[random.IntN(len(pieces))] = rare[random.IntN(len(rare))]
		text := []byte(strings.Join(pieces, ""))
		checkWiden(t, text)
		checkNarrow(t, text, random.IntN(2*len(text)+1))
		units, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode(bytes.Runes(text)))
		checkNarrow(t, units, random.IntN(2*len(text)+1))
	}
}

func FuzzTranscoding(f *testing.F) {
	f.Add([]byte(strings.Repeat("café € 😀", 9)), uint16(100))
	f.Fuzz(func(t *testing.T, data []byte, room uint16) {
		checkWiden(t, data)
		checkNarrow(t, data, int(room))
		if got, want := utf16Length(data), len(utf16.Encode(bytes.Runes(data))); utf8.Valid(data) && got != want {
			t.Errorf("utf16Length(%q) = %d, want %d", data, got, want)
		}
	})
}
