package keys

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/asn1"
	"math/big"
	"slices"

	"github.com/decred/dcrd/dcrec/secp256k1/v4"
	koblitz "github.com/decred/dcrd/dcrec/secp256k1/v4/ecdsa"
)

type ecKey struct {
	curve *Curve
	// explicit spells the curve out when the key is written.
	explicit bool
	// point is uncompressed, and scalar is of the curve's size or nil.
	point, scalar []byte
	// These are nil on secp256k1.
	public  *ecdsa.PublicKey
	private *ecdsa.PrivateKey
}

type sec1Key struct {
	Version    int
	Scalar     []byte
	Parameters asn1.RawValue  `asn1:"optional,tag:0"`
	Point      asn1.BitString `asn1:"optional,explicit,tag:1"`
}

// newEC takes a point, a scalar, or both if they match.
func newEC(curve *Curve, explicit bool, point, scalar []byte) (key *Key, err error) {
	k := &ecKey{curve: curve, explicit: explicit}
	if point != nil || scalar == nil {
		x, y, err := curve.decodePoint(point)
		if err != nil {
			return nil, errMalformed
		}
		k.point = curve.encodePoint(x, y)
	}
	if scalar != nil {
		given := k.point
		if err = k.setScalar(scalar); err != nil || given != nil && !bytes.Equal(given, k.point) {
			return nil, errMalformed
		}
	} else if !curve.isKoblitz() {
		k.public, err = ecdsa.ParseUncompressedPublicKey(curve.get(), k.point)
	}
	return &Key{"ec", scalar != nil, k}, err
}

func (k *ecKey) setScalar(scalar []byte) (err error) {
	d := new(big.Int).SetBytes(scalar)
	if d.Sign() == 0 || d.Cmp(k.curve.order()) >= 0 {
		return errMalformed
	}
	k.scalar = k.curve.fixed(d)
	if k.curve.isKoblitz() {
		k.point = secp256k1.PrivKeyFromBytes(k.scalar).PubKey().SerializeUncompressed()
		return nil
	}
	if k.private, err = ecdsa.ParseRawPrivateKey(k.curve.get(), k.scalar); err != nil {
		return err
	}
	k.public = &k.private.PublicKey
	k.point, err = k.public.Bytes()
	return err
}

func parseECPoint(parameters, point []byte) (*Key, error) {
	curve, explicit, err := parseCurve(parameters)
	if err != nil {
		return nil, err
	}
	return newEC(curve, explicit, point, nil)
}

// parseSEC1 takes the curve from parameters, or if those are nil from the key itself.
func parseSEC1(parameters, der []byte) (*Key, error) {
	var key sec1Key
	if err := unmarshal(der, &key); err != nil || len(key.Scalar) == 0 {
		return nil, errMalformed
	}
	if parameters == nil {
		parameters = key.Parameters.Bytes
	}
	curve, explicit, err := parseCurve(parameters)
	if err != nil {
		return nil, err
	}
	return newEC(curve, explicit, key.Point.Bytes, key.Scalar)
}

func ecFromParts(curveName string, parts map[string][]byte) (*Key, error) {
	curve := CurveNamed(curveName)
	if curve == nil {
		return nil, errUnknownCurve
	}
	point := parts["point"]
	if x, hasCoordinates := parts["x"]; hasCoordinates {
		x, y := new(big.Int).SetBytes(x), new(big.Int).SetBytes(parts["y"])
		if max(x.BitLen(), y.BitLen()) > curve.Bits() {
			return nil, errMalformed
		}
		point = curve.encodePoint(x, y)
	}
	scalar, private := parts["d"]
	if private && len(scalar) == 0 {
		return nil, errMalformed
	}
	return newEC(curve, false, point, scalar)
}

func generateEC(curve *Curve, explicit bool) (*Key, error) {
	if curve == nil {
		return nil, errUnknownCurve
	}
	return newEC(curve, explicit, nil, randomBelow(curve.order()).Bytes())
}

func (k *ecKey) algorithm() algorithmIdentifier {
	if k.explicit {
		return identify(oidEC, k.curve.explicit())
	}
	return identify(oidEC, objectID(k.curve.oid))
}

func (k *ecKey) publicBytes() []byte { return k.point }

func (k *ecKey) privateBytes() []byte { return k.sec1(false) }

func (k *ecKey) sec1(withCurve bool) []byte {
	key := sec1Key{Version: 1, Scalar: k.scalar, Point: bitString(k.point)}
	if withCurve {
		key.Parameters = asn1.RawValue{Class: asn1.ClassContextSpecific, IsCompound: true, Bytes: k.algorithm().Parameters.FullBytes}
	}
	return marshal(key)
}

func (k *ecKey) describe(d *Details) { d.NamedCurve = k.curve.Name }

func (k *ecKey) signer() crypto.Signer {
	if k.private == nil {
		return nil
	}
	return k.private
}

func (k *ecKey) parts(private bool) map[string][]byte {
	size := k.curve.size()
	parts := map[string][]byte{"x": k.point[1 : 1+size], "y": k.point[1+size:]}
	if private {
		parts["d"] = k.scalar
	}
	return parts
}

func (k *ecKey) agree(peer material) ([]byte, error) {
	other := peer.(*ecKey)
	if other.curve != k.curve {
		return nil, errDifferentDomains
	}
	x, y, err := k.curve.decodePoint(other.point)
	if err != nil {
		return nil, err
	}
	x, _ = k.curve.get().ScalarMult(x, y, k.scalar) //nolint:staticcheck // crypto/ecdh lacks two of the curves.
	return k.curve.fixed(x), nil
}

// koblitzDigest is a digest at the length that secp256k1's library assumes.
func koblitzDigest(hashed []byte) []byte {
	return slices.Concat(make([]byte, max(0, 32-len(hashed))), hashed)[:32]
}

func (k *ecKey) signDigest(hashed []byte, o *SignOptions) (signature []byte, err error) {
	if k.curve.isKoblitz() {
		signature = koblitz.Sign(secp256k1.PrivKeyFromBytes(k.scalar), koblitzDigest(hashed)).Serialize()
	} else if signature, err = ecdsa.SignASN1(rand.Reader, k.private, hashed); err != nil {
		return nil, err
	}
	if !o.Concatenated {
		return signature, nil
	}
	var pair numberPair
	if err := unmarshal(signature, &pair); err != nil {
		return nil, err
	}
	return pair.encode(k.curve.order(), true), nil
}

func (k *ecKey) verifyDigest(hashed, signature []byte, o *SignOptions) (bool, error) {
	if o.Concatenated {
		pair, ok := decodePair(signature, k.curve.order(), true)
		if !ok {
			return false, nil
		}
		signature = marshal(pair)
	}
	if !k.curve.isKoblitz() {
		return ecdsa.VerifyASN1(k.public, hashed, signature), nil
	}
	public, err := secp256k1.ParsePubKey(k.point)
	parsed, _ := koblitz.ParseDERSignature(signature)
	return err == nil && parsed != nil && parsed.Verify(koblitzDigest(hashed), public), err
}
