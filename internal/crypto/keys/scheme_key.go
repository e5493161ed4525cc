package keys

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"encoding/asn1"
	"slices"
)

// schemeKey has no secret if it is public, or was read in expanded form.
type schemeKey struct {
	scheme         *scheme
	public, secret []byte
	private        any
}

func (s *scheme) parse(payload []byte, private bool) (*Key, error) {
	if !private {
		if len(payload) != s.publicSize {
			return nil, errMalformed
		}
		return &Key{s.name, false, &schemeKey{scheme: s, public: slices.Clone(payload)}}, nil
	}
	if s.bare {
		return s.fromSecret(payload)
	}
	var value asn1.RawValue
	if err := unmarshal(payload, &value); err != nil {
		return nil, err
	}
	// A lattice key is its seed, its expanded form, or both.
	switch {
	case s.load == nil || value.Class == asn1.ClassContextSpecific:
		return s.fromSecret(value.Bytes)
	case value.Tag == asn1.TagOctetString:
		public, loaded, err := s.load(value.Bytes)
		if err != nil {
			return nil, errMalformed
		}
		return &Key{s.name, true, &schemeKey{s, public, nil, loaded}}, nil
	}
	var both struct{ Seed, Expanded []byte }
	if err := unmarshal(payload, &both); err != nil {
		return nil, err
	}
	key, err := s.fromSecret(both.Seed)
	if err != nil || !bytes.Equal(binaryOf(key.material.(*schemeKey).private), both.Expanded) {
		return nil, errMalformed
	}
	return key, nil
}

func (k *schemeKey) algorithm() algorithmIdentifier { return identify(k.scheme.oid, nil) }

func (k *schemeKey) publicBytes() []byte { return k.public }

func (k *schemeKey) privateBytes() []byte {
	switch {
	case k.scheme.bare:
		return k.secret
	case k.scheme.load == nil:
		return marshal(k.secret)
	case k.secret == nil:
		return marshal(binaryOf(k.private))
	}
	return marshal(asn1.RawValue{Class: asn1.ClassContextSpecific, Bytes: k.secret})
}

func (*schemeKey) describe(*Details) {}

func (k *schemeKey) signer() crypto.Signer {
	if private, ok := k.private.(ed25519.PrivateKey); ok {
		return private
	}
	return nil
}

func (k *schemeKey) parts(private bool) map[string][]byte {
	parts := map[string][]byte{"public": k.public}
	if private && k.secret != nil {
		parts["secret"] = k.secret
	}
	return parts
}

func (k *schemeKey) sign(message, context []byte) ([]byte, error) {
	return k.scheme.signatures.sign(k.private, message, context)
}

func (k *schemeKey) verify(message, signature, context []byte) bool {
	return k.scheme.signatures.verify(k.public, message, signature, context)
}

func (k *schemeKey) agree(peer material) ([]byte, error) {
	if k.scheme.exchange == nil {
		return nil, errWrongKeyType
	}
	return k.scheme.exchange(k.private, peer.publicBytes())
}
