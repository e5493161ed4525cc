// Package keys holds asymmetric keys: their formats, their generation, and what can be done with them.
// It knows nothing of JavaScript. A Key never changes, and any goroutine may use it.
package keys

import (
	"bytes"
	"crypto"
	"crypto/subtle"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// Key is a public key, or a private key with its public half.
type Key struct {
	// Type is Node's name for the algorithm, such as "rsa" or "ed25519".
	Type    string
	Private bool

	material material
}

// material is one family's form of a key.
type material interface {
	algorithm() algorithmIdentifier
	// publicBytes and privateBytes are the payloads of SPKI and PKCS #8.
	publicBytes() []byte
	privateBytes() []byte
	describe(details *Details)
}

// Details are the properties of a key that its type does not fix.
type Details struct {
	ModulusLength     int    `js:"modulusLength,omitzero"`
	PublicExponent    int    `js:"publicExponent,omitzero"`
	DivisorLength     int    `js:"divisorLength,omitzero"`
	HashAlgorithm     string `js:"hashAlgorithm,omitzero"`
	MGF1HashAlgorithm string `js:"mgf1HashAlgorithm,omitzero"`
	SaltLength        *int   `js:"saltLength,omitzero"`
	NamedCurve        string `js:"namedCurve,omitzero"`
}

// The failures that several families share.
var (
	ErrUnsupportedFormat = ossl.Decoder.Reason(0x8010c, "unsupported")
	errMalformed         = ossl.ASN1.Reason(168, "wrong tag")
	errWrongKeyType      = ossl.EVP.Reason(150, "operation not supported for this keytype")
	errInvalidDigest     = ossl.Provider.Reason(122, "invalid digest")
	errDigestNotAllowed  = ossl.Provider.Reason(174, "digest not allowed")
	errDifferentDomains  = ossl.Provider.Reason(203, "mismatching domain parameters")
)

// Details describes the key.
func (k *Key) Details() (details Details) {
	k.material.describe(&details)
	return details
}

// Public returns the public half.
func (k *Key) Public() *Key { return &Key{k.Type, false, k.material} }

// Equal reports whether two keys have the same public half. Only one private key fits it.
func (k *Key) Equal(other *Key) bool {
	if k.Type != other.Type || subtle.ConstantTimeCompare(k.material.publicBytes(), other.material.publicBytes()) == 0 {
		return false
	}
	if ec, ok := k.material.(*ecKey); ok {
		return ec.curve == other.material.(*ecKey).curve
	}
	return bytes.Equal(k.material.algorithm().Parameters.FullBytes, other.material.algorithm().Parameters.FullBytes)
}

// Signer returns the private key as crypto/tls takes it: RSA, ECDSA on a NIST curve, or Ed25519.
func (k *Key) Signer() (crypto.Signer, error) {
	if m, ok := k.material.(interface{ signer() crypto.Signer }); ok && k.Private {
		if signer := m.signer(); signer != nil {
			return signer, nil
		}
	}
	return nil, errWrongKeyType
}

// Agree returns the secret that a private key shares with a peer's key.
func (k *Key) Agree(peer *Key) ([]byte, error) {
	m, ok := k.material.(interface {
		agree(peer material) ([]byte, error)
	})
	if !ok || !k.Private || k.Type != peer.Type {
		return nil, errWrongKeyType
	}
	return m.agree(peer.material)
}

// Parts returns the members of the key's JWK, as bytes. An EC key's point is under "x" and "y".
// It is nil for a type that has no JWK.
func (k *Key) Parts() map[string][]byte {
	if m, ok := k.material.(interface {
		parts(private bool) map[string][]byte
	}); ok {
		return m.parts(k.Private)
	}
	return nil
}

// FromParts is the reverse of Parts. An EC key may have an encoded "point" instead of its coordinates,
// and a private key other than RSA's may lack its public half.
func FromParts(keyType, curve string, parts map[string][]byte) (*Key, error) {
	switch keyType {
	case "rsa":
		return rsaFromParts(parts)
	case "ec":
		return ecFromParts(curve, parts)
	}
	if s := schemeNamed(keyType); s != nil {
		return s.fromParts(parts)
	}
	return nil, errWrongKeyType
}
