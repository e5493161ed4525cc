package tlsconn

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"strings"
	"time"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// revocationList is the older type, as x509.ParseRevocationList refuses the version 1 lists that OpenSSL writes.
type revocationList = pkix.CertificateList //nolint:staticcheck // see above

func parseRevocations(texts [][]byte) (lists []*revocationList, err error) {
	failure := ossl.Failed("Failed to parse CRL")
	for _, text := range texts {
		blocks := keys.PEMBlocks(text)
		if len(blocks) == 0 {
			return nil, failure
		}
		for _, block := range blocks {
			list, err := x509.ParseDERCRL(block.Bytes) //nolint:staticcheck // see revocationList
			if err != nil {
				return nil, failure
			}
			lists = append(lists, list)
		}
	}
	return lists, nil
}

// Once there are lists, every issuer must have a current one.
func (c *Context) checkRevocation(certificate, issuer *x509.Certificate) *Distrust {
	distrust := &Distrust{"UNABLE_TO_GET_CRL", "unable to get certificate CRL"}
	for _, list := range c.revocations {
		if !isForIssuerOf(list, certificate) || issuer.CheckCRLSignature(list) != nil { //nolint:staticcheck // see revocationList
			continue
		}
		for _, entry := range list.TBSCertList.RevokedCertificates {
			if entry.SerialNumber.Cmp(certificate.SerialNumber) == 0 {
				return &Distrust{"CERT_REVOKED", "certificate revoked"}
			}
		}
		if distrust != nil {
			distrust = checkDates(list)
		}
	}
	return distrust
}

// isForIssuerOf compares names as text, since a list may spell one in another type of string. Authorities
// that share a key still number their certificates apart.
func isForIssuerOf(list *revocationList, certificate *x509.Certificate) bool {
	var name pkix.RDNSequence
	_, _ = asn1.Unmarshal(certificate.RawIssuer, &name) // crypto/x509 has read it
	return strings.EqualFold(name.String(), list.TBSCertList.Issuer.String())
}

func checkDates(list *revocationList) *Distrust {
	switch now, next := time.Now(), list.TBSCertList.NextUpdate; {
	case now.Before(list.TBSCertList.ThisUpdate):
		return &Distrust{"CRL_NOT_YET_VALID", "CRL is not yet valid"}
	case !next.IsZero() && !now.Before(next):
		return &Distrust{"CRL_HAS_EXPIRED", "CRL has expired"}
	}
	return nil
}
