// Package encoding has the ops that examine bytes as text, and decode the web's legacy encodings.
package encoding

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

//op:sync
func isUTF8(data []byte) bool { return utf8.Valid(data) }

//op:sync
func isASCII(data []byte) bool {
	word := binary.NativeEndian.Uint64
	for ; len(data) >= 32; data = data[32:] {
		if (word(data)|word(data[8:])|word(data[16:])|word(data[24:]))&0x8080808080808080 != 0 {
			return false
		}
	}
	for _, b := range data {
		if b >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// utf16Length is the length of the string that UTF-8 decodes to.
//
//op:sync
func utf16Length(data []byte) int {
	if isASCII(data) {
		return len(data)
	}
	length := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		// The valid start of a broken sequence becomes one replacement character, however long it is.
		for r == utf8.RuneError && size < len(data) && !utf8.FullRune(data[:size+1]) {
			size++
		}
		length += utf16.RuneLen(r)
		data = data[size:]
	}
	return length
}
