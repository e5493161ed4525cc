package crypto

import (
	"crypto/hkdf"
	"crypto/pbkdf2"
	"crypto/sha3"
	"encoding/binary"
	"math/bits"
	"slices"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/scrypt"

	"github.com/nodus-runtime/nodus/internal/op"
)

// derivePbkdf2 is PBKDF2 with HMAC.
//
//op:async
func derivePbkdf2(hash uint8, password, salt string, iterations, size uint32) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil
	}
	return pbkdf2.Key(hashAt(hash).New, password, []byte(salt), int(iterations), int(size))
}

// deriveHkdf extracts and expands.
//
//op:async
func deriveHkdf(hash uint8, secret, salt, info string, size uint32) ([]byte, error) {
	return hkdf.Key(hashAt(hash).New, []byte(secret), []byte(salt), info, int(size))
}

// deriveScrypt is scrypt.
//
//op:async
func deriveScrypt(password, salt string, cost, blockSize, parallelism, size uint32) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil
	}
	if err := affordable(128 * float64(blockSize) * (float64(cost) + float64(parallelism))); err != nil {
		return nil, err
	}
	return scrypt.Key([]byte(password), []byte(salt), int(cost), int(blockSize), int(parallelism), int(size))
}

// deriveArgon2 is Argon2id, or Argon2i. Memory is in KiB.
//
//op:async
func deriveArgon2(hybrid bool, message, nonce string, passes, memory uint32, parallelism uint8, size uint32) ([]byte, error) {
	if passes == 0 || parallelism == 0 || size == 0 {
		return nil, op.RangeError("ERR_OUT_OF_RANGE", "Argon2 needs at least one pass, one lane and one byte of output")
	}
	if err := affordable(1024*float64(memory) + float64(size)); err != nil {
		return nil, err
	}
	derive := argon2.Key
	if hybrid {
		derive = argon2.IDKey
	}
	return derive([]byte(message), []byte(nonce), passes, memory, parallelism, size), nil
}

func newCShake(strong bool, function, customization []byte) *sha3.SHAKE {
	if strong {
		return sha3.NewCSHAKE256(function, customization)
	}
	return sha3.NewCSHAKE128(function, customization)
}

func squeeze(h *sha3.SHAKE, size uint32, inputs ...[]byte) []byte {
	for _, input := range inputs {
		_, _ = h.Write(input)
	}
	out := make([]byte, size)
	_, _ = h.Read(out)
	return out
}

// cshake is cSHAKE128, or cSHAKE256 if strong.
//
//op:async
func cshake(strong bool, function, customization, data []byte, size uint32) []byte {
	return squeeze(newCShake(strong, function, customization), size, data)
}

// kmac is KMAC128, or KMAC256 if strong: cSHAKE over the framing of NIST SP 800-185.
//
//op:async
func kmac(strong bool, secret, customization, data []byte, size uint32) []byte {
	digits := func(n int) []byte {
		return binary.BigEndian.AppendUint64(nil, uint64(n))[8-max(1, (bits.Len(uint(n))+7)/8):]
	}
	h := newCShake(strong, []byte("KMAC"), customization)
	keyBits, outputBits := digits(8*len(secret)), digits(8*int(size))
	framed := slices.Concat([]byte{1, byte(h.BlockSize()), byte(len(keyBits))}, keyBits, secret)
	padding := make([]byte, (h.BlockSize()-len(framed)%h.BlockSize())%h.BlockSize())
	return squeeze(h, size, framed, padding, data, outputBits, []byte{byte(len(outputBits))})
}
