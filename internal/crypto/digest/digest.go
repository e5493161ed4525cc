// Package digest lists the hash functions under OpenSSL's names for them.
package digest

import (
	"crypto"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"hash"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/crypto/blake2b"
	"golang.org/x/crypto/blake2s"
	"golang.org/x/crypto/ripemd160" //nolint:staticcheck // Node offers it.
	keccak "golang.org/x/crypto/sha3"
)

// Algorithm is a hash function.
type Algorithm struct {
	// Name is the short name that Node reports.
	Name string
	// ID is zero for a function that Go's signatures do not know.
	ID crypto.Hash
	// OID is dotted, and empty for a function that has none.
	OID string
	// Size is in bytes. For an extendable function it is the default.
	Size       int
	New        func() hash.Hash
	Extendable bool
	aliases    string
}

const nist = "2.16.840.1.101.3.4.2."

// All holds every algorithm. Do not change it.
var All = [...]Algorithm{
	{"md5", crypto.MD5, "1.2.840.113549.2.5", 16, md5.New, false, "RSA-MD5 md5WithRSAEncryption ssl3-md5"},
	{"sha1", crypto.SHA1, "1.3.14.3.2.26", 20, sha1.New, false, "RSA-SHA1 RSA-SHA1-2 sha-1 sha1WithRSAEncryption ssl3-sha1"},
	{"sha224", crypto.SHA224, nist + "4", 28, sha256.New224, false, "RSA-SHA224 sha-224 sha2-224 sha224WithRSAEncryption"},
	{"sha256", crypto.SHA256, nist + "1", 32, sha256.New, false, "RSA-SHA256 sha-256 sha2-256 sha256WithRSAEncryption"},
	{"sha384", crypto.SHA384, nist + "2", 48, sha512.New384, false, "RSA-SHA384 sha-384 sha2-384 sha384WithRSAEncryption"},
	{"sha512", crypto.SHA512, nist + "3", 64, sha512.New, false, "RSA-SHA512 sha-512 sha2-512 sha512WithRSAEncryption"},
	{"sha512-224", crypto.SHA512_224, nist + "5", 28, sha512.New512_224, false, "RSA-SHA512/224 sha-512/224 sha2-512/224 sha512-224WithRSAEncryption"},
	{"sha512-256", crypto.SHA512_256, nist + "6", 32, sha512.New512_256, false, "RSA-SHA512/256 sha-512/256 sha2-512/256 sha512-256WithRSAEncryption"},
	{"sha3-224", crypto.SHA3_224, nist + "7", 28, func() hash.Hash { return sha3.New224() }, false, "RSA-SHA3-224 id-rsassa-pkcs1-v1_5-with-sha3-224"},
	{"sha3-256", crypto.SHA3_256, nist + "8", 32, func() hash.Hash { return sha3.New256() }, false, "RSA-SHA3-256 id-rsassa-pkcs1-v1_5-with-sha3-256"},
	{"sha3-384", crypto.SHA3_384, nist + "9", 48, func() hash.Hash { return sha3.New384() }, false, "RSA-SHA3-384 id-rsassa-pkcs1-v1_5-with-sha3-384"},
	{"sha3-512", crypto.SHA3_512, nist + "10", 64, func() hash.Hash { return sha3.New512() }, false, "RSA-SHA3-512 id-rsassa-pkcs1-v1_5-with-sha3-512"},
	{"shake128", 0, nist + "11", 16, func() hash.Hash { return &shake{*sha3.NewSHAKE128(), 16} }, true, "shake-128"},
	{"shake256", 0, nist + "12", 32, func() hash.Hash { return &shake{*sha3.NewSHAKE256(), 32} }, true, "shake-256"},
	{"keccak-256", 0, "", 32, keccak.NewLegacyKeccak256, false, ""},
	{"keccak-512", 0, "", 64, keccak.NewLegacyKeccak512, false, ""},
	{"ripemd160", crypto.RIPEMD160, "1.3.36.3.2.1", 20, ripemd160.New, false, "RSA-RIPEMD160 ripemd ripemd-160 ripemd160WithRSA rmd160"},
	{"blake2b512", 0, "", 64, func() hash.Hash { return unkeyed(blake2b.New512) }, false, "blake2b-512"},
	{"blake2s256", 0, "", 32, func() hash.Hash { return unkeyed(blake2s.New256) }, false, "blake2s-256"},
}

func unkeyed(newKeyed func(key []byte) (hash.Hash, error)) hash.Hash {
	h, _ := newKeyed(nil) // Only a key can be wrong.
	return h
}

// Names returns every name of the algorithm.
func (a *Algorithm) Names() []string { return append(strings.Fields(a.aliases), a.Name) }

// Index returns the place in All of the algorithm with that name, in any case, or that OID. It is -1 for none.
func Index(name string) int {
	matches := func(known string) bool { return strings.EqualFold(known, name) }
	for i := range All {
		if name != "" && (All[i].Name == name || All[i].OID == name) {
			return i
		}
	}
	return slices.IndexFunc(All[:], func(a Algorithm) bool { return slices.ContainsFunc(a.Names(), matches) })
}

// Named returns the algorithm that Index finds, or nil.
func Named(name string) *Algorithm {
	if i := Index(name); i >= 0 {
		return &All[i]
	}
	return nil
}

// Sum returns the digest of data.
func (a *Algorithm) Sum(data []byte) []byte {
	h := a.New()
	h.Write(data)
	return h.Sum(nil)
}

// Finish appends h's digest to out. An extendable function gives size bytes, and must then be reset.
func Finish(h hash.Hash, out []byte, size int) []byte {
	s, extendable := h.(*shake)
	if !extendable {
		return h.Sum(out)
	}
	start := len(out)
	out = append(out, make([]byte, size)...)
	_, _ = s.Read(out[start:])
	return out
}

// Clone copies the state of a hash that New made.
func Clone(h hash.Hash) hash.Hash {
	// Not all of them are hash.Cloners, but all are pointers to flat structs.
	original := reflect.ValueOf(h).Elem()
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	return clone.Interface().(hash.Hash)
}

// shake gives an extendable function the shape of a hash.
type shake struct {
	sha3.SHAKE
	size int
}

func (s *shake) Size() int { return s.size }

func (s *shake) Sum(out []byte) []byte { return Finish(Clone(s), out, s.size) }
