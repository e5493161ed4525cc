// Package encoding has the ops that examine bytes as text, and decode the web's legacy encodings.
package encoding

import (
	"unicode/utf16"
	"unicode/utf8"
)

// utf16Length is the length of the string that UTF-8 decodes to.
//
//op:sync
func utf16Length(data []byte) int {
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
