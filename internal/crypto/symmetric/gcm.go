package symmetric

import (
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"errors"
)

// gcmKey is what GCM derives from a key alone.
type gcmKey struct {
	aead     cipher.AEAD
	hashKey  [16]byte // H
	zeroMask [16]byte // of the all-zero nonce
}

func newGCMKey(block cipher.Block) (*gcmKey, error) {
	aead, err := cipher.NewGCM(block)
	k := &gcmKey{aead: aead, zeroMask: [16]byte{15: 1}}
	block.Encrypt(k.hashKey[:], k.hashKey[:])
	block.Encrypt(k.zeroMask[:], k.zeroMask[:])
	return k, err
}

func startGCM(s *Session, key *Key, iv []byte) (_ mode, err error) {
	if len(iv) == 0 {
		return nil, errors.New("the nonce is empty")
	}
	if key.gcm == nil {
		if key.gcm, err = newGCMKey(key.block); err != nil {
			return nil, err
		}
	}
	g := &ghash{gcmKey: key.gcm}
	g.held = g.room[:0]
	first := g.firstCounter(iv)
	g.mask = first
	key.block.Encrypt(g.mask[:], g.mask[:])
	binary.BigEndian.PutUint32(first[12:], binary.BigEndian.Uint32(first[12:])+1)
	return &sealedStream{
		Session: s, stream: newCounter(key.block, first, 32), mac: g,
		appendLength: appendBitLength, limit: 1<<36 - 32,
	}, nil
}

func appendBitLength(out []byte, length uint64) []byte {
	return binary.BigEndian.AppendUint64(out, 8*length)
}

// ghash makes the GHASH inside Go's GCM resumable, so that a message need not be held in memory.
//
// Sealing nothing, with blocks A as associated data, yields GHASH(A, L) under a known mask, where L is A's
// length block. GHASH is linear: adding (L + B)H turns that into GHASH(A, B) for any last block B, and adding
// an earlier result to A's first block continues from it.
type ghash struct {
	*gcmKey
	mask  [16]byte // of the message's nonce
	state [16]byte
	nonce [12]byte
	// held is input not yet absorbed. A short message never leaves it before Sum.
	held []byte
	room [128]byte
}

// firstCounter is J0 of NIST SP 800-38D.
func (g *ghash) firstCounter(iv []byte) (first [16]byte) {
	if len(iv) == 12 {
		copy(first[:], iv)
		first[15] = 1
		return first
	}
	padded := make([]byte, (len(iv)+15)&^15+8)
	copy(padded, iv)
	g.absorb(appendBitLength(padded, uint64(len(iv))))
	first, g.state = g.state, [16]byte{}
	return first
}

// Write copies data, since absorb needs memory that it may change.
func (g *ghash) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if len(g.held) == pieceSize {
			g.absorb(g.held)
			g.held = g.held[:0]
		}
		size := min(len(rest), pieceSize-len(g.held))
		g.held, rest = append(g.held, rest[:size]...), rest[size:]
	}
	return len(data), nil
}

// Sum appends the tag. What was written must be whole blocks, at least one.
func (g *ghash) Sum(out []byte) []byte {
	g.absorb(g.held)
	subtle.XORBytes(g.state[:], g.state[:], g.mask[:])
	return append(out, g.state[:]...)
}

func (g *ghash) absorb(blocks []byte) {
	subtle.XORBytes(blocks, blocks[:16], g.state[:])
	head, last := blocks[:len(blocks)-16], blocks[len(blocks)-16:]
	g.aead.Seal(g.state[:0], g.nonce[:], nil, head)
	high, low := timesKey(binary.BigEndian.Uint64(last)^(8*uint64(len(head))), binary.BigEndian.Uint64(last[8:]), &g.hashKey)
	binary.BigEndian.PutUint64(last, high)
	binary.BigEndian.PutUint64(last[8:], low)
	subtle.XORBytes(g.state[:], g.state[:], last)
	subtle.XORBytes(g.state[:], g.state[:], g.zeroMask[:])
}

// timesKey multiplies one block by H in GCM's field, in constant time.
func timesKey(high, low uint64, key *[16]byte) (productHigh, productLow uint64) {
	keyHigh, keyLow := binary.BigEndian.Uint64(key[:]), binary.BigEndian.Uint64(key[8:])
	for _, word := range [...]uint64{high, low} {
		for range 64 {
			take := -(word >> 63)
			productHigh ^= keyHigh & take
			productLow ^= keyLow & take
			word <<= 1
			keyHigh, keyLow = keyHigh>>1^(0xe1<<56)&-(keyLow&1), keyLow>>1|keyHigh<<63
		}
	}
	return productHigh, productLow
}
