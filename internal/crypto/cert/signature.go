package cert

import (
	"encoding/asn1"
	"encoding/base64"
	"strings"

	"github.com/nodus-runtime/nodus/internal/crypto/digest"
	"github.com/nodus-runtime/nodus/internal/crypto/keys"
)

// Signature is a signature and its algorithm.
type Signature struct {
	OID string `js:"oid"`
	// Name is empty for an unknown algorithm.
	Name       string `js:"name,omitzero"`
	Parameters []byte `js:"parameters,omitzero"`
	Value      []byte

	keyType, hash string
}

const (
	pkcs1 = "1.2.840.113549.1.1."
	ecdsa = "1.2.840.10045.4."
	nist  = "2.16.840.1.101.3.4.3."
)

var signatureAlgorithms = [...]struct{ oid, name, keyType, hash string }{
	{pkcs1 + "4", "md5WithRSAEncryption", "rsa", "md5"},
	{pkcs1 + "5", "sha1WithRSAEncryption", "rsa", "sha1"},
	{pkcs1 + "10", "rsassaPss", "rsa", ""},
	{pkcs1 + "11", "sha256WithRSAEncryption", "rsa", "sha256"},
	{pkcs1 + "12", "sha384WithRSAEncryption", "rsa", "sha384"},
	{pkcs1 + "13", "sha512WithRSAEncryption", "rsa", "sha512"},
	{pkcs1 + "14", "sha224WithRSAEncryption", "rsa", "sha224"},
	{ecdsa + "1", "ecdsa-with-SHA1", "ec", "sha1"},
	{ecdsa + "3.1", "ecdsa-with-SHA224", "ec", "sha224"},
	{ecdsa + "3.2", "ecdsa-with-SHA256", "ec", "sha256"},
	{ecdsa + "3.3", "ecdsa-with-SHA384", "ec", "sha384"},
	{ecdsa + "3.4", "ecdsa-with-SHA512", "ec", "sha512"},
	{"1.2.840.10040.4.3", "dsaWithSHA1", "dsa", "sha1"},
	{nist + "1", "dsa_with_SHA224", "dsa", "sha224"},
	{nist + "2", "dsa_with_SHA256", "dsa", "sha256"},
	{nist + "17", "ML-DSA-44", "ml-dsa-44", ""},
	{nist + "18", "ML-DSA-65", "ml-dsa-65", ""},
	{nist + "19", "ML-DSA-87", "ml-dsa-87", ""},
	{"1.3.101.112", "ED25519", "ed25519", ""},
	{"1.3.101.113", "ED448", "ed448", ""},
}

func (v signedValue) signature() Signature {
	s := Signature{OID: v.Algorithm.ID.String(), Parameters: v.Algorithm.Parameters.FullBytes, Value: v.Signature.RightAlign()}
	for _, known := range signatureAlgorithms {
		if known.oid == s.OID {
			s.Name, s.keyType, s.hash = known.name, known.keyType, known.hash
		}
	}
	return s
}

// Verify reports whether the key made this signature over signed.
func (s Signature) Verify(signed []byte, key *keys.Key) bool {
	if strings.TrimSuffix(key.Type, "-pss") != s.keyType {
		return false
	}
	options := keys.SignOptions{Hash: digest.Named(s.hash), Padding: keys.PaddingPKCS1}
	if s.Name == "rsassaPss" {
		pss, err := keys.ParsePSS(s.Parameters)
		if err != nil {
			return false
		}
		options = keys.SignOptions{Hash: pss.Hash, MaskHash: pss.MaskHash, SaltLength: pss.SaltLength, Padding: keys.PaddingPSS}
	}
	valid, _ := key.Verify(signed, s.Value, options)
	return valid
}

// SPKAC is a signed public key and challenge, as HTML's keygen element made them.
type SPKAC struct {
	// PublicKey is in PEM.
	PublicKey, Challenge []byte
	Valid                bool
}

// ParseSPKAC reads base64, and returns nil if that is not an SPKAC.
func ParseSPKAC(text string) *SPKAC {
	var outer signedValue
	var body struct{ Key, Challenge asn1.RawValue }
	der, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	if !decodes(der, &outer) || !decodes(outer.Signed.FullBytes, &body) {
		return nil
	}
	key, err := keys.ParseSPKI(body.Key.FullBytes)
	if err != nil {
		return nil
	}
	pem, _ := key.Encode(keys.Encoding{Structure: "spki", PEM: true}) // Every key has that form.
	return &SPKAC{pem, body.Challenge.Bytes, outer.signature().Verify(outer.Signed.FullBytes, key)}
}
