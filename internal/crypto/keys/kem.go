package keys

import (
	"github.com/cloudflare/circl/hpke"
	"github.com/cloudflare/circl/kem"
)

// kem returns the key's mechanism and its private key in that mechanism's form. Curves use the DHKEM of RFC 9180.
func (k *Key) kem() (mechanism kem.Scheme, private []byte) {
	name := k.Type
	switch m := k.material.(type) {
	case *ecKey:
		name, private = m.curve.NIST, m.scalar
	case *schemeKey:
		if private = m.secret; m.scheme.kem != nil {
			if k.Private {
				private = binaryOf(m.private)
			}
			return m.scheme.kem, private
		}
	}
	id, ok := map[string]hpke.KEM{
		"P-256": hpke.KEM_P256_HKDF_SHA256, "P-384": hpke.KEM_P384_HKDF_SHA384, "P-521": hpke.KEM_P521_HKDF_SHA512,
		"x25519": hpke.KEM_X25519_HKDF_SHA256, "x448": hpke.KEM_X448_HKDF_SHA512,
	}[name]
	if !ok {
		return nil, nil
	}
	return id.Scheme(), private
}

// Encapsulate returns a new secret, and the ciphertext from which the private key recovers it.
func (k *Key) Encapsulate() (shared, ciphertext []byte, err error) {
	if m, ok := k.material.(*rsaKey); ok && !m.pssOnly && m.public.N.BitLen() >= leastRSABits {
		shared = randomBelow(m.public.N).FillBytes(make([]byte, m.public.Size()))
		ciphertext, err = m.applyPublic(shared)
		return shared, ciphertext, err
	}
	mechanism, _ := k.kem()
	if mechanism == nil {
		return nil, nil, errWrongKeyType
	}
	public, err := mechanism.UnmarshalBinaryPublicKey(k.material.publicBytes())
	if err != nil {
		return nil, nil, err
	}
	ciphertext, shared, err = mechanism.Encapsulate(public)
	return shared, ciphertext, err
}

// Decapsulate recovers the secret.
func (k *Key) Decapsulate(ciphertext []byte) ([]byte, error) {
	if m, ok := k.material.(*rsaKey); ok && !m.pssOnly && k.Private && len(ciphertext) == m.public.Size() {
		return m.applyPrivate(ciphertext)
	}
	mechanism, encoded := k.kem()
	if mechanism == nil || !k.Private {
		return nil, errWrongKeyType
	}
	private, err := mechanism.UnmarshalBinaryPrivateKey(encoded)
	if err != nil {
		return nil, err
	}
	return mechanism.Decapsulate(private, ciphertext)
}
