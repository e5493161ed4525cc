package keys

import (
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/asn1"
	"encoding/hex"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/symmetric"
)

const (
	oidPBES2  = "1.2.840.113549.1.5.13"
	oidPBKDF2 = "1.2.840.113549.1.5.12"
	// HMAC with SHA-1 ends in 7, and the SHA-2 family follows it.
	oidHMACs = "1.2.840.113549.2."

	pbkdf2Iterations = 2048
)

var errUnsupportedEncryption = ossl.EVP.Reason(107, "unsupported cipher")

type encryptedKeyInfo struct {
	Algorithm algorithmIdentifier
	Data      []byte
}

type pbes2Parameters struct{ Derivation, Cipher algorithmIdentifier }

type pbkdf2Parameters struct {
	Salt       []byte
	Iterations int
	KeyLength  int                 `asn1:"optional"`
	Function   algorithmIdentifier `asn1:"optional"`
}

func crypt(cipher *symmetric.Cipher, key, iv, data []byte, decrypt bool) ([]byte, error) {
	session, err := cipher.Start(key, iv, symmetric.Options{Decrypt: decrypt})
	if err != nil {
		return nil, errUnsupportedEncryption
	}
	return session.Whole(data)
}

func (p pbkdf2Parameters) hash() *digest.Algorithm {
	if p.Function.Algorithm == nil {
		return digest.Named("sha1")
	}
	for i, name := range [...]string{"sha1", "sha224", "sha256", "sha384", "sha512"} {
		if p.Function.Algorithm.String() == fmt.Sprint(oidHMACs, 7+i) {
			return digest.Named(name)
		}
	}
	return nil
}

func parseEncryptedPKCS8(der, passphrase []byte) (*Key, error) {
	var (
		info       encryptedKeyInfo
		scheme     pbes2Parameters
		derivation pbkdf2Parameters
		iv         []byte
	)
	if err := unmarshal(der, &info); err != nil {
		return nil, err
	}
	if passphrase == nil {
		return nil, ErrNoPassphrase
	}
	if info.Algorithm.Algorithm.String() != oidPBES2 ||
		unmarshal(info.Algorithm.Parameters.FullBytes, &scheme) != nil ||
		scheme.Derivation.Algorithm.String() != oidPBKDF2 ||
		unmarshal(scheme.Derivation.Parameters.FullBytes, &derivation) != nil ||
		unmarshal(scheme.Cipher.Parameters.FullBytes, &iv) != nil {
		return nil, errUnsupportedEncryption
	}
	cipher, hash := symmetric.Named(scheme.Cipher.Algorithm.String()), derivation.hash()
	if cipher == nil || hash == nil {
		return nil, errUnsupportedEncryption
	}
	secret, err := pbkdf2.Key(hash.New, string(passphrase), derivation.Salt, derivation.Iterations, cipher.KeySize)
	if err != nil {
		return nil, err
	}
	plain, err := crypt(cipher, secret, iv, info.Data, true)
	if err != nil {
		return nil, err
	}
	// One wrong passphrase in 256 gives valid padding.
	if unmarshal(plain, new(privateKeyInfo)) != nil {
		return nil, symmetric.ErrBadDecrypt
	}
	return parsePKCS8(plain)
}

func encryptPKCS8(block *pem.Block, cipher *symmetric.Cipher, passphrase []byte) error {
	if cipher.OID == "" {
		return errUnsupportedEncryption
	}
	salt, iv := randomBytes(16), randomBytes(cipher.IVSize)
	secret, err := pbkdf2.Key(sha256.New, string(passphrase), salt, pbkdf2Iterations, cipher.KeySize)
	if err != nil {
		return err
	}
	data, err := crypt(cipher, secret, iv, block.Bytes, false)
	derivation := pbkdf2Parameters{Salt: salt, Iterations: pbkdf2Iterations, Function: identify(oidHMACs+"9", asn1.NullRawValue)}
	scheme := pbes2Parameters{identify(oidPBKDF2, derivation), identify(cipher.OID, iv)}
	block.Type, block.Bytes = "ENCRYPTED PRIVATE KEY", marshal(encryptedKeyInfo{identify(oidPBES2, scheme), data})
	return err
}

// pemSecret derives the key of a block with a DEK-Info header, as OpenSSL's EVP_BytesToKey does.
func pemSecret(passphrase, iv []byte, size int) (secret []byte) {
	var last []byte
	for len(secret) < size {
		sum := md5.Sum(slices.Concat(last, passphrase, iv[:8]))
		last = sum[:]
		secret = append(secret, last...)
	}
	return secret[:size]
}

func decryptPEM(block *pem.Block, passphrase []byte) (der []byte, wasEncrypted bool, err error) {
	header, wasEncrypted := block.Headers["DEK-Info"]
	if !wasEncrypted {
		return block.Bytes, false, nil
	}
	if passphrase == nil {
		return nil, true, ErrNoPassphrase
	}
	name, hexIV, _ := strings.Cut(header, ",")
	cipher := symmetric.Named(name)
	iv, err := hex.DecodeString(hexIV)
	if cipher == nil || err != nil || len(iv) < 8 {
		return nil, true, errUnsupportedEncryption
	}
	der, err = crypt(cipher, pemSecret(passphrase, iv, cipher.KeySize), iv, block.Bytes, true)
	return der, true, err
}

func encryptPEM(block *pem.Block, cipher *symmetric.Cipher, passphrase []byte) (err error) {
	if cipher.IVSize < 8 || !slices.Contains([]string{"cbc", "cfb", "ofb", "ctr"}, cipher.Mode) {
		return errUnsupportedEncryption
	}
	iv := randomBytes(cipher.IVSize)
	block.Headers = map[string]string{"Proc-Type": "4,ENCRYPTED", "DEK-Info": fmt.Sprintf("%s,%X", strings.ToUpper(cipher.Name), iv)}
	block.Bytes, err = crypt(cipher, pemSecret(passphrase, iv, cipher.KeySize), iv, block.Bytes, false)
	return err
}
