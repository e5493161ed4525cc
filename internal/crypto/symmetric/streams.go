package symmetric

import (
	"cmp"
	"crypto/cipher"
	"encoding/binary"
	"math"
	"slices"

	"golang.org/x/crypto/chacha20"
)

// stream is a mode whose output is as long as its input.
type stream struct{ cipher.Stream }

func (s stream) update(out, in []byte) ([]byte, error) {
	out, added := extend(out, len(in))
	s.XORKeyStream(added, in)
	return out, nil
}

func (stream) final(out []byte) ([]byte, error) { return out, nil }

func startCTR(s *Session, key *Key, iv []byte) (mode, error) {
	return stream{newCounter(key.block, [16]byte(iv), cmp.Or(s.CounterBits, 128))}, nil
}

//nolint:staticcheck // Node offers the mode.
func startOFB(_ *Session, key *Key, iv []byte) (mode, error) {
	return stream{cipher.NewOFB(key.block, iv)}, nil
}

//nolint:staticcheck // Node offers the mode.
func startCFB(s *Session, key *Key, iv []byte) (mode, error) {
	if s.Decrypt {
		return stream{cipher.NewCFBDecrypter(key.block, iv)}, nil
	}
	return stream{cipher.NewCFBEncrypter(key.block, iv)}, nil
}

func startCFB8(s *Session, key *Key, iv []byte) (mode, error) {
	return stream{&cfb8{key.block, s.Decrypt, slices.Clone(iv), make([]byte, len(iv))}}, nil
}

// chaCha takes OpenSSL's IV: a little-endian counter, then the nonce, into whose first word the counter carries.
type chaCha struct {
	*chacha20.Cipher
	secret      []byte
	iv          [16]byte
	beforeCarry uint64 // bytes
}

func startChaCha(_ *Session, key *Key, iv []byte) (mode, error) {
	c := &chaCha{secret: key.secret, iv: [16]byte(iv)}
	c.restart()
	return stream{c}, nil
}

func (c *chaCha) restart() {
	const blockSize = 64
	count := binary.LittleEndian.Uint32(c.iv[:])
	c.Cipher, _ = chacha20.NewUnauthenticatedCipher(c.secret, c.iv[4:]) // The sizes are right.
	c.SetCounter(count)
	c.beforeCarry = (1<<32 - uint64(count)) * blockSize
}

func (c *chaCha) XORKeyStream(out, in []byte) {
	if head := c.beforeCarry; uint64(len(in)) > head {
		c.Cipher.XORKeyStream(out, in[:head])
		out, in = out[head:], in[head:]
		binary.LittleEndian.PutUint64(c.iv[:], (binary.LittleEndian.Uint64(c.iv[:])|math.MaxUint32)+1)
		c.restart()
	}
	c.beforeCarry -= uint64(len(in))
	c.Cipher.XORKeyStream(out, in)
}

// cfb8 is cipher feedback a byte at a time.
type cfb8 struct {
	block          cipher.Block
	decrypt        bool
	register, mask []byte
}

func (c *cfb8) XORKeyStream(out, in []byte) {
	for i, feedback := range in {
		c.block.Encrypt(c.mask, c.register)
		out[i] = feedback ^ c.mask[0]
		if !c.decrypt {
			feedback = out[i]
		}
		c.register[copy(c.register, c.register[1:])] = feedback
	}
}

// counter is CTR in which only the low bits count, and wrap without a carry.
type counter struct {
	cipher.Stream
	block      cipher.Block
	afterWrap  [16]byte
	beforeWrap uint64 // bytes
}

func newCounter(block cipher.Block, iv [16]byte, bits int) *counter {
	c := &counter{cipher.NewCTR(block, iv[:]), block, iv, math.MaxUint64}
	var remaining [16]byte
	for i := 15; bits > 0; i, bits = i-1, bits-8 {
		mask := byte(1<<min(bits, 8) - 1)
		remaining[i] = ^iv[i] & mask
		c.afterWrap[i] &^= mask
	}
	if low := binary.BigEndian.Uint64(remaining[8:]); binary.BigEndian.Uint64(remaining[:]) == 0 && low < 1<<59 {
		c.beforeWrap = (low + 1) * 16
	}
	return c
}

// XORKeyStream wraps once at most: callers refuse a message that would use a count twice.
func (c *counter) XORKeyStream(out, in []byte) {
	if head := c.beforeWrap; uint64(len(in)) > head {
		c.Stream.XORKeyStream(out, in[:head])
		out, in = out[head:], in[head:]
		c.Stream, c.beforeWrap = cipher.NewCTR(c.block, c.afterWrap[:]), math.MaxUint64
	}
	c.beforeWrap -= uint64(len(in))
	c.Stream.XORKeyStream(out, in)
}
