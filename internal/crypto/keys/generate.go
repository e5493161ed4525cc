package keys

import (
	"cmp"
	"context"
	"math/big"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
)

// Spec describes a key to generate. A type ignores the fields that are not its own.
type Spec struct {
	Type string
	// Bits is the size of RSA's or DSA's modulus, or of a new prime for Diffie-Hellman.
	Bits        int
	Exponent    int
	DivisorBits int
	// Any of these three restricts an RSA-PSS key.
	Hash, MaskHash string
	SaltLength     *int
	Curve          string
	Explicit       bool
	Prime          []byte
	Generator      int64
}

// Types returns the name of every type of key.
func Types() []string {
	names := []string{"rsa", "rsa-pss", "dsa", "dh", "ec"}
	for _, s := range schemes() {
		names = append(names, s.name)
	}
	return names
}

// Generate makes a private key. A search for primes of our own stops when ctx ends.
func Generate(ctx context.Context, spec Spec) (*Key, error) {
	switch spec.Type {
	case "rsa":
		return generateRSA(ctx, spec.Bits, spec.Exponent)
	case "rsa-pss":
		return generateRSAPSS(ctx, spec)
	case "dsa":
		return generateDSA(ctx, spec.Bits, cmp.Or(spec.DivisorBits, 224))
	case "ec":
		return generateEC(CurveNamed(spec.Curve), spec.Explicit)
	case "dh":
		if spec.Prime != nil {
			return generateDH(Group{new(big.Int).SetBytes(spec.Prime), big.NewInt(spec.Generator)})
		}
		group, err := GenerateGroup(ctx, spec.Bits, spec.Generator)
		if err != nil {
			return nil, err
		}
		return generateDH(*group)
	}
	if s := schemeNamed(spec.Type); s != nil {
		return s.generate()
	}
	return nil, errWrongKeyType
}

func generateRSAPSS(ctx context.Context, spec Spec) (*Key, error) {
	var restrictions *PSS
	if spec.Hash != "" || spec.MaskHash != "" || spec.SaltLength != nil {
		hash, maskHash := digest.Named(cmp.Or(spec.Hash, "sha1")), digest.Named(cmp.Or(spec.MaskHash, spec.Hash, "sha1"))
		if hash == nil || maskHash == nil || hash.ID == 0 || maskHash.ID == 0 {
			return nil, errDigestNotAllowed
		}
		restrictions = &PSS{hash, maskHash, *cmp.Or(spec.SaltLength, &hash.Size)}
	}
	key, err := generateRSA(ctx, spec.Bits, spec.Exponent)
	if err != nil {
		return nil, err
	}
	return key.forPSS(restrictions), nil
}
