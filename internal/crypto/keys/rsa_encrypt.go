package keys

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// RSA's paddings, as OpenSSL numbers them.
const (
	PaddingPKCS1 = 1
	PaddingNone  = 3
	PaddingOAEP  = 4
	PaddingPSS   = 6
)

var (
	errTooLargeForKey     = ossl.RSA.Reason(110, "data too large for key size")
	errTooLargeForModulus = ossl.RSA.Reason(132, "data too large for modulus")
	errUnknownPadding     = ossl.RSA.Reason(118, "unknown padding type")
)

// CryptOptions say which of RSA's four operations to do, and how.
type CryptOptions struct {
	Decrypt, UsePrivate bool
	Padding             int
	// Hash and Label are OAEP's.
	Hash  *digest.Algorithm
	Label []byte
}

// Crypt encrypts or decrypts with RSA.
func (k *Key) Crypt(data []byte, o CryptOptions) (result []byte, err error) {
	m, ok := k.material.(*rsaKey)
	if !ok || m.pssOnly || o.UsePrivate && !k.Private {
		return nil, errWrongKeyType
	}
	if o.Decrypt {
		return m.decrypt(data, o)
	}
	if result, err = m.encrypt(data, o); errors.Is(err, rsa.ErrMessageTooLong) {
		err = errTooLargeForKey
	}
	return result, err
}

func (k *rsaKey) encrypt(data []byte, o CryptOptions) ([]byte, error) {
	switch {
	case o.Padding == PaddingOAEP && !o.UsePrivate:
		return rsa.EncryptOAEP(o.Hash.New(), rand.Reader, k.public, data, o.Label)
	case o.Padding == PaddingPKCS1 && o.UsePrivate:
		return rsa.SignPKCS1v15(nil, k.private, 0, data)
	case o.Padding == PaddingPKCS1:
		return rsa.EncryptPKCS1v15(rand.Reader, k.public, data) //nolint:staticcheck // Node offers it.
	case o.Padding != PaddingNone:
		return nil, errUnknownPadding
	case len(data) > k.public.Size():
		return nil, errTooLargeForKey
	case len(data) < k.public.Size():
		return nil, ossl.RSA.Reason(122, "data too small for key size")
	}
	return k.apply(data, o.UsePrivate)
}

func (k *rsaKey) decrypt(data []byte, o CryptOptions) ([]byte, error) {
	if len(data) > k.public.Size() {
		return nil, ossl.RSA.Reason(108, "data greater than mod len")
	}
	data = slices.Concat(make([]byte, k.public.Size()-len(data)), data)
	if o.Padding == PaddingOAEP && o.UsePrivate {
		plain, err := rsa.DecryptOAEP(o.Hash.New(), nil, k.private, data, o.Label)
		if err != nil {
			return nil, ossl.RSA.Reason(121, "oaep decoding error")
		}
		return plain, nil
	}
	if o.Padding != PaddingPKCS1 && o.Padding != PaddingNone {
		return nil, errUnknownPadding
	}
	block, err := k.apply(data, o.UsePrivate)
	if err != nil || o.Padding == PaddingNone {
		return block, err
	}
	if o.UsePrivate && len(block) > 11 {
		return k.unpadOrSubstitute(block, data), nil
	}
	padded, isSignature := bytes.CutPrefix(block, []byte("\x00\x01\xff\xff\xff\xff\xff\xff\xff\xff"))
	for len(padded) > 0 && padded[0] == 0xff {
		padded = padded[1:]
	}
	if !isSignature || len(padded) == 0 || padded[0] != 0 {
		return nil, ossl.RSA.Reason(138, "invalid padding")
	}
	return padded[1:], nil
}

// unpadOrSubstitute is the implicit rejection of draft-irtf-cfrg-rsa-guidance. Bad padding yields a message
// derived from the ciphertext, in the same time, since an error would be Bleichenbacher's oracle.
func (k *rsaKey) unpadOrSubstitute(block, ciphertext []byte) []byte {
	size := len(block)
	exponentHash := sha256.Sum256(k.private.D.FillBytes(make([]byte, size)))
	mac := hmac.New(sha256.New, exponentHash[:])
	mac.Write(ciphertext)
	mac = hmac.New(sha256.New, mac.Sum(nil))
	expand := func(label string, length int) (out []byte) {
		for i := uint16(0); len(out) < length; i++ {
			mac.Reset()
			mac.Write(binary.BigEndian.AppendUint16(append(binary.BigEndian.AppendUint16(nil, i), label...), uint16(8*length)))
			out = mac.Sum(out)
		}
		return out[:length]
	}

	substituteSize, mask := 0, 1<<big.NewInt(int64(size-10)).BitLen()-1
	for pair := range slices.Chunk(expand("length", 256), 2) {
		candidate := int(binary.BigEndian.Uint16(pair)) & mask
		substituteSize = subtle.ConstantTimeSelect(subtle.ConstantTimeLessOrEq(candidate, size-11), candidate, substituteSize)
	}
	separator := 0
	for i := size - 1; i >= 2; i-- {
		separator = subtle.ConstantTimeSelect(subtle.ConstantTimeByteEq(block[i], 0), i, separator)
	}
	valid := subtle.ConstantTimeByteEq(block[0], 0) & subtle.ConstantTimeByteEq(block[1], 2) & subtle.ConstantTimeLessOrEq(10, separator)
	subtle.ConstantTimeCopy(1-valid, block, expand("message", size))
	return block[subtle.ConstantTimeSelect(valid, separator+1, size-substituteSize):]
}

func (k *rsaKey) apply(block []byte, usePrivate bool) ([]byte, error) {
	if usePrivate {
		return k.applyPrivate(block)
	}
	return k.applyPublic(block)
}

// applyPublic and applyPrivate are RSA without padding, which crypto/rsa does not offer.
func (k *rsaKey) applyPublic(block []byte) ([]byte, error) {
	return power(block, big.NewInt(int64(k.public.E)).Bytes(), k.public.N)
}

func (k *rsaKey) applyPrivate(block []byte) ([]byte, error) {
	return power(block, k.private.D.Bytes(), k.public.N)
}
