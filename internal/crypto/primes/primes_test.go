package primes

import (
	"errors"
	"math/big"
	"testing"
)

func TestFindEndsWhetherOrNotThereIsAPrime(t *testing.T) {
	for _, tt := range []struct {
		name               string
		bits               int
		safe               bool
		modulus, remainder int64
		want               error
	}{
		{"a usual form", 64, true, 12, 11, nil},
		{"one candidate, which is prime", 5, false, 30, 29, nil},
		{"one candidate, which is not", 5, false, 28, 27, ErrNone},
		{"every candidate is even", 64, false, 4, 2, ErrNone},
		{"every half is even", 64, true, 4, 1, ErrNone},
		{"every half is a multiple of three", 64, true, 6, 1, ErrNone},
	} {
		got, err := Find(t.Context(), Form{tt.bits, tt.safe, big.NewInt(tt.modulus), big.NewInt(tt.remainder)})
		if !errors.Is(err, tt.want) {
			t.Errorf("%s: error %v, want %v", tt.name, err, tt.want)
		} else if err == nil && (got.BitLen() != tt.bits || !got.ProbablyPrime(0) || got.Uint64()%uint64(tt.modulus) != uint64(tt.remainder)) {
			t.Errorf("%s: got %v, want a prime of the form", tt.name, got)
		}
	}
}

func TestAPlainPrimeHasItsTwoTopBitsSet(t *testing.T) {
	for range 50 {
		if got, err := Find(t.Context(), Form{Bits: 4}); err != nil || got.Int64() != 13 {
			t.Fatalf("got %v, %v, want 13", got, err)
		}
	}
}
