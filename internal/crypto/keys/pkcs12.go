package keys

import (
	"crypto/x509"
	"errors"
	"slices"
	"strings"

	"software.sslmate.com/src/go-pkcs12"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// The failures of ParsePKCS12. Node's TLS reports only their Reason.
var (
	ErrPKCS12Passphrase = ossl.PKCS12.Reason(113, "mac verify failure")
	ErrPKCS12Malformed  = ossl.ASN1.Reason(142, "not enough data")
	ErrPKCS12Encryption = ossl.EVP.Reason(0x8010c, "unsupported")
)

// ParsePKCS12 reads a PFX file. Its certificates are in DER, and the key's own comes first.
// The key is nil for a file that holds only trusted certificates.
func ParsePKCS12(data []byte, passphrase string) (key *Key, certificates [][]byte, err error) {
	private, leaf, others, err := pkcs12.DecodeChain(data, passphrase)
	if err == nil {
		key, err = fromStandard(private)
		others = append([]*x509.Certificate{leaf}, others...)
	} else if trusted, storeErr := pkcs12.DecodeTrustStore(data, passphrase); storeErr == nil {
		others, err = trusted, nil
	} else if errors.Is(err, pkcs12.ErrIncorrectPassword) {
		err = ErrPKCS12Passphrase
	} else if _, unknown := errors.AsType[pkcs12.NotImplementedError](err); unknown {
		err = ErrPKCS12Encryption
	} else if strings.HasSuffix(err.Error(), "private key missing") {
		err = ossl.Failed("Unable to load private key from PFX data")
	} else {
		err = ErrPKCS12Malformed
	}
	if err != nil {
		return nil, nil, err
	}
	for _, certificate := range others {
		own, _ := ParseSPKI(certificate.RawSubjectPublicKeyInfo)
		if key != nil && own != nil && own.Equal(key) {
			certificates = slices.Insert(certificates, 0, certificate.Raw)
		} else {
			certificates = append(certificates, certificate.Raw)
		}
	}
	return key, certificates, nil
}

func fromStandard(private any) (*Key, error) {
	der, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return nil, err
	}
	return parsePKCS8(der)
}
