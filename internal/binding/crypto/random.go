package crypto

import (
	"crypto/rand"
	"encoding/hex"

	"github.com/nodus-runtime/nodus/internal/op"
)

// fillRandom overwrites out with random bytes.
//
//op:async
func fillRandom(out []byte) {
	_, _ = rand.Read(out) // It never fails.
}

// randomUUIDs returns version 4 UUIDs, one after another.
//
//op:sync
func randomUUIDs(count uint8) op.Latin1 {
	random := make([]byte, 16*int(count))
	fillRandom(random)
	text := make([]byte, 0, 36*int(count))
	for ; len(random) > 0; random = random[16:] {
		random[6] = random[6]&0x0f | 0x40
		random[8] = random[8]&0x3f | 0x80
		text = hex.AppendEncode(text, random[:4])
		for _, group := range [...][]byte{random[4:6], random[6:8], random[8:10], random[10:16]} {
			text = hex.AppendEncode(append(text, '-'), group)
		}
	}
	return text
}
