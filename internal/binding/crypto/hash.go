// Package crypto is the binding of node:crypto and WebCrypto. The algorithms are under internal/crypto.
package crypto

import (
	"crypto/hmac"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"hash"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
	"github.com/nodus-runtime/nodus/internal/op"
)

type hashInfo struct {
	Index      int
	Name       string
	Size       int
	BlockSize  int
	Extendable bool
}

// findHash describes the hash function with that name, if there is one.
//
//op:sync
func findHash(name string) *hashInfo {
	index := digest.Index(name)
	if index < 0 {
		return nil
	}
	a := &digest.All[index]
	return &hashInfo{index, a.Name, a.Size, a.New().BlockSize(), a.Extendable}
}

// at returns the item that an op's argument picks. Like a Reader, it panics to refuse the argument.
func at[T any](items []T, index uint8) *T {
	if int(index) >= len(items) {
		panic(op.RangeError("ERR_OUT_OF_RANGE", "No algorithm has the number %d", index))
	}
	return &items[index]
}

func hashAt(index uint8) *digest.Algorithm { return at(digest.All[:], index) }

// hashNames lists every name of every hash function.
//
//op:sync
func hashNames() []string {
	var names []string
	for i := range digest.All {
		names = append(names, digest.All[i].Names()...)
	}
	return names
}

// hashers lets a short job allocate nothing. It keeps the HMAC of the latest key, whose padding is hashed once.
type hashers struct {
	plain, keyed [len(digest.All)]hash.Hash
	keys         [len(digest.All)][]byte
	bytes        [64]byte
	text         [128]byte
}

var spareHashers = op.NewLocal(func(*op.Env) *hashers { return new(hashers) })

func (s *hashers) fresh(algorithm uint8, keyed bool, key []byte) hash.Hash {
	h := at(s.plain[:], algorithm)
	if keyed {
		h = &s.keyed[algorithm]
		if subtle.ConstantTimeCompare(key, s.keys[algorithm]) == 0 {
			*h, s.keys[algorithm] = nil, append(s.keys[algorithm][:0], key...)
		}
	}
	if *h == nil {
		*h = newHash(algorithm, keyed, key)
	} else {
		(*h).Reset()
	}
	return *h
}

func newHash(algorithm uint8, keyed bool, key []byte) hash.Hash {
	if keyed {
		return hmac.New(hashAt(algorithm).New, key)
	}
	return hashAt(algorithm).New()
}

// The forms of a digest, as lib/internal/crypto/digester.js numbers them.
const (
	asBuffer = iota
	asHex
	asBase64
	asBase64URL
)

// sum is a digest on its way to JavaScript.
type sum struct {
	data   []byte
	isText bool
}

func (s sum) Encode(w *op.Writer) {
	if s.isText {
		op.Latin1(s.data).Encode(w)
	} else {
		writeBytes(w, s.data)
	}
}

func (s *hashers) finish(h hash.Hash, size uint32, form uint8) sum {
	switch bytes := digest.Finish(h, s.bytes[:0], int(size)); form {
	case asHex:
		return sum{hex.AppendEncode(s.text[:0], bytes), true}
	case asBase64:
		return sum{base64.StdEncoding.AppendEncode(s.text[:0], bytes), true}
	case asBase64URL:
		return sum{base64.RawURLEncoding.AppendEncode(s.text[:0], bytes), true}
	default:
		return sum{bytes, false}
	}
}

// hashWhole returns the digest of head followed by tail, or their HMAC. Each argument costs a short hash a few
// percent, so the bytes of mode are, from the lowest: the algorithm, the form, and whether there is a key.
//
//op:sync
func hashWhole(env *op.Env, mode uint32, key, head op.Latin1, tail []byte, size uint32) sum {
	spare := spareHashers.Of(env)
	h := spare.fresh(uint8(mode), mode>>16 != 0, key)
	if len(head) > 0 {
		h.Write(head)
	}
	if len(tail) > 0 {
		h.Write(tail)
	}
	return spare.finish(h, size, uint8(mode>>8))
}

// hashOnce is hashWhole for its commonest case.
//
//op:sync
func hashOnce(env *op.Env, mode uint32, data []byte) sum {
	return hashWhole(env, mode, nil, nil, data, uint32(hashAt(uint8(mode)).Size))
}

// hashLong is hashWhole for input worth a trip to the pool.
//
//op:async
func hashLong(algorithm uint8, keyed bool, key, data []byte, size uint32) []byte {
	h := newHash(algorithm, keyed, key)
	h.Write(data)
	return digest.Finish(h, nil, int(size))
}

// hasher is a hash whose input is too long to wait in JavaScript.
type hasher struct {
	op.Resource
	hash hash.Hash
}

// openHasher starts a hash or an HMAC.
//
//op:sync
func openHasher(algorithm uint8, keyed bool, key op.Latin1) *hasher {
	return &hasher{hash: newHash(algorithm, keyed, key)}
}

// update adds head and then tail.
//
//op:sync
func (h *hasher) update(head op.Latin1, tail []byte) {
	h.hash.Write(head)
	h.hash.Write(tail)
}

// fork copies a hash, but not an HMAC.
//
//op:sync
func (h *hasher) fork() *hasher { return &hasher{hash: digest.Clone(h.hash)} }

// finish adds the last input, returns the digest and ends the resource.
//
//op:sync
func (h *hasher) finish(env *op.Env, head op.Latin1, tail []byte, size uint32, form uint8) sum {
	env.Remove(h)
	h.update(head, tail)
	return spareHashers.Of(env).finish(h.hash, size, form)
}

// equalInConstantTime compares two inputs of one length.
//
//op:sync
func equalInConstantTime(a, b []byte) bool { return subtle.ConstantTimeCompare(a, b) == 1 }
