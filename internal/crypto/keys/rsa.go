package keys

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/asn1"
	"math"
	"math/big"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/primes"
)

// The limits on a modulus, as OpenSSL's. The least applies only to new keys.
const (
	leastRSABits = 512
	mostRSABits  = 16384
)

type rsaKey struct {
	public  *rsa.PublicKey
	private *rsa.PrivateKey
	// pssOnly marks an RSA-PSS key, which may have restrictions.
	pssOnly      bool
	restrictions *PSS
}

func newRSA(public *rsa.PublicKey, private *rsa.PrivateKey) (*Key, error) {
	if public.N.Sign() <= 0 || public.N.BitLen() > mostRSABits || public.E < 0 {
		return nil, errMalformed
	}
	return &Key{"rsa", private != nil, &rsaKey{public: public, private: private}}, nil
}

func parseRSA(der []byte, private bool) (*Key, error) {
	if !private {
		public, err := x509.ParsePKCS1PublicKey(der)
		if err != nil {
			return nil, errMalformed
		}
		return newRSA(public, nil)
	}
	// Checking a private key is slow enough to deserve the limit first.
	if len(der) > mostRSABits {
		return nil, errMalformed
	}
	key, err := x509.ParsePKCS1PrivateKey(der)
	if err != nil {
		return nil, errMalformed
	}
	return newRSA(&key.PublicKey, key)
}

func parseRSAPSS(parameters, payload []byte, private bool) (*Key, error) {
	key, err := parseRSA(payload, private)
	if err != nil {
		return nil, err
	}
	var restrictions *PSS
	if len(parameters) > len(asn1.NullBytes) || len(parameters) > 0 && parameters[0] != asn1.TagNull {
		if restrictions, err = ParsePSS(parameters); err != nil {
			return nil, err
		}
	}
	return key.forPSS(restrictions), nil
}

func (k *Key) forPSS(restrictions *PSS) *Key {
	m := k.material.(*rsaKey)
	return &Key{"rsa-pss", k.Private, &rsaKey{m.public, m.private, true, restrictions}}
}

func rsaFromParts(parts map[string][]byte) (*Key, error) {
	number := func(name string) *big.Int { return new(big.Int).SetBytes(parts[name]) }
	if number("e").BitLen() > 31 {
		return nil, errMalformed
	}
	public := rsa.PublicKey{N: number("n"), E: int(number("e").Int64())}
	key, err := newRSA(&public, nil)
	if _, private := parts["d"]; !private || err != nil {
		return key, err
	}
	return rsaFromPrimes(public, number("d"), number("p"), number("q"))
}

func rsaFromPrimes(public rsa.PublicKey, d, p, q *big.Int) (*Key, error) {
	private := &rsa.PrivateKey{PublicKey: public, D: d, Primes: []*big.Int{p, q}}
	if new(big.Int).Mul(p, q).Cmp(public.N) != 0 || p.Cmp(one) == 0 || q.Cmp(one) == 0 {
		return nil, errMalformed
	}
	private.Precompute()
	if private.Validate() != nil {
		return nil, errMalformed
	}
	return newRSA(&private.PublicKey, private)
}

func generateRSA(ctx context.Context, bits, exponent int) (*Key, error) {
	switch {
	case bits < leastRSABits:
		return nil, ossl.Provider.Reason(171, "key size too small")
	case bits > mostRSABits:
		return nil, ossl.RSA.Reason(105, "modulus too large")
	case exponent < 3 || exponent%2 == 0 || exponent > math.MaxInt32:
		return nil, ossl.RSA.Reason(178, "pub exponent out of range")
	case exponent == 65537:
		private, err := rsa.GenerateKey(rand.Reader, bits)
		if err != nil {
			return nil, err
		}
		return newRSA(&private.PublicKey, private)
	}
	// Go's generator knows only one exponent.
	for {
		p, err := primes.Find(ctx, primes.Form{Bits: (bits + 1) / 2})
		if err != nil {
			return nil, err
		}
		q, err := primes.Find(ctx, primes.Form{Bits: bits / 2})
		if err != nil {
			return nil, err
		}
		totient := new(big.Int).Mul(new(big.Int).Sub(p, one), new(big.Int).Sub(q, one))
		if d := new(big.Int).ModInverse(big.NewInt(int64(exponent)), totient); d != nil {
			return rsaFromPrimes(rsa.PublicKey{N: new(big.Int).Mul(p, q), E: exponent}, d, p, q)
		}
	}
}

func (k *rsaKey) algorithm() algorithmIdentifier {
	switch {
	case !k.pssOnly:
		return identify(oidRSA, asn1.NullRawValue)
	case k.restrictions == nil:
		return identify(oidRSAPSS, nil)
	}
	return identify(oidRSAPSS, k.restrictions.parameters())
}

func (k *rsaKey) publicBytes() []byte { return x509.MarshalPKCS1PublicKey(k.public) }

func (k *rsaKey) privateBytes() []byte { return x509.MarshalPKCS1PrivateKey(k.private) }

func (k *rsaKey) signer() crypto.Signer { return k.private }

func (k *rsaKey) describe(d *Details) {
	d.ModulusLength, d.PublicExponent = k.public.N.BitLen(), k.public.E
	if r := k.restrictions; r != nil {
		d.HashAlgorithm, d.MGF1HashAlgorithm, d.SaltLength = r.Hash.Name, r.MaskHash.Name, &r.SaltLength
	}
}

func (k *rsaKey) parts(private bool) map[string][]byte {
	parts := map[string][]byte{"n": k.public.N.Bytes(), "e": big.NewInt(int64(k.public.E)).Bytes()}
	if private {
		crt := k.private.Precomputed
		parts["d"], parts["p"], parts["q"] = k.private.D.Bytes(), k.private.Primes[0].Bytes(), k.private.Primes[1].Bytes()
		parts["dp"], parts["dq"], parts["qi"] = crt.Dp.Bytes(), crt.Dq.Bytes(), crt.Qinv.Bytes()
	}
	return parts
}
