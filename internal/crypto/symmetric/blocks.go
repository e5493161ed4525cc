package symmetric

import (
	"bytes"
	"crypto/cipher"
	"crypto/subtle"
)

// blocks feeds whole blocks to a block mode, and pads the last.
type blocks struct {
	*Session
	crypter cipher.BlockMode
	held    []byte
}

func startCBC(s *Session, key *Key, iv []byte) (mode, error) {
	if s.Decrypt {
		return &blocks{s, cipher.NewCBCDecrypter(key.block, iv), nil}, nil
	}
	return &blocks{s, cipher.NewCBCEncrypter(key.block, iv), nil}, nil
}

func startECB(s *Session, key *Key, _ []byte) (mode, error) {
	return &blocks{s, ecb{key.block, s.Decrypt}, nil}, nil
}

func (b *blocks) update(out, in []byte) ([]byte, error) {
	size := b.crypter.BlockSize()
	total := len(b.held) + len(in)
	ready := total - total%size
	// The last block of a ciphertext waits, since it may hold padding.
	if b.Decrypt && !b.Unpadded && ready == total {
		ready -= size
	}
	if ready <= 0 {
		b.held = append(b.held, in...)
		return out, nil
	}
	out, added := extend(out, ready)
	taken := copy(added[copy(added, b.held):], in)
	b.crypter.CryptBlocks(added, added)
	b.held = append(b.held[:0], in[taken:]...)
	return out, nil
}

func (b *blocks) final(out []byte) ([]byte, error) {
	size, last := b.crypter.BlockSize(), b.held
	if missing := size - len(last); !b.Decrypt && !b.Unpadded {
		last = append(last, bytes.Repeat([]byte{byte(missing)}, missing)...)
	}
	if len(last) == 0 && b.Unpadded {
		return out, nil
	}
	if len(last) != size {
		return nil, ErrFinalBlock
	}
	b.crypter.CryptBlocks(last, last)
	if b.Decrypt && !b.Unpadded {
		padding := int(last[size-1])
		valid := subtle.ConstantTimeLessOrEq(1, padding) & subtle.ConstantTimeLessOrEq(padding, size)
		for i, value := range last {
			valid &= subtle.ConstantTimeLessOrEq(padding, size-1-i) | subtle.ConstantTimeByteEq(value, byte(padding))
		}
		if valid == 0 {
			return nil, ErrBadDecrypt
		}
		last = last[:size-padding]
	}
	return append(out, last...), nil
}

type ecb struct {
	cipher.Block
	decrypt bool
}

func (e ecb) CryptBlocks(out, in []byte) {
	crypt := e.Encrypt
	if e.decrypt {
		crypt = e.Decrypt
	}
	for at, size := 0, e.BlockSize(); at < len(in); at += size {
		crypt(out[at:], in[at:])
	}
}
