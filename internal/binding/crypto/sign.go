package crypto

import (
	"github.com/nodus-runtime/nodus/internal/crypto/keys"
)

// The flags of a signature, as lib/internal/crypto/signing.js numbers them.
const (
	alreadyHashed = 1 << iota
	concatenated
)

// signOptions takes -1 for the key's default hash.
func signOptions(hash int8, flags uint8, padding, saltLength int32, context []byte) keys.SignOptions {
	options := keys.SignOptions{
		Hashed: flags&alreadyHashed != 0, Concatenated: flags&concatenated != 0,
		Padding: int(padding), SaltLength: int(saltLength), Context: context,
	}
	if hash >= 0 {
		options.Hash = hashAt(uint8(hash))
	}
	return options
}

// sign signs a message or a digest.
//
//op:async
func (k *key) sign(data []byte, hash int8, flags uint8, padding, saltLength int32, context []byte) ([]byte, error) {
	return k.Sign(data, signOptions(hash, flags, padding, saltLength, context))
}

// verify checks the signature of a message or a digest.
//
//op:async
func (k *key) verify(signature, data []byte, hash int8, flags uint8, padding, saltLength int32, context []byte) (bool, error) {
	return k.Verify(data, signature, signOptions(hash, flags, padding, saltLength, context))
}

// crypt does one of RSA's four operations. The hash and the label are OAEP's.
//
//op:async
func (k *key) crypt(data []byte, decrypt, usePrivate bool, padding int32, hash uint8, label []byte) ([]byte, error) {
	return k.Crypt(data, keys.CryptOptions{
		Decrypt: decrypt, UsePrivate: usePrivate, Padding: int(padding), Hash: hashAt(hash), Label: label,
	})
}
