package keys

import (
	"math/big"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// SignOptions shape a signature. A type of key ignores those that are not its own.
type SignOptions struct {
	// Hash is nil for the key's default.
	Hash *digest.Algorithm
	// Hashed says that the data is already a digest.
	Hashed bool
	// Padding, SaltLength and MaskHash are RSA's. Zero and nil choose defaults, but not for the salt.
	Padding    int
	SaltLength int
	MaskHash   *digest.Algorithm
	// Concatenated writes the two numbers of DSA and ECDSA as IEEE P1363 does, instead of in DER.
	Concatenated bool
	Context      []byte
}

type digestSigner interface {
	signDigest(hashed []byte, o *SignOptions) ([]byte, error)
	verifyDigest(hashed, signature []byte, o *SignOptions) (bool, error)
}

// prepare returns what signs digests and the digest to sign, or nil for a key that signs whole messages.
func (k *Key) prepare(data []byte, o *SignOptions) (digestSigner, []byte, error) {
	if m, ok := k.material.(*schemeKey); ok && m.scheme.signatures != nil {
		if o.Hashed {
			return nil, nil, ossl.NodeError{Code: "ERR_CRYPTO_UNSUPPORTED_OPERATION", Message: "Unsupported crypto operation"}
		}
		if o.Hash != nil {
			return nil, nil, errInvalidDigest
		}
		return nil, data, nil
	}
	signer, ok := k.material.(digestSigner)
	if !ok {
		return nil, nil, errWrongKeyType
	}
	if len(o.Context) > 0 {
		return nil, nil, ossl.Failed("Context parameter is unsupported")
	}
	if m, ok := k.material.(*rsaKey); ok && o.Hash == nil && m.restrictions != nil {
		o.Hash = m.restrictions.Hash
	} else if o.Hash == nil {
		o.Hash = digest.Named("sha256")
	}
	if !o.Hashed {
		data = o.Hash.Sum(data)
	}
	return signer, data, nil
}

// Sign signs data.
func (k *Key) Sign(data []byte, o SignOptions) ([]byte, error) {
	signer, data, err := k.prepare(data, &o)
	switch {
	case err != nil:
		return nil, err
	case !k.Private:
		return nil, errWrongKeyType
	case signer == nil:
		return k.material.(*schemeKey).sign(data, o.Context)
	}
	return signer.signDigest(data, &o)
}

// Verify checks a signature. An error is about the key or the options, never the signature.
func (k *Key) Verify(data, signature []byte, o SignOptions) (bool, error) {
	signer, data, err := k.prepare(data, &o)
	switch {
	case err != nil:
		return false, err
	case signer == nil:
		return k.material.(*schemeKey).verify(data, signature, o.Context), nil
	}
	return signer.verifyDigest(data, signature, &o)
}

// numberPair is a signature of DSA or ECDSA.
type numberPair struct{ R, S *big.Int }

func (p numberPair) encode(order *big.Int, concatenated bool) []byte {
	if !concatenated {
		return marshal(p)
	}
	size := byteLength(order)
	out := make([]byte, 2*size)
	p.R.FillBytes(out[:size])
	p.S.FillBytes(out[size:])
	return out
}

// decodePair accepts only the one encoding of two numbers within the order.
func decodePair(signature []byte, order *big.Int, concatenated bool) (p numberPair, ok bool) {
	if concatenated {
		half := len(signature) / 2
		p = numberPair{new(big.Int).SetBytes(signature[:half]), new(big.Int).SetBytes(signature[half:])}
	} else if unmarshal(signature, &p) != nil {
		return p, false
	}
	inRange := p.R.Sign() > 0 && p.S.Sign() > 0 && p.R.Cmp(order) < 0 && p.S.Cmp(order) < 0
	return p, inRange && string(p.encode(order, concatenated)) == string(signature)
}
