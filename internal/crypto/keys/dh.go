package keys

import (
	"context"
	"errors"
	"math/big"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/primes"
)

// Group is a finite field for Diffie-Hellman.
type Group struct{ Prime, Generator *big.Int }

// The failures of Group.Agree.
var (
	ErrPeerTooSmall = errors.New("Supplied key is too small") //nolint:staticcheck // Node's wording.
	ErrPeerTooLarge = errors.New("Supplied key is too large") //nolint:staticcheck // Node's wording.
)

var (
	errModulusTooSmall = ossl.DH.Reason(126, "modulus too small")
	errModulusTooLarge = ossl.DH.Reason(103, "modulus too large")
)

// modpGroups has the size and the offset that define each prime of RFC 2409 and RFC 3526.
var modpGroups = [...]struct {
	name   string
	bits   uint
	offset int64
}{
	{"modp1", 768, 149686}, {"modp2", 1024, 129093}, {"modp5", 1536, 741804}, {"modp14", 2048, 124476},
	{"modp15", 3072, 1690314}, {"modp16", 4096, 240904}, {"modp17", 6144, 929484}, {"modp18", 8192, 4743158},
}

// GroupNamed returns a well-known group, or nil.
func GroupNamed(name string) *Group {
	for _, known := range modpGroups {
		if known.name != name {
			continue
		}
		// p = 2^n - 2^(n-64) - 1 + 2^64 * (floor(2^(n-130) * pi) + offset)
		p := scaledPi(known.bits - 130)
		p.Add(p, big.NewInt(known.offset)).Lsh(p, 64).Sub(p, one)
		p.Add(p, new(big.Int).Lsh(one, known.bits)).Sub(p, new(big.Int).Lsh(one, known.bits-64))
		return &Group{p, big.NewInt(2)}
	}
	return nil
}

// scaledPi returns floor(2^shift * pi), by Machin's formula.
func scaledPi(shift uint) *big.Int {
	const guardBits = 64
	arccot := func(x, factor int64) *big.Int {
		sum, term, quotient := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), shift+guardBits), new(big.Int)
		term.Quo(term, big.NewInt(x))
		for n := int64(1); term.Sign() != 0; n += 2 {
			sum.Add(sum, quotient.Quo(term, big.NewInt(n)))
			term.Quo(term, big.NewInt(-x*x))
		}
		return sum
	}
	pi := new(big.Int).Sub(arccot(5, 16), arccot(239, 4))
	return pi.Rsh(pi, guardBits)
}

// GenerateGroup finds a safe prime that suits the generator.
func GenerateGroup(ctx context.Context, bits int, generator int64) (*Group, error) {
	if err := checkGroupSize(bits); err != nil {
		return nil, err
	}
	if generator < 2 {
		return nil, ossl.DH.Reason(101, "bad generator")
	}
	// These residues make 2 and 5 squares, so that they generate the subgroup of prime order.
	modulus := int64(12)
	switch generator {
	case 2:
		modulus = 24
	case 5:
		modulus = 60
	}
	prime, err := primes.Find(ctx, primes.Form{Bits: bits, Safe: true, Modulus: big.NewInt(modulus), Remainder: big.NewInt(modulus - 1)})
	return &Group{prime, big.NewInt(generator)}, err
}

func checkGroupSize(bits int) error {
	if bits < 512 {
		return errModulusTooSmall
	}
	if bits > mostGroupBits {
		return errModulusTooLarge
	}
	return nil
}

// Problems returns OpenSSL's DH_check flags.
func (g Group) Problems() (flags int) {
	const notPrime, notSafe, badGenerator, tooSmall, tooLarge = 1, 2, 8, 0x80, 0x100
	if g.Prime.BitLen() > mostGroupBits {
		return tooLarge
	}
	if g.Prime.BitLen() < 512 {
		flags |= tooSmall
	}
	if g.checkElement(g.Generator) != nil {
		flags |= badGenerator
	}
	if !g.Prime.ProbablyPrime(1) {
		flags |= notPrime
	} else if !new(big.Int).Rsh(g.Prime, 1).ProbablyPrime(1) {
		flags |= notSafe
	}
	return flags
}

func (g Group) checkElement(n *big.Int) error {
	if n.Cmp(one) <= 0 {
		return ErrPeerTooSmall
	}
	if n.Cmp(new(big.Int).Sub(g.Prime, one)) >= 0 {
		return ErrPeerTooLarge
	}
	return nil
}

// NewPrivate returns a random exponent.
func (g Group) NewPrivate() ([]byte, error) {
	if err := checkGroupSize(g.Prime.BitLen()); err != nil {
		return nil, err
	}
	return randomBelow(new(big.Int).Rsh(g.Prime, 1)).Bytes(), nil
}

// Agree raises a peer's number, or the generator, to a private exponent. The result is as long as the prime.
func (g Group) Agree(peer *big.Int, private []byte) ([]byte, error) {
	if err := g.checkElement(peer); err != nil {
		return nil, err
	}
	if err := checkGroupSize(g.Prime.BitLen()); err != nil {
		return nil, err
	}
	return power(peer.Bytes(), private, g.Prime)
}

type dhKey struct {
	group           Group
	public, private *big.Int
}

// newDH takes the private number or the public one.
func newDH(group Group, number *big.Int, private bool) (*Key, error) {
	if !private {
		return &Key{"dh", false, &dhKey{group, number, nil}}, nil
	}
	public, err := group.Agree(group.Generator, number.Bytes())
	return &Key{"dh", true, &dhKey{group, new(big.Int).SetBytes(public), number}}, err
}

func parseDH(parameters, payload []byte, private bool) (*Key, error) {
	var group Group
	var number *big.Int
	if unmarshal(parameters, &group) != nil || unmarshal(payload, &number) != nil {
		return nil, errMalformed
	}
	return newDH(group, number, private)
}

func generateDH(group Group) (*Key, error) {
	private, err := group.NewPrivate()
	if err != nil {
		return nil, err
	}
	return newDH(group, new(big.Int).SetBytes(private), true)
}

func (k *dhKey) algorithm() algorithmIdentifier { return identify(oidDH, k.group) }

func (k *dhKey) publicBytes() []byte { return marshal(k.public) }

func (k *dhKey) privateBytes() []byte { return marshal(k.private) }

func (*dhKey) describe(*Details) {}

func (k *dhKey) agree(peer material) ([]byte, error) {
	other := peer.(*dhKey)
	if k.group.Prime.Cmp(other.group.Prime) != 0 || k.group.Generator.Cmp(other.group.Generator) != 0 {
		return nil, errDifferentDomains
	}
	return k.group.Agree(other.public, k.private.Bytes())
}
