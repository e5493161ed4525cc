package encoding

import (
	"errors"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"github.com/nodus-runtime/nodus/internal/op"
)

// nameOf returns the name of the encoding that a label stands for, or "".
//
//op:sync
func nameOf(label string) string {
	found, err := htmlindex.Get(label)
	if err != nil {
		return ""
	}
	name, _ := htmlindex.Name(found)
	return name
}

// characterTable gives the character of each byte of a single-byte encoding. It is empty for other encodings.
//
//op:sync
func characterTable(name string) []uint16 {
	if name == "iso-8859-8-i" {
		name = "iso-8859-8"
	}
	found, _ := htmlindex.Get(name)
	characters, ok := found.(*charmap.Charmap)
	if !ok {
		return []uint16{}
	}
	table := make([]uint16, 256)
	for b := range table {
		r := characters.DecodeByte(byte(b))
		if r == utf8.RuneError && b < 0xa0 {
			r = rune(b) // The web reads the unassigned bytes of this range as C1 controls.
		}
		table[b] = uint16(r)
	}
	return table
}

// A decoder reads a multi-byte encoding, in pieces.
type decoder struct {
	op.Resource
	transformer transform.Transformer
	unfinished  []byte
}

//op:sync
func newDecoder(name string) (*decoder, error) {
	if name == "iso-2022-jp" {
		return &decoder{transformer: newISO2022JP()}, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	return &decoder{transformer: found.NewDecoder()}, nil
}

// write decodes the next piece. After the last one, the decoder starts afresh.
//
//op:sync
func (d *decoder) write(data []byte, last bool) op.Text {
	if len(d.unfinished) > 0 {
		data = slices.Concat(d.unfinished, data)
	}
	text := make([]byte, 0, 2*len(data)+utf8.UTFMax)
	for {
		written, read, err := d.transformer.Transform(text[len(text):cap(text)], data, last)
		text, data = text[:len(text)+written], data[read:]
		if !errors.Is(err, transform.ErrShortDst) {
			break
		}
		text = slices.Grow(text, 3*len(data)+2*utf8.UTFMax)
	}
	d.unfinished = append(d.unfinished[:0], data...)
	if last {
		d.unfinished = nil
		d.transformer.Reset()
	}
	return text
}
