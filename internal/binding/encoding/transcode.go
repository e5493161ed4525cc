package encoding

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// Where the vector code stops, this many bytes are done a character at a time before it tries again.
const detour = 32

// transcodesQuickly says whether widen and narrow beat V8, which takes a character at a time.
//
//op:sync
func transcodesQuickly() bool { return hasVectors() }

// widen turns UTF-8 into UTF-16LE and returns the size of that in bytes, or -1 if the text is not valid.
// out has two bytes for each of text.
//
//op:sync
func widen(text, out []byte) int {
	if len(out) < 2*len(text) {
		return -1
	}
	read, written := 0, 0
	for read < len(text) {
		if hasVectors() {
			r, w := widenBlocks(text[read:], out[written:])
			read, written = read+r, written+w
		}
		for stop := min(read+detour, len(text)); read < stop; {
			r, size := utf8.DecodeRune(text[read:])
			if r == utf8.RuneError && size == 1 {
				return -1
			}
			if size == utf8.UTFMax {
				lead, trail := utf16.EncodeRune(r)
				binary.LittleEndian.PutUint16(out[written:], uint16(lead))
				r, written = trail, written+2
			}
			binary.LittleEndian.PutUint16(out[written:], uint16(r))
			read, written = read+size, written+2
		}
	}
	return written
}

// narrow turns UTF-16LE into as many whole characters of UTF-8 as fit, and returns their size.
// A lone surrogate becomes U+FFFD.
//
//op:sync
func narrow(units, out []byte) int {
	read, written := 0, 0
	for read+2 <= len(units) {
		if hasVectors() {
			r, w := narrowBlocks(units[read:], out[written:])
			read, written = read+r, written+w
		}
		for stop := min(read+detour, len(units)-1); read < stop; read += 2 {
			r := rune(binary.LittleEndian.Uint16(units[read:]))
			if utf16.IsSurrogate(r) {
				var trail rune
				if read+4 <= len(units) {
					trail = rune(binary.LittleEndian.Uint16(units[read+2:]))
				}
				if r = utf16.DecodeRune(r, trail); r != utf8.RuneError {
					read += 2
				}
			}
			if written+utf8.RuneLen(r) > len(out) {
				return written
			}
			written += utf8.EncodeRune(out[written:], r)
		}
	}
	return written
}
