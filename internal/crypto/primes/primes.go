// Package primes finds primes of a required form, with math/big's tests.
package primes

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"math/big"
	"sync"
)

// Form describes the primes wanted.
type Form struct {
	Bits int
	// Safe asks that (p-1)/2 be prime too.
	Safe bool
	// With a Modulus, p leaves Remainder.
	Modulus, Remainder *big.Int
}

// How many candidates follow each random start.
const window = 1 << 14

// ErrNone says that no prime has the form.
var ErrNone = errors.New("no prime of that size leaves that remainder")

var one = big.NewInt(1)

// Rounds of Miller-Rabin beyond the Baillie-PSW test, for numbers that nobody chose.
const rounds = 8

var smallPrimes = sync.OnceValue(func() (found []int64) {
	composite := make([]bool, 1<<17)
	for n := 2; n < len(composite); n++ {
		if !composite[n] {
			found = append(found, int64(n))
			for multiple := n * n; multiple < len(composite); multiple += n {
				composite[multiple] = true
			}
		}
	}
	return found
})

// Find returns a random prime of that form. It searches until ctx ends, unless it can tell that there is none.
func Find(ctx context.Context, form Form) (*big.Int, error) {
	step, remainder := form.Modulus, form.Remainder
	least := new(big.Int).Lsh(one, uint(form.Bits-1))
	span := new(big.Int).Set(least)
	if step == nil {
		step, remainder = big.NewInt(2), one
		// With their two top bits set, two primes have a product of full length.
		if !form.Safe || form.Bits > 5 {
			least.Add(least, span.Rsh(span, 1))
		}
	}
	searchFrom := func(start *big.Int) *big.Int {
		ahead := new(big.Int).Sub(remainder, start)
		return form.search(ctx, ahead.Mod(ahead, step).Add(ahead, start), step)
	}
	hasFewCandidates := new(big.Int).Div(span, step).Cmp(big.NewInt(window-2)) < 0
	if hasFewCandidates && searchFrom(least) == nil || !hasFewCandidates && form.sharesFactor(step, remainder) {
		return nil, cmp.Or(ctx.Err(), ErrNone)
	}
	for ctx.Err() == nil {
		start, err := rand.Int(rand.Reader, span)
		if err != nil {
			return nil, err
		}
		if found := searchFrom(start.Add(start, least)); found != nil {
			return found, nil
		}
	}
	return nil, ctx.Err()
}

// sharesFactor reports whether one number divides every candidate, or the half of each if that must be prime.
func (form Form) sharesFactor(step, remainder *big.Int) bool {
	common := func(n *big.Int) *big.Int { return new(big.Int).GCD(nil, nil, step, n) }
	return common(remainder).Cmp(one) > 0 || form.Safe && common(new(big.Int).Sub(remainder, one)).Cmp(big.NewInt(2)) > 0
}

// search tries start, start+step and so on, for one window.
func (form Form) search(ctx context.Context, start, step *big.Int) *big.Int {
	candidate, half := new(big.Int), new(big.Int)
	for i, excluded := range form.sieve(start, step) {
		if excluded {
			continue
		}
		candidate.Mul(step, big.NewInt(int64(i))).Add(candidate, start)
		if candidate.BitLen() > form.Bits || ctx.Err() != nil {
			return nil
		}
		if candidate.BitLen() < form.Bits || !candidate.ProbablyPrime(0) {
			continue
		}
		if (!form.Safe || half.Rsh(candidate, 1).ProbablyPrime(rounds)) && candidate.ProbablyPrime(rounds) {
			return candidate
		}
	}
	return nil
}

// sieve marks the candidates that a small prime divides, or whose half it divides if that must be prime.
func (form Form) sieve(start, step *big.Int) []bool {
	excluded := make([]bool, window)
	if form.Bits <= 64 {
		return excluded
	}
	divisors := smallPrimes()
	if !form.Safe {
		divisors = divisors[:min(len(divisors), form.Bits)]
	}
	divisor, scratch := new(big.Int), new(big.Int)
	for _, p := range divisors {
		divisor.SetInt64(p)
		if scratch.ModInverse(step, divisor) == nil {
			continue
		}
		inverse := scratch.Int64()
		residue := scratch.Mod(start, divisor).Int64()
		exclude := func(unwanted int64) {
			for i := (unwanted - residue + p) * inverse % p; i < window; i += p {
				excluded[i] = true
			}
		}
		exclude(0)
		if form.Safe && p > 2 {
			exclude(1)
		}
	}
	return excluded
}
