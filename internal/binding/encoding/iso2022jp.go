package encoding

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/transform"
)

// iso2022JP decodes as the Encoding standard says. The decoder in x/text accepts text that the standard refuses,
// such as an escape straight after another, which could hide markup from a filter.
type iso2022JP struct {
	set         characterSet
	afterEscape bool
	pairs       transform.Transformer
}

type characterSet int

const (
	ascii characterSet = iota
	roman
	katakana
	jis0208
)

const escape = 0x1b

func newISO2022JP() *iso2022JP { return &iso2022JP{pairs: japanese.EUCJP.NewDecoder()} }

// Reset implements transform.Transformer.
func (d *iso2022JP) Reset() { d.set, d.afterEscape = ascii, false }

// Transform implements transform.Transformer.
func (d *iso2022JP) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		rest := src[read:]
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if !atEOF && d.isUnfinished(rest) {
			return written, read, transform.ErrShortSrc
		}
		if set, found := setChosenBy(rest); found {
			if d.afterEscape {
				written += utf8.EncodeRune(dst[written:], utf8.RuneError)
			}
			d.set, d.afterEscape = set, true
			read += 3
			continue
		}
		character, size := d.next(rest)
		d.afterEscape = false
		written, read = written+utf8.EncodeRune(dst[written:], character), read+size
	}
	return written, read, nil
}

func isGraphic(c byte) bool { return '!' <= c && c <= '~' }

func (d *iso2022JP) isUnfinished(text []byte) bool {
	if text[0] == escape {
		return len(text) == 1 || len(text) == 2 && (text[1] == '(' || text[1] == '$')
	}
	return d.set == jis0208 && len(text) == 1 && isGraphic(text[0])
}

func setChosenBy(text []byte) (set characterSet, found bool) {
	switch string(text[:min(len(text), 3)]) {
	case "\x1b(B":
		return ascii, true
	case "\x1b(J":
		return roman, true
	case "\x1b(I":
		return katakana, true
	case "\x1b$@", "\x1b$B":
		return jis0208, true
	}
	return ascii, false
}

func (d *iso2022JP) next(text []byte) (character rune, size int) {
	const shiftOut, shiftIn = 0x0e, 0x0f
	switch c := text[0]; {
	case d.set == jis0208 && isGraphic(c) && len(text) > 1 && text[1] != escape:
		return d.pair(c, text[1]), 2
	case d.set > roman && (c == '\r' || c == '\n'): // Node departs from the standard here, as mail needs
		d.set = ascii
		return rune(c), 1
	case d.set == katakana && '!' <= c && c <= '_':
		return '｡' + rune(c-'!'), 1
	case d.set == roman && c == '\\':
		return '¥', 1
	case d.set == roman && c == '~':
		return '‾', 1
	case d.set <= roman && c < utf8.RuneSelf && c != escape && c != shiftOut && c != shiftIn:
		return rune(c), 1
	}
	return utf8.RuneError, 1
}

// EUC-JP has the same pairs, with their top bits set.
func (d *iso2022JP) pair(lead, trail byte) rune {
	if !isGraphic(trail) {
		return utf8.RuneError
	}
	var text [2 * utf8.UTFMax]byte
	size, _, _ := d.pairs.Transform(text[:], []byte{lead | 0x80, trail | 0x80}, true)
	character, _ := utf8.DecodeRune(text[:size])
	return character
}
