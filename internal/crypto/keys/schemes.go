package keys

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"encoding"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cloudflare/circl/dh/x448"
	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/mlkem/mlkem1024"
	"github.com/cloudflare/circl/kem/mlkem/mlkem512"
	"github.com/cloudflare/circl/kem/mlkem/mlkem768"
	"github.com/cloudflare/circl/sign"
	"github.com/cloudflare/circl/sign/ed448"
	"github.com/cloudflare/circl/sign/mldsa/mldsa44"
	"github.com/cloudflare/circl/sign/mldsa/mldsa65"
	"github.com/cloudflare/circl/sign/mldsa/mldsa87"
	"github.com/cloudflare/circl/sign/slhdsa"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// scheme is an algorithm whose keys are plain strings of bytes.
type scheme struct {
	name, oid              string
	publicSize, secretSize int
	// derive returns the public key of a secret, and the private key in its library's form.
	derive func(secret []byte) (public []byte, private any, err error)
	// newSecret is nil where any random bytes will do.
	newSecret func() []byte
	// load reads the expanded private key of a lattice scheme, whose secret is a seed.
	load func(expanded []byte) (public []byte, private any, err error)
	// bare says that PKCS #8 holds the secret without an OCTET STRING around it.
	bare bool

	// A scheme has one of these.
	signatures *signatures
	exchange   func(private any, peer []byte) ([]byte, error)
	kem        kem.Scheme
}

type signatures struct {
	sign   func(private any, message, context []byte) ([]byte, error)
	verify func(public, message, signature, context []byte) bool
}

var errDerivation = ossl.Provider.Reason(164, "failed during derivation")

var schemes = sync.OnceValue(func() []*scheme {
	const nist = "2.16.840.1.101.3.4."
	all := []*scheme{ed25519Scheme(), signingScheme(ed448.Scheme(), "1.3.101.113"), x25519Scheme(), x448Scheme()}
	for i, s := range []sign.Scheme{mldsa44.Scheme(), mldsa65.Scheme(), mldsa87.Scheme()} {
		lattice := signingScheme(s, fmt.Sprint(nist, "3.", 17+i))
		lattice.load = signingLoader(s)
		all = append(all, lattice)
	}
	for i, s := range []kem.Scheme{mlkem512.Scheme(), mlkem768.Scheme(), mlkem1024.Scheme()} {
		all = append(all, kemScheme(s, fmt.Sprint(nist, "4.", 1+i)))
	}
	arc := 20
	for _, hash := range []string{"SHA2", "SHAKE"} {
		for _, variant := range []string{"128s", "128f", "192s", "192f", "256s", "256f"} {
			id, _ := slhdsa.IDByName("SLH-DSA-" + hash + "-" + variant)
			all = append(all, hashBasedScheme(id.Scheme(), fmt.Sprint(nist, "3.", arc)))
			arc++
		}
	}
	return all
})

// schemeNamed returns the scheme with that name or OID, or nil.
func schemeNamed(name string) *scheme {
	for _, s := range schemes() {
		if s.name == name || s.oid == name {
			return s
		}
	}
	return nil
}

func binaryOf(key any) []byte {
	data, _ := key.(encoding.BinaryMarshaler).MarshalBinary() // A key that the library made always has one.
	return data
}

func ed25519Scheme() *scheme {
	return &scheme{
		name: "ed25519", oid: "1.3.101.112", publicSize: ed25519.PublicKeySize, secretSize: ed25519.SeedSize,
		derive: func(seed []byte) ([]byte, any, error) {
			private := ed25519.NewKeyFromSeed(seed)
			return private.Public().(ed25519.PublicKey), private, nil
		},
		signatures: &signatures{
			func(private any, message, context []byte) ([]byte, error) {
				return private.(ed25519.PrivateKey).Sign(nil, message, &ed25519.Options{Context: string(context)})
			},
			func(public, message, signature, context []byte) bool {
				return ed25519.VerifyWithOptions(public, message, signature, &ed25519.Options{Context: string(context)}) == nil
			},
		},
	}
}

func x25519Scheme() *scheme {
	return &scheme{
		name: "x25519", oid: "1.3.101.110", publicSize: 32, secretSize: 32,
		derive: func(secret []byte) ([]byte, any, error) {
			private, err := ecdh.X25519().NewPrivateKey(secret)
			if err != nil {
				return nil, nil, err
			}
			return private.PublicKey().Bytes(), private, nil
		},
		exchange: func(private any, peer []byte) ([]byte, error) {
			public, err := ecdh.X25519().NewPublicKey(peer)
			if err != nil {
				return nil, err
			}
			shared, err := private.(*ecdh.PrivateKey).ECDH(public)
			if err != nil {
				return nil, errDerivation
			}
			return shared, nil
		},
	}
}

func x448Scheme() *scheme {
	return &scheme{
		name: "x448", oid: "1.3.101.111", publicSize: x448.Size, secretSize: x448.Size,
		derive: func(secret []byte) ([]byte, any, error) {
			var public x448.Key
			x448.KeyGen(&public, (*x448.Key)(secret))
			return public[:], (*x448.Key)(secret), nil
		},
		exchange: func(private any, peer []byte) ([]byte, error) {
			var shared x448.Key
			if !x448.Shared(&shared, private.(*x448.Key), (*x448.Key)(peer)) {
				return nil, errDerivation
			}
			return shared[:], nil
		},
	}
}

func signingScheme(s sign.Scheme, oid string) *scheme {
	return &scheme{
		name: strings.ToLower(s.Name()), oid: oid, publicSize: s.PublicKeySize(), secretSize: s.SeedSize(),
		derive: func(seed []byte) ([]byte, any, error) {
			public, private := s.DeriveKey(seed)
			return binaryOf(public), private, nil
		},
		signatures: &signatures{
			func(private any, message, context []byte) ([]byte, error) {
				return s.Sign(private.(sign.PrivateKey), message, &sign.SignatureOpts{Context: string(context)}), nil
			},
			func(public, message, signature, context []byte) bool {
				key, err := s.UnmarshalBinaryPublicKey(public)
				return err == nil && len(signature) == s.SignatureSize() &&
					s.Verify(key, message, signature, &sign.SignatureOpts{Context: string(context)})
			},
		},
	}
}

func signingLoader(s sign.Scheme) func([]byte) ([]byte, any, error) {
	return func(encoded []byte) ([]byte, any, error) {
		private, err := s.UnmarshalBinaryPrivateKey(encoded)
		if err != nil {
			return nil, nil, err
		}
		return binaryOf(private.Public()), private, nil
	}
}

// hashBasedScheme is SLH-DSA, whose secret is the whole private key.
func hashBasedScheme(s sign.Scheme, oid string) *scheme {
	result := signingScheme(s, oid)
	result.secretSize, result.derive, result.bare = s.PrivateKeySize(), signingLoader(s), true
	result.newSecret = func() []byte {
		_, private := s.DeriveKey(randomBytes(s.SeedSize()))
		return binaryOf(private)
	}
	return result
}

func kemScheme(s kem.Scheme, oid string) *scheme {
	return &scheme{
		name: strings.ToLower(s.Name()), oid: oid, publicSize: s.PublicKeySize(), secretSize: s.SeedSize(), kem: s,
		derive: func(seed []byte) ([]byte, any, error) {
			public, private := s.DeriveKeyPair(seed)
			return binaryOf(public), private, nil
		},
		load: func(expanded []byte) ([]byte, any, error) {
			private, err := s.UnmarshalBinaryPrivateKey(expanded)
			if err != nil {
				return nil, nil, err
			}
			return binaryOf(private.Public()), private, nil
		},
	}
}

// fromParts takes "public", "secret", or both if they match.
func (s *scheme) fromParts(parts map[string][]byte) (*Key, error) {
	public, hasPublic := parts["public"]
	secret, private := parts["secret"]
	if !private {
		return s.parse(public, false)
	}
	key, err := s.fromSecret(secret)
	if err == nil && hasPublic && !bytes.Equal(public, key.material.publicBytes()) {
		return nil, errMalformed
	}
	return key, err
}

func (s *scheme) fromSecret(secret []byte) (*Key, error) {
	if len(secret) != s.secretSize {
		return nil, errMalformed
	}
	secret = slices.Clone(secret)
	public, private, err := s.derive(secret)
	if err != nil {
		return nil, errMalformed
	}
	return &Key{s.name, true, &schemeKey{s, public, secret, private}}, nil
}

func (s *scheme) generate() (*Key, error) {
	if s.newSecret != nil {
		return s.fromSecret(s.newSecret())
	}
	return s.fromSecret(randomBytes(s.secretSize))
}
