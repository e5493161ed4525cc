package keys

import (
	"crypto/rand"
	"math/big"

	"filippo.io/bigmod"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

var one = big.NewInt(1)

func byteLength(n *big.Int) int { return (n.BitLen() + 7) / 8 }

func randomBytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data) // It never fails.
	return data
}

// randomBelow returns a number from 1 to limit-1.
func randomBelow(limit *big.Int) *big.Int {
	n, _ := rand.Int(rand.Reader, new(big.Int).Sub(limit, one)) // The reader never fails.
	return n.Add(n, one)
}

// power raises base to exponent in constant time. The result is as long as the modulus, which must be odd.
func power(base, exponent []byte, modulus *big.Int) ([]byte, error) {
	m, err := bigmod.NewModulus(modulus.Bytes())
	if err != nil || modulus.Bit(0) == 0 {
		return nil, ossl.BigNum.Reason(102, "called with even modulus")
	}
	x, err := bigmod.NewNat().SetBytes(base, m)
	if err != nil {
		return nil, errTooLargeForModulus
	}
	return bigmod.NewNat().Exp(x, exponent, m).Bytes(m), nil
}
