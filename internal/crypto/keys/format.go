package keys

import (
	"bytes"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"strings"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
	"github.com/nodus-runtime/nodus/internal/crypto/symmetric"
)

// ErrNoPassphrase is the failure to read an encrypted key without a passphrase.
var ErrNoPassphrase = ossl.Common.Reason(0x80109, "interrupted or cancelled") //nolint:misspell // OpenSSL's wording.

// PEMBlocks returns the blocks in some text, which may begin with a byte order mark.
func PEMBlocks(text []byte) (blocks []*pem.Block) {
	for block, rest := pem.Decode(bytes.TrimPrefix(text, []byte("\ufeff"))); block != nil; block, rest = pem.Decode(rest) {
		blocks = append(blocks, block)
	}
	return blocks
}

// ParsePEM reads a private key. If that is not required, a public key or a certificate's key comes first.
// A nil passphrase is none.
func ParsePEM(text []byte, private bool, passphrase []byte) (*Key, error) {
	blocks := PEMBlocks(text)
	for _, block := range blocks {
		switch {
		case private:
		case block.Type == "PUBLIC KEY":
			return ParseSPKI(block.Bytes)
		case block.Type == "RSA PUBLIC KEY":
			return parseRSA(block.Bytes, false)
		case block.Type == "CERTIFICATE":
			return parseCertificateKey(block.Bytes)
		}
	}
	for _, block := range blocks {
		if !strings.HasSuffix(block.Type, "PRIVATE KEY") {
			continue
		}
		der, wasEncrypted, err := decryptPEM(block, passphrase)
		if err != nil {
			return nil, err
		}
		key, err := parsePrivateDER(der, passphrase)
		if errors.Is(err, errMalformed) {
			err = ErrUnsupportedFormat
			if wasEncrypted {
				err = symmetric.ErrBadDecrypt
			}
		}
		return key, err
	}
	return nil, ErrUnsupportedFormat
}

// ParseDER reads "spki", "pkcs1", "pkcs8" or "sec1". Like OpenSSL, it takes any private structure for another.
func ParseDER(der []byte, structure string, private bool, passphrase []byte) (*Key, error) {
	if structure == "spki" {
		return ParseSPKI(der)
	}
	if structure == "pkcs1" && !private {
		if key, err := parseRSA(der, false); err == nil {
			return key, nil
		}
	}
	return parsePrivateDER(der, passphrase)
}

// parsePrivateDER tells the structures apart by their first two elements.
func parsePrivateDER(der, passphrase []byte) (*Key, error) {
	var elements []asn1.RawValue
	if err := unmarshal(der, &elements); err != nil || len(elements) < 2 {
		return nil, errMalformed
	}
	switch {
	case elements[0].Tag == asn1.TagSequence:
		return parseEncryptedPKCS8(der, passphrase)
	case elements[1].Tag == asn1.TagSequence:
		return parsePKCS8(der)
	case elements[1].Tag == asn1.TagOctetString:
		return parseSEC1(nil, der)
	case len(elements) == 6:
		return parseTraditionalDSA(der)
	case len(elements) == 2:
		return nil, ErrUnsupportedFormat
	}
	return parseRSA(der, true)
}

func parseCertificateKey(der []byte) (*Key, error) {
	var certificate struct {
		Signed struct {
			Version                                           int `asn1:"optional,explicit,tag:0"`
			Serial, Algorithm, Issuer, Validity, Subject, Key asn1.RawValue
		}
	}
	if err := unmarshal(der, &certificate); err != nil {
		return nil, err
	}
	return ParseSPKI(certificate.Signed.Key.FullBytes)
}

// Encoding says how to write a key.
type Encoding struct {
	// Structure is "spki", "pkcs1", "pkcs8" or "sec1".
	Structure string
	PEM       bool
	// Cipher, if not nil, encrypts a private key. Only PKCS #8 can be encrypted without PEM.
	Cipher     *symmetric.Cipher
	Passphrase []byte
}

// Encode writes the key.
func (k *Key) Encode(e Encoding) ([]byte, error) {
	var block pem.Block
	switch {
	case e.Structure == "spki":
		block.Type, block.Bytes = "PUBLIC KEY", k.SPKI()
	case e.Structure == "pkcs1" && k.Type == "rsa" && !k.Private:
		block.Type, block.Bytes = "RSA PUBLIC KEY", k.material.publicBytes()
	case e.Structure == "pkcs1" && k.Type == "rsa":
		block.Type, block.Bytes = "RSA PRIVATE KEY", k.material.privateBytes()
	case e.Structure == "sec1" && k.Type == "ec" && k.Private:
		block.Type, block.Bytes = "EC PRIVATE KEY", k.material.(*ecKey).sec1(true)
	case e.Structure == "pkcs8" && k.Private:
		block.Type, block.Bytes = "PRIVATE KEY", k.pkcs8()
	default:
		return nil, errWrongKeyType
	}
	if e.Cipher != nil {
		encrypt := encryptPKCS8
		if e.Structure != "pkcs8" && e.PEM {
			encrypt = encryptPEM
		}
		if err := encrypt(&block, e.Cipher, e.Passphrase); err != nil {
			return nil, err
		}
	}
	if e.PEM {
		return pem.EncodeToMemory(&block), nil
	}
	return block.Bytes, nil
}
