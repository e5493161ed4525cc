// Package symmetric gives Go's ciphers the incremental interface and the names of OpenSSL's.
package symmetric

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// Cipher is an algorithm, a key size and a mode. Sizes are in bytes.
type Cipher struct {
	Name      string
	Mode      string
	NID       int
	KeySize   int
	IVSize    int
	BlockSize int
	// OID is set for the ciphers that may encrypt a private key.
	OID string

	aliases  []string
	newBlock func(key []byte) (cipher.Block, error)
	start    starter
}

type starter func(s *Session, key *Key, iv []byte) (mode, error)

// All returns every cipher. Do not change them.
var All = sync.OnceValue(func() []*Cipher {
	all := slices.Concat(aesCiphers(0), aesCiphers(1), aesCiphers(2))
	tripleDES := func(name, mode string, nid, keySize, ivSize, blockSize int, start starter, aliases ...string) *Cipher {
		return &Cipher{name, mode, nid, keySize, ivSize, blockSize, "", aliases, newTripleDES, start}
	}
	des3 := tripleDES("des-ede3-cbc", "cbc", 44, 24, 8, 8, startCBC, "des3")
	des3.OID = "1.2.840.113549.3.7"
	return append(all, des3,
		tripleDES("des-ede3", "ecb", 33, 24, 0, 8, startECB, "des-ede3-ecb"),
		tripleDES("des-ede3-cfb", "cfb", 61, 24, 8, 1, startCFB),
		tripleDES("des-ede3-cfb8", "cfb", 659, 24, 8, 1, startCFB8),
		tripleDES("des-ede3-ofb", "ofb", 63, 24, 8, 1, startOFB),
		tripleDES("des-ede", "ecb", 32, 16, 0, 8, startECB, "des-ede-ecb"),
		tripleDES("des-ede-cbc", "cbc", 43, 16, 8, 8, startCBC),
		tripleDES("des-ede-cfb", "cfb", 60, 16, 8, 1, startCFB),
		tripleDES("des-ede-ofb", "ofb", 62, 16, 8, 1, startOFB),
		tripleDES("id-smime-alg-cms3deswrap", "wrap", 246, 24, 0, 8, startTripleDESWrap, "des3-wrap"),
		&Cipher{Name: "chacha20", Mode: "stream", NID: 1019, KeySize: 32, IVSize: 16, start: startChaCha},
		&Cipher{Name: "chacha20-poly1305", Mode: "stream", NID: 1018, KeySize: 32, IVSize: 12, start: startChaChaPoly},
	)
})

// aesCiphers returns the modes of AES with a key of 128, 192 or 256 bits, for a step of 0, 1 or 2.
func aesCiphers(step int) []*Cipher {
	bits := 128 + 64*step
	with := func(names, mode string, nid, ivSize, blockSize int, start starter) *Cipher {
		list := strings.Fields(strings.ReplaceAll(names, "#", fmt.Sprint(bits)))
		return &Cipher{list[0], mode, nid, bits / 8, ivSize, blockSize, "", list[1:], aes.NewCipher, start}
	}
	all := []*Cipher{
		with("aes-#-ecb", "ecb", 418+4*step, 0, 16, startECB),
		with("aes-#-cbc aes#", "cbc", 419+4*step, 16, 16, startCBC),
		with("aes-#-ofb", "ofb", 420+4*step, 16, 1, startOFB),
		with("aes-#-cfb", "cfb", 421+4*step, 16, 1, startCFB),
		with("aes-#-cfb8", "cfb", 653+step, 16, 1, startCFB8),
		with("aes-#-ctr", "ctr", 904+step, 16, 1, startCTR),
		with("aes-#-ocb", "ocb", 958+step, 12, 16, startOCB),
		with("id-aes#-gcm aes-#-gcm", "gcm", 895+3*step, 12, 1, startGCM),
		with("id-aes#-ccm aes-#-ccm", "ccm", 896+3*step, 12, 1, startCCM),
		with("id-aes#-wrap aes-#-wrap aes#-wrap", "wrap", 788+step, 8, 8, startKeyWrap),
		with("id-aes#-wrap-pad aes-#-wrap-pad aes#-wrap-pad", "wrap", 897+3*step, 4, 8, startKeyWrap),
	}
	for i, c := range all[:4] {
		c.OID = fmt.Sprint("2.16.840.1.101.3.4.1.", 1+i+20*step)
	}
	return all
}

func newTripleDES(key []byte) (cipher.Block, error) {
	return des.NewTripleDESCipher(slices.Concat(key, key)[:24])
}

// Names returns every name of the cipher.
func (c *Cipher) Names() []string { return append([]string{c.Name}, c.aliases...) }

func (c *Cipher) authenticates() bool {
	return c.Mode == "gcm" || c.Mode == "ccm" || c.Mode == "ocb" || c.Name == "chacha20-poly1305"
}

// Named returns the cipher with that name, in any case, or that OID. It is nil for none.
func Named(name string) *Cipher {
	name = strings.ToLower(name)
	for _, c := range All() {
		if c.Name == name || slices.Contains(c.aliases, name) || name != "" && c.OID == name {
			return c
		}
	}
	return nil
}

// The ways in which a session fails.
var (
	ErrBadDecrypt = ossl.Provider.Reason(100, "bad decrypt")
	ErrFinalBlock = ossl.Provider.Reason(107, "wrong final block length")
	//nolint:staticcheck // Node's wording.
	ErrState = errors.New("Trying to add data in unsupported state")
	//nolint:staticcheck // Node's wording.
	ErrNotAuthentic = errors.New("Unsupported state or unable to authenticate data")
)

// Growth is the most by which the output of Update exceeds its input.
const Growth = 32

const maxTagSize = 16

// Options shape a session.
type Options struct {
	Decrypt bool
	// TagSize is that of an authenticated mode.
	TagSize int
	// CounterBits is how much of CTR's block counts. Zero means all.
	CounterBits int
}

// Session encrypts or decrypts one message.
type Session struct {
	Options
	// Unpadded turns off the PKCS #7 padding of a block mode.
	Unpadded bool
	// Tag must be set before decryption ends, and is set when encryption ends.
	Tag []byte

	mode    mode
	started bool
}

// mode appends its output to out, which does not overlap in.
type mode interface {
	update(out, in []byte) ([]byte, error)
	final(out []byte) ([]byte, error)
}

// Key is a cipher with its key expanded, for any number of sessions on one goroutine.
type Key struct {
	cipher *Cipher
	secret []byte
	block  cipher.Block
	gcm    *gcmKey
}

// NewKey copies and expands a key.
func (c *Cipher) NewKey(secret []byte) (key *Key, err error) {
	if len(secret) != c.KeySize {
		return nil, errors.New("the key has the wrong size")
	}
	key = &Key{cipher: c, secret: slices.Clone(secret)}
	if c.newBlock != nil {
		key.block, err = c.newBlock(secret)
	}
	return key, err
}

// Is reports whether NewKey made this key from that cipher and secret. It may be called on nil.
func (k *Key) Is(c *Cipher, secret []byte) bool {
	return k != nil && k.cipher == c && subtle.ConstantTimeCompare(k.secret, secret) == 1
}

// Start begins a session. It does not keep iv.
func (k *Key) Start(iv []byte, options Options) (s *Session, err error) {
	// Only the authenticated modes take an IV of another size, and they check it.
	if !k.cipher.authenticates() && len(iv) != k.cipher.IVSize {
		return nil, errors.New("the IV has the wrong size")
	}
	if options.TagSize > maxTagSize || options.CounterBits > 128 {
		return nil, errors.New("the tag or the counter is too long")
	}
	s = &Session{Options: options}
	s.mode, err = k.cipher.start(s, k, iv)
	return s, err
}

// Start begins a session with a key that is used once.
func (c *Cipher) Start(secret, iv []byte, options Options) (*Session, error) {
	key, err := c.NewKey(secret)
	if err != nil {
		return nil, err
	}
	return key.Start(iv, options)
}

// Authenticate adds associated data. It reports false in a mode that takes none, and after Update.
func (s *Session) Authenticate(data []byte) bool {
	m, ok := s.mode.(interface{ authenticate([]byte) })
	if ok = ok && !s.started; ok {
		m.authenticate(data)
	}
	return ok
}

// Update appends to out as much of the output as is known.
func (s *Session) Update(out, in []byte) ([]byte, error) {
	s.started = true
	return s.mode.update(out, in)
}

// Final appends the rest of the output.
func (s *Session) Final(out []byte) ([]byte, error) { return s.mode.final(out) }

// Whole is Update and then Final.
func (s *Session) Whole(in []byte) ([]byte, error) {
	out, err := s.Update(make([]byte, 0, len(in)+Growth), in)
	if err != nil {
		return nil, err
	}
	return s.Final(out)
}

// extend lengthens out by size bytes, and returns those too.
func extend(out []byte, size int) (whole, added []byte) {
	whole = slices.Grow(out, size)[:len(out)+size]
	return whole, whole[len(out):]
}
