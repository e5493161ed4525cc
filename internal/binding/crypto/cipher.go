package crypto

import (
	"slices"

	"github.com/nodus-runtime/nodus/internal/crypto/symmetric"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
)

var errUnknownCipher = &op.Error{Code: "ERR_CRYPTO_UNKNOWN_CIPHER", Message: "Unknown cipher"}

type cipherInfo struct {
	Names                          []string
	Mode                           string
	Nid                            int
	KeyLength, IvLength, BlockSize int
}

// ciphers describes every cipher. Other ops know one by its place in this list.
//
//op:sync
func ciphers() (all []cipherInfo) {
	for _, c := range symmetric.All() {
		all = append(all, cipherInfo{c.Names(), c.Mode, c.NID, c.KeySize, c.IVSize, c.BlockSize})
	}
	return all
}

type cipher struct {
	op.Resource
	session *symmetric.Session
}

// openCipher starts a message. The tag size is zero unless the mode authenticates.
//
//op:sync
func openCipher(env *op.Env, index uint8, decrypt bool, secret, iv []byte, tagSize uint8) (_ *cipher, err error) {
	spare, algorithm := spareCipher.Of(env), *at(symmetric.All(), index)
	if !spare.key.Is(algorithm, secret) {
		if spare.key, err = algorithm.NewKey(secret); err != nil {
			return nil, err
		}
	}
	session, err := spare.key.Start(iv, symmetric.Options{Decrypt: decrypt, TagSize: int(tagSize)})
	return &cipher{session: session}, err
}

// authenticate adds associated data, and reports whether it came in time.
//
//op:sync
func (c *cipher) authenticate(data []byte) bool { return c.session.Authenticate(data) }

// setPadding turns a block mode's padding on or off.
//
//op:sync
func (c *cipher) setPadding(padded bool) { c.session.Unpadded = !padded }

// setTag gives the tag that decryption expects.
//
//op:sync
func (c *cipher) setTag(tag string) { c.session.Tag = []byte(tag) }

// shortOutput is room for output that is cheaper to copy than to hand over.
type shortOutput struct {
	bytes []byte
	room  [4096]byte
}

func (s *shortOutput) Encode(w *op.Writer) {
	writeBytes(w, s.bytes)
	clear(s.bytes)
	s.bytes = nil
}

// cipherSpares saves a short message most of its set-up. Programs mostly use one key again and again.
type cipherSpares struct {
	key    *symmetric.Key
	output shortOutput
}

var spareCipher = op.NewLocal(func(*op.Env) *cipherSpares { return new(cipherSpares) })

// update returns as much output as is known.
//
//op:sync
func (c *cipher) update(env *op.Env, data []byte) (result op.Encoder, err error) {
	size := len(data) + symmetric.Growth
	if short := &spareCipher.Of(env).output; size <= len(short.room) {
		short.bytes, err = c.session.Update(short.room[:0], data)
		return short, err
	}
	memory := v8.Alloc(size)
	if memory == nil {
		return nil, op.RangeError("ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory")
	}
	defer func() {
		if result == nil {
			v8.Free(memory)
		}
	}()
	out, err := c.session.Update(memory[:0], data)
	if err != nil {
		return nil, err
	}
	return op.Owned(out), nil
}

// final returns the rest of the output, after the tag if encryption made one, and ends the resource.
//
//op:sync
func (c *cipher) final(env *op.Env) (op.Encoder, error) {
	env.Remove(c)
	short := &spareCipher.Of(env).output
	out, err := c.session.Final(short.room[:0])
	if !c.session.Decrypt {
		out = slices.Insert(out, 0, c.session.Tag...)
	}
	short.bytes = out
	return short, err
}

// cryptWhole encrypts or decrypts a message whose tag, if it has one, follows the ciphertext.
//
//op:async
func cryptWhole(index uint8, decrypt bool, secret, iv, associated, data []byte, tagSize, counterBits uint8) ([]byte, error) {
	options := symmetric.Options{Decrypt: decrypt, TagSize: int(tagSize), CounterBits: int(counterBits)}
	session, err := (*at(symmetric.All(), index)).Start(secret, iv, options)
	if err != nil {
		return nil, err
	}
	session.Authenticate(associated)
	if decrypt {
		end := len(data) - options.TagSize
		if end < 0 {
			return nil, symmetric.ErrNotAuthentic
		}
		data, session.Tag = data[:end], data[end:]
		return session.Whole(data)
	}
	out, err := session.Whole(data)
	return append(out, session.Tag...), err
}
