package crypto

import (
	"context"
	"errors"
	"math/big"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/primes"
	"github.com/nodus-runtime/nodus/internal/op"
)

// lifetime lets a search on the pool stop when its runtime closes.
type lifetime struct {
	op.Resource
	ctx context.Context
}

// openLifetime returns the runtime's lifetime.
//
//op:sync
func openLifetime(env *op.Env) *lifetime { return &lifetime{ctx: env.Loop.Context()} }

func number(bigEndian []byte) *big.Int { return new(big.Int).SetBytes(bigEndian) }

// generatePrime finds a prime, which leaves the remainder if there is a modulus.
//
//op:async
func generatePrime(life *lifetime, bits int32, safe bool, modulus, remainder []byte) ([]byte, error) {
	if bits < 2 || safe && bits < 3 {
		return nil, ossl.BigNum.Reason(118, "bits too small")
	}
	form := primes.Form{Bits: int(bits), Safe: safe}
	if len(modulus) > 0 {
		form.Modulus, form.Remainder = number(modulus), number(remainder)
		if form.Modulus.Sign() == 0 {
			return nil, ossl.BigNum.Reason(103, "div by zero")
		}
	}
	prime, err := primes.Find(life.ctx, form)
	if errors.Is(err, primes.ErrNone) {
		return nil, op.RangeError("ERR_OUT_OF_RANGE", "invalid options.rem: %v", err)
	} else if err != nil {
		return nil, err
	}
	return prime.Bytes(), nil
}

// checkPrime runs the Baillie-PSW test, and at least 64 rounds of Miller-Rabin.
//
//op:async
func checkPrime(candidate []byte, rounds int32) bool {
	return number(candidate).ProbablyPrime(max(int(rounds), 64))
}

// groupNamed returns the prime of a well-known group, whose generator is 2. It is empty for an unknown name.
//
//op:sync
func groupNamed(name string) []byte {
	if group := keys.GroupNamed(name); group != nil {
		return group.Prime.Bytes()
	}
	return nil
}

// generateGroup finds a safe prime for the generator.
//
//op:sync
func generateGroup(life *lifetime, bits, generator int32) ([]byte, error) {
	group, err := keys.GenerateGroup(life.ctx, int(bits), int64(generator))
	if err != nil {
		return nil, err
	}
	return group.Prime.Bytes(), nil
}

// groupProblems returns the flags of verifyError.
//
//op:sync
func groupProblems(prime, generator []byte) int {
	return keys.Group{Prime: number(prime), Generator: number(generator)}.Problems()
}

// groupPrivate returns a new private exponent.
//
//op:sync
func groupPrivate(prime []byte) ([]byte, error) { return keys.Group{Prime: number(prime)}.NewPrivate() }

// groupPower raises a peer's number, or the generator, to a private exponent.
//
//op:sync
func groupPower(prime, base, private []byte) ([]byte, error) {
	result, err := keys.Group{Prime: number(prime)}.Agree(number(base), private)
	if errors.Is(err, keys.ErrPeerTooSmall) || errors.Is(err, keys.ErrPeerTooLarge) {
		err = op.RangeError("ERR_CRYPTO_INVALID_KEYLEN", "%v", err)
	}
	return result, err
}
