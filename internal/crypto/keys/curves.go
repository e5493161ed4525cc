package keys

import (
	"bytes"
	"crypto/elliptic"
	"encoding/asn1"
	"errors"
	"math/big"
	"slices"

	"github.com/decred/dcrd/dcrec/secp256k1/v4"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// Curve is a short Weierstrass curve.
type Curve struct {
	Name string
	// NIST is empty for a curve that NIST does not name.
	NIST string
	oid  string
	get  func() elliptic.Curve
}

// Curves holds every curve. Do not change it.
var Curves = [...]Curve{
	{"prime256v1", "P-256", "1.2.840.10045.3.1.7", elliptic.P256},
	{"secp224r1", "P-224", "1.3.132.0.33", elliptic.P224},
	{"secp256k1", "", "1.3.132.0.10", func() elliptic.Curve { return secp256k1.S256() }}, //nolint:staticcheck // One interface serves all five.
	{"secp384r1", "P-384", "1.3.132.0.34", elliptic.P384},
	{"secp521r1", "P-521", "1.3.132.0.35", elliptic.P521},
}

var (
	errInvalidPoint = errors.New("the point is not on the curve")
	errUnknownCurve = ossl.EC.Reason(129, "unknown group")
)

// CurveNamed returns the curve with that name or OID, or nil.
func CurveNamed(name string) *Curve {
	for i := range Curves {
		if c := &Curves[i]; name != "" && (c.Name == name || c.NIST == name || c.oid == name) {
			return c
		}
	}
	return nil
}

// Bits is the size of the curve's field.
func (c *Curve) Bits() int { return c.get().Params().BitSize }

func (c *Curve) size() int { return (c.Bits() + 7) / 8 }

func (c *Curve) order() *big.Int { return c.get().Params().N }

func (c *Curve) isKoblitz() bool { return c.NIST == "" }

func (c *Curve) fixed(n *big.Int) []byte { return n.FillBytes(make([]byte, c.size())) }

func (c *Curve) encodePoint(x, y *big.Int) []byte {
	return slices.Concat([]byte{4}, c.fixed(x), c.fixed(y))
}

// decodePoint reads a compressed, uncompressed or hybrid point.
func (c *Curve) decodePoint(point []byte) (x, y *big.Int, err error) {
	size := c.size()
	switch {
	case c.isKoblitz():
		if key, err := secp256k1.ParsePubKey(point); err == nil {
			x, y = key.X(), key.Y()
		}
	case len(point) == 1+size:
		x, y = elliptic.UnmarshalCompressed(c.get(), point)
	case len(point) == 1+2*size && (point[0] == 4 || point[0] == 6|point[2*size]&1):
		x, y = elliptic.Unmarshal(c.get(), slices.Concat([]byte{4}, point[1:])) //nolint:staticcheck // crypto/ecdh lacks P-224.
	}
	if x == nil {
		return nil, nil, errInvalidPoint
	}
	return x, y, nil
}

// explicitCurve is a SpecifiedECDomain of SEC 1.
type explicitCurve struct {
	Version int
	Field   struct {
		Type  asn1.ObjectIdentifier
		Prime *big.Int
	}
	Coefficients struct{ A, B []byte }
	Generator    []byte
	Order        *big.Int
	Cofactor     int `asn1:"optional"`
}

func (c *Curve) explicit() explicitCurve {
	params := c.get().Params()
	e := explicitCurve{Version: 1, Generator: c.encodePoint(params.Gx, params.Gy), Order: params.N, Cofactor: 1}
	e.Field.Type, e.Field.Prime = objectID("1.2.840.10045.1.1"), params.P
	a := new(big.Int)
	if !c.isKoblitz() {
		a.Sub(params.P, big.NewInt(3))
	}
	e.Coefficients.A, e.Coefficients.B = c.fixed(a), c.fixed(params.B)
	return e
}

// parseCurve reads ECParameters. Explicit ones must spell out a curve that has a name.
func parseCurve(der []byte) (curve *Curve, explicit bool, err error) {
	var id asn1.ObjectIdentifier
	var given explicitCurve
	if unmarshal(der, &id) == nil {
		curve = CurveNamed(id.String())
	} else if unmarshal(der, &given) == nil {
		explicit, given.Cofactor = true, 1
		for i := range Curves {
			if bytes.Equal(marshal(given), marshal(Curves[i].explicit())) {
				curve = &Curves[i]
			}
		}
	}
	if curve == nil {
		return nil, false, errUnknownCurve
	}
	return curve, explicit, nil
}
