package symmetric

import (
	"bytes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha1"
	"crypto/subtle"
	"encoding/binary"
	"slices"
)

// wrapper is a mode that takes each update for a whole key. It returns nil for input that it refuses.
type wrapper func(in []byte) []byte

func (w wrapper) update(out, in []byte) ([]byte, error) {
	result := w(in)
	if result == nil {
		return nil, ErrState
	}
	return append(out, result...), nil
}

func (wrapper) final(out []byte) ([]byte, error) { return out, nil }

// keyWrap is RFC 3394, or with an IV of 4 bytes the padded form of RFC 5649.
type keyWrap struct {
	block cipher.Block
	iv    []byte
}

func startKeyWrap(s *Session, key *Key, iv []byte) (mode, error) {
	k := keyWrap{key.block, slices.Clone(iv)}
	if s.Decrypt {
		return wrapper(k.unwrap), nil
	}
	return wrapper(k.wrap), nil
}

func (k keyWrap) padded() bool { return len(k.iv) == 4 }

func (k keyWrap) wrap(in []byte) []byte {
	var data []byte
	switch {
	case k.padded() && len(in) > 0:
		data = slices.Concat(k.iv, binary.BigEndian.AppendUint32(nil, uint32(len(in))), in, make([]byte, -len(in)&7))
	case !k.padded() && len(in) >= 16 && len(in)%8 == 0:
		data = slices.Concat(k.iv, in)
	default:
		return nil
	}
	k.mix(data, false)
	return data
}

func (k keyWrap) unwrap(in []byte) []byte {
	if len(in)%8 != 0 || len(in) < 16 || len(in) < 24 && !k.padded() {
		return nil
	}
	data := slices.Clone(in)
	k.mix(data, true)
	if subtle.ConstantTimeCompare(data[:len(k.iv)], k.iv) == 0 {
		return nil
	}
	key := data[8:]
	if !k.padded() {
		return key
	}
	size := int(binary.BigEndian.Uint32(data[4:]))
	if size > len(key) || size <= len(key)-8 || !bytes.Equal(key[size:], make([]byte, len(key)-size)) {
		return nil
	}
	return key[:size]
}

// mix runs the six rounds over an integrity block and the halves after it, or undoes them.
func (k keyWrap) mix(data []byte, undo bool) {
	if len(data) == 16 {
		ecb{k.block, undo}.CryptBlocks(data, data)
		return
	}
	halves := len(data)/8 - 1
	pair := slices.Clone(data[:16])
	addStep := func(step int) { binary.BigEndian.PutUint64(pair, binary.BigEndian.Uint64(pair)^uint64(step)) }
	for step := 1; step <= 6*halves; step++ {
		at := step
		if undo {
			at = 6*halves + 1 - step
		}
		half := data[8+(at-1)%halves*8:][:8]
		copy(pair[8:], half)
		if undo {
			addStep(at)
			k.block.Decrypt(pair, pair)
		} else {
			k.block.Encrypt(pair, pair)
			addStep(at)
		}
		copy(half, pair[8:])
	}
	copy(data, pair[:8])
}

// startTripleDESWrap is RFC 3217.
func startTripleDESWrap(s *Session, key *Key, _ []byte) (mode, error) {
	block := key.block
	outerIV := []byte{0x4a, 0xdd, 0xa2, 0x2c, 0x79, 0xe8, 0x21, 0x05}
	checksum := func(key []byte) []byte {
		sum := sha1.Sum(key)
		return sum[:8]
	}
	wrap := func(key []byte) []byte {
		if len(key)%8 != 0 {
			return nil
		}
		data := slices.Concat(make([]byte, 8), key, checksum(key))
		_, _ = rand.Read(data[:8])
		cipher.NewCBCEncrypter(block, data[:8]).CryptBlocks(data[8:], data[8:])
		slices.Reverse(data)
		cipher.NewCBCEncrypter(block, outerIV).CryptBlocks(data, data)
		return data
	}
	unwrap := func(in []byte) []byte {
		if len(in)%8 != 0 || len(in) < 24 {
			return nil
		}
		data := make([]byte, len(in))
		cipher.NewCBCDecrypter(block, outerIV).CryptBlocks(data, in)
		slices.Reverse(data)
		cipher.NewCBCDecrypter(block, data[:8]).CryptBlocks(data[8:], data[8:])
		if key := data[8 : len(data)-8]; subtle.ConstantTimeCompare(checksum(key), data[len(data)-8:]) == 1 {
			return key
		}
		return nil
	}
	if s.Decrypt {
		return wrapper(unwrap), nil
	}
	return wrapper(wrap), nil
}
