package keys

import (
	"context"
	"crypto/dsa" //nolint:staticcheck // Node offers it.
	"crypto/rand"
	"math/big"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/primes"
)

// mostGroupBits limits the prime of DSA and Diffie-Hellman, as OpenSSL does.
const mostGroupBits = 10000

// dsaKey has a nil X if it is public.
type dsaKey struct{ dsa.PrivateKey }

// newDSA takes the private number or the public one.
func newDSA(group dsa.Parameters, number *big.Int, private bool) (*Key, error) {
	within := func(n *big.Int) bool { return n.Sign() > 0 && n.Cmp(group.P) < 0 }
	if group.P.BitLen() > mostGroupBits || !within(group.Q) || !within(group.G) || !within(number) {
		return nil, errMalformed
	}
	k := &dsaKey{}
	k.Parameters, k.Y = group, number
	if private {
		public, err := power(group.G.Bytes(), number.Bytes(), group.P)
		if err != nil {
			return nil, errMalformed
		}
		k.X, k.Y = number, new(big.Int).SetBytes(public)
	}
	return &Key{"dsa", private, k}, nil
}

func parseDSA(parameters, payload []byte, private bool) (*Key, error) {
	var group dsa.Parameters
	var number *big.Int
	if unmarshal(parameters, &group) != nil || unmarshal(payload, &number) != nil {
		return nil, errMalformed
	}
	return newDSA(group, number, private)
}

func parseTraditionalDSA(der []byte) (*Key, error) {
	var key struct{ Version, P, Q, G, Y, X *big.Int }
	if err := unmarshal(der, &key); err != nil {
		return nil, err
	}
	return newDSA(dsa.Parameters{P: key.P, Q: key.Q, G: key.G}, key.X, true)
}

// generateDSA makes its own group, since Go's generator knows only four pairs of sizes.
func generateDSA(ctx context.Context, bits, divisorBits int) (*Key, error) {
	if bits < 512 || bits > mostGroupBits || divisorBits != 160 && divisorBits != 224 && divisorBits != 256 {
		return nil, ossl.DSA.Reason(114, "bad ffc parameters")
	}
	q, err := primes.Find(ctx, primes.Form{Bits: divisorBits})
	if err != nil {
		return nil, err
	}
	p, err := primes.Find(ctx, primes.Form{Bits: bits, Modulus: new(big.Int).Lsh(q, 1), Remainder: one})
	if err != nil {
		return nil, err
	}
	g, cofactor := one, new(big.Int).Div(p, q)
	for g.Cmp(one) == 0 {
		g = new(big.Int).Exp(randomBelow(p), cofactor, p)
	}
	return newDSA(dsa.Parameters{P: p, Q: q, G: g}, randomBelow(q), true)
}

func (k *dsaKey) algorithm() algorithmIdentifier { return identify(oidDSA, k.Parameters) }

func (k *dsaKey) publicBytes() []byte { return marshal(k.Y) }

func (k *dsaKey) privateBytes() []byte { return marshal(k.X) }

func (k *dsaKey) describe(d *Details) { d.ModulusLength, d.DivisorLength = k.P.BitLen(), k.Q.BitLen() }

// truncate does the step of FIPS 186 that crypto/dsa leaves to its caller.
func (k *dsaKey) truncate(hashed []byte) []byte { return hashed[:min(len(hashed), byteLength(k.Q))] }

func (k *dsaKey) signDigest(hashed []byte, o *SignOptions) ([]byte, error) {
	r, s, err := dsa.Sign(rand.Reader, &k.PrivateKey, k.truncate(hashed))
	if err != nil {
		return nil, err
	}
	return numberPair{r, s}.encode(k.Q, o.Concatenated), nil
}

func (k *dsaKey) verifyDigest(hashed, signature []byte, o *SignOptions) (bool, error) {
	pair, ok := decodePair(signature, k.Q, o.Concatenated)
	return ok && dsa.Verify(&k.PublicKey, k.truncate(hashed), pair.R, pair.S), nil
}
