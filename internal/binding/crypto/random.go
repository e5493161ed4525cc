package crypto

import (
	"crypto/aes"
	modes "crypto/cipher"
	"crypto/rand"
	"encoding/hex"

	"github.com/nodus-runtime/nodus/internal/op"
)

// From this size on, AES-CTR under a fresh key from the kernel is several times faster than the kernel.
const leastStretched = 1024

// fillRandom overwrites out with random bytes.
//
//op:async
func fillRandom(out []byte) {
	if len(out) < leastStretched {
		_, _ = rand.Read(out) // It never fails.
		return
	}
	var seed [32 + aes.BlockSize]byte
	fillRandom(seed[:])
	block, _ := aes.NewCipher(seed[:32]) // The size is right.
	clear(out)
	modes.NewCTR(block, seed[32:]).XORKeyStream(out, out)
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
