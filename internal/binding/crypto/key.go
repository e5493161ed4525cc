package crypto

import (
	"errors"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/symmetric"
	"github.com/nodus-runtime/nodus/internal/op"
)

// key is an asymmetric key. Secret keys are plain bytes in JavaScript.
type key struct {
	op.Resource
	*keys.Key
}

func held(k *keys.Key, err error) (*key, error) {
	if err != nil {
		return nil, err
	}
	return &key{Key: k}, nil
}

// parseKey reads PEM, or DER if a structure is named. The data is a copy, of which the key may keep parts.
//
//op:sync
func parseKey(data, structure string, private, hasPassphrase bool, passphrase []byte) (*key, error) {
	if hasPassphrase {
		passphrase = append([]byte{}, passphrase...)
	}
	if structure == "" {
		return held(keys.ParsePEM([]byte(data), private, passphrase))
	}
	k, err := keys.ParseDER([]byte(data), structure, private, passphrase)
	if errors.Is(err, keys.ErrNoPassphrase) {
		err = op.TypeError("ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key")
	}
	return held(k, err)
}

// assembleKey builds a key from the members of a JWK, or from raw bytes.
//
//op:sync
func assembleKey(keyType, curve string, parts map[string]string) (*key, error) {
	copies := make(map[string][]byte, len(parts))
	for name, part := range parts {
		copies[name] = []byte(part)
	}
	return held(keys.FromParts(keyType, curve, copies))
}

// generateKey makes a private key.
//
//op:async
func generateKey(life *lifetime, spec keys.Spec) (*key, error) {
	return held(keys.Generate(life.ctx, spec))
}

// keyTypes lists the types of asymmetric key.
//
//op:sync
func keyTypes() []string { return keys.Types() }

type curveInfo struct {
	Name string
	NIST string `js:"nist,omitzero"`
	Bits int
}

// curves describes every elliptic curve.
//
//op:sync
func curves() (all []curveInfo) {
	for i := range keys.Curves {
		c := &keys.Curves[i]
		all = append(all, curveInfo{c.Name, c.NIST, c.Bits()})
	}
	return all
}

// kind returns Node's name for the key's type.
//
//op:sync
func (k *key) kind() string { return k.Type }

// details returns what asymmetricKeyDetails shows.
//
//op:sync
func (k *key) details() keys.Details { return k.Details() }

// parts returns the members of the key's JWK.
//
//op:sync
func (k *key) parts(private bool) map[string][]byte { return k.half(private).Parts() }

// equals compares the public halves.
//
//op:sync
func (k *key) equals(other *key) bool { return k.Equal(other.Key) }

// encode writes the key, or its public half. An empty cipher name means no encryption.
//
//op:sync
func (k *key) encode(private bool, structure string, pem bool, cipherName string, passphrase []byte) ([]byte, error) {
	cipher := symmetric.Named(cipherName)
	if cipher == nil && cipherName != "" {
		return nil, errUnknownCipher
	}
	return k.half(private).Encode(keys.Encoding{Structure: structure, PEM: pem, Cipher: cipher, Passphrase: passphrase})
}

func (k *key) half(private bool) *keys.Key {
	if private {
		return k.Key
	}
	return k.Public()
}

// agree returns the secret shared with a peer.
//
//op:async
func (k *key) agree(peer *key) ([]byte, error) { return k.Agree(peer.Key) }

type encapsulation struct{ SharedKey, Ciphertext []byte }

// encapsulate makes a secret for the key's owner.
//
//op:async
func (k *key) encapsulate() (*encapsulation, error) {
	shared, ciphertext, err := k.Encapsulate()
	if err != nil {
		return nil, ossl.Failed("Encapsulation failed")
	}
	return &encapsulation{shared, ciphertext}, nil
}

// decapsulate recovers that secret.
//
//op:async
func (k *key) decapsulate(ciphertext []byte) ([]byte, error) {
	shared, err := k.Decapsulate(ciphertext)
	if err != nil {
		return nil, ossl.Failed("Decapsulation failed")
	}
	return shared, nil
}
