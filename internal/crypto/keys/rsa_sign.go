package keys

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/subtle"
	"encoding/asn1"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

const oidMGF1 = "1.2.840.113549.1.1.8"

// Salt lengths with a meaning of their own.
const (
	SaltAsDigest = -1
	// SaltAny is the longest possible in signing, and any in verifying.
	SaltAny = -2
	// SaltUnset is what the key requires, or else SaltAny.
	SaltUnset = -5
)

var errPaddingMode = ossl.Provider.Reason(165, "illegal or unsupported padding mode")

// PSS holds the parameters of RSASSA-PSS.
type PSS struct {
	Hash, MaskHash *digest.Algorithm
	SaltLength     int
}

type pssParameters struct {
	Hash       algorithmIdentifier `asn1:"optional,explicit,tag:0"`
	Mask       algorithmIdentifier `asn1:"optional,explicit,tag:1"`
	SaltLength int                 `asn1:"optional,explicit,tag:2,default:20"`
}

// ParsePSS reads the parameters of an algorithm identifier.
func ParsePSS(der []byte) (*PSS, error) {
	var parameters pssParameters
	if err := unmarshal(der, &parameters); err != nil {
		return nil, err
	}
	var maskHash algorithmIdentifier
	if mask := parameters.Mask; mask.Algorithm != nil {
		if mask.Algorithm.String() != oidMGF1 || unmarshal(mask.Parameters.FullBytes, &maskHash) != nil {
			return nil, ErrUnsupportedFormat
		}
	}
	hashOf := func(id algorithmIdentifier) *digest.Algorithm {
		if id.Algorithm == nil {
			return digest.Named("sha1")
		}
		return digest.Named(id.Algorithm.String())
	}
	p := &PSS{hashOf(parameters.Hash), hashOf(maskHash), parameters.SaltLength}
	if p.Hash == nil || p.MaskHash == nil || p.SaltLength < 0 {
		return nil, ErrUnsupportedFormat
	}
	return p, nil
}

func (p *PSS) parameters() pssParameters {
	parameters := pssParameters{SaltLength: p.SaltLength}
	if p.Hash.Name != "sha1" {
		parameters.Hash = identify(p.Hash.OID, asn1.NullRawValue)
	}
	if p.MaskHash.Name != "sha1" {
		parameters.Mask = identify(oidMGF1, identify(p.MaskHash.OID, asn1.NullRawValue))
	}
	return parameters
}

// chooseScheme returns nil for PKCS #1 v1.5.
func (k *rsaKey) chooseScheme(o *SignOptions) (*PSS, error) {
	if o.Hash.ID == 0 {
		return nil, errDigestNotAllowed
	}
	if !k.pssOnly && (o.Padding == 0 || o.Padding == PaddingPKCS1) {
		return nil, nil
	}
	if o.Padding != 0 && o.Padding != PaddingPSS {
		return nil, errPaddingMode
	}
	p := &PSS{o.Hash, o.Hash, o.SaltLength}
	if o.MaskHash != nil {
		p.MaskHash = o.MaskHash
	}
	if p.SaltLength == SaltAsDigest {
		p.SaltLength = o.Hash.Size
	}
	if r := k.restrictions; r != nil {
		p.MaskHash = r.MaskHash
		switch {
		case p.SaltLength == SaltUnset:
			p.SaltLength = r.SaltLength
		case p.SaltLength >= 0 && p.SaltLength < r.SaltLength:
			return nil, ossl.Provider.Reason(172, "pss saltlen too small")
		}
		if o.Hash != r.Hash {
			return nil, errDigestNotAllowed
		}
	}
	return p, nil
}

// standard returns Go's options, or nil for what they cannot say: an empty salt, or a second hash function.
func (p *PSS) standard() *rsa.PSSOptions {
	if p.SaltLength == 0 || p.Hash != p.MaskHash {
		return nil
	}
	return &rsa.PSSOptions{SaltLength: max(p.SaltLength, rsa.PSSSaltLengthAuto)}
}

func (k *rsaKey) signDigest(hashed []byte, o *SignOptions) ([]byte, error) {
	p, err := k.chooseScheme(o)
	if err != nil {
		return nil, err
	}
	if p == nil {
		signature, err := rsa.SignPKCS1v15(nil, k.private, o.Hash.ID, hashed)
		if errors.Is(err, rsa.ErrMessageTooLong) {
			err = ossl.RSA.Reason(112, "digest too big for rsa key")
		}
		return signature, err
	}
	longest := (k.public.N.BitLen()+6)/8 - len(hashed) - 2
	if p.SaltLength < 0 {
		p.SaltLength = longest
	}
	if longest < 0 || p.SaltLength > longest {
		return nil, errTooLargeForKey
	}
	if options := p.standard(); options != nil {
		return rsa.SignPSS(rand.Reader, k.private, o.Hash.ID, hashed, options)
	}
	return k.applyPrivate(p.encode(hashed, randomBytes(p.SaltLength), k.public))
}

func (k *rsaKey) verifyDigest(hashed, signature []byte, o *SignOptions) (bool, error) {
	p, err := k.chooseScheme(o)
	if err != nil {
		return false, err
	}
	if p == nil {
		return rsa.VerifyPKCS1v15(k.public, o.Hash.ID, hashed, signature) == nil, nil
	}
	if options := p.standard(); options != nil {
		return rsa.VerifyPSS(k.public, o.Hash.ID, hashed, signature, options) == nil, nil
	}
	encoded, _ := k.applyPublic(signature)
	return len(signature) == len(encoded) && p.matches(hashed, encoded, k.public), nil
}

// encode is EMSA-PSS of RFC 8017, widened to the size of the modulus. The salt must fit.
func (p *PSS) encode(hashed, salt []byte, key *rsa.PublicKey) []byte {
	seed := p.Hash.Sum(slices.Concat(make([]byte, 8), hashed, salt))
	encoded := slices.Concat(make([]byte, key.Size()-len(salt)-len(seed)-2), []byte{1}, salt, seed, []byte{0xbc})
	p.toggleMask(encoded, key)
	return encoded
}

// matches recovers the salt, and checks that encoding with it gives the same block.
func (p *PSS) matches(hashed, encoded []byte, key *rsa.PublicKey) bool {
	if len(encoded) < len(hashed)+3 {
		return false
	}
	_, salt, found := bytes.Cut(p.toggleMask(slices.Clone(encoded), key), []byte{1})
	return found && (p.SaltLength < 0 || len(salt) == p.SaltLength) && bytes.Equal(p.encode(hashed, salt, key), encoded)
}

// toggleMask applies MGF1 to the padding and salt of an encoded block, and returns them.
func (p *PSS) toggleMask(encoded []byte, key *rsa.PublicKey) []byte {
	bits := key.N.BitLen() - 1
	end := len(encoded) - p.Hash.Size - 1
	masked, seed := encoded[len(encoded)-(bits+7)/8:end], encoded[end:len(encoded)-1]
	for rest, count := masked, uint32(0); len(rest) > 0; count++ {
		mask := p.MaskHash.Sum(binary.BigEndian.AppendUint32(slices.Clone(seed), count))
		rest = rest[subtle.XORBytes(rest, rest, mask):]
	}
	masked[0] &= 0xff >> (-bits & 7)
	return masked
}
