package tlsconn

import (
	"bytes"
	"crypto/x509"
	"slices"
	"sync"

	"golang.org/x/crypto/cryptobyte"
	"golang.org/x/crypto/cryptobyte/asn1"
	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
)

// issuerChain stops here. Verification has crypto/x509's own limit.
const maxChainLength = 16

// Store is a set of trusted certificates. It parses one only when a chain leads to it, and any
// goroutine may use it.
type Store struct {
	parent    *Store
	bySubject map[string][]anchor
}

type anchor struct {
	parse      func() (*x509.Certificate, error)
	constraint func([]*x509.Certificate) error
}

// NewStore returns a store of certificates in DER, on top of parent, which may be nil.
func NewStore(parent *Store, certificates [][]byte) *Store {
	s := &Store{parent: parent, bySubject: map[string][]anchor{}}
	for _, der := range certificates {
		s.add(der, nil)
	}
	return s
}

// BundledStore returns a store of Mozilla's root certificates.
func BundledStore() *Store {
	s := NewStore(nil, nil)
	for root := range bundle.Roots() {
		s.add(root.Certificate, root.Constraint)
	}
	return s
}

// BundledCertificates returns those roots in DER.
func BundledCertificates() (certificates [][]byte) {
	for root := range bundle.Roots() {
		certificates = append(certificates, root.Certificate)
	}
	return certificates
}

func (s *Store) add(der []byte, constraint func([]*x509.Certificate) error) {
	subject := string(subjectOf(der))
	parse := sync.OnceValues(func() (*x509.Certificate, error) { return x509.ParseCertificate(der) })
	s.bySubject[subject] = append(s.bySubject[subject], anchor{parse, constraint})
}

// subjectOf returns nil for what is no certificate.
func subjectOf(der cryptobyte.String) []byte {
	var signed, fields, subject cryptobyte.String
	ok := der.ReadASN1(&signed, asn1.SEQUENCE) && signed.ReadASN1(&fields, asn1.SEQUENCE) &&
		fields.SkipOptionalASN1(asn1.Tag(0).Constructed().ContextSpecific()) && // version
		fields.SkipASN1(asn1.INTEGER) && // serial number
		fields.SkipASN1(asn1.SEQUENCE) && // algorithm
		fields.SkipASN1(asn1.SEQUENCE) && // issuer
		fields.SkipASN1(asn1.SEQUENCE) && // validity
		fields.ReadASN1Element(&subject, asn1.SEQUENCE)
	if !ok {
		return nil
	}
	return subject
}

// each calls visit with the certificates of a subject.
func (s *Store) each(subject []byte, visit func(*x509.Certificate, anchor)) {
	for ; s != nil; s = s.parent {
		for _, entry := range s.bySubject[string(subject)] {
			if certificate, err := entry.parse(); err == nil {
				visit(certificate, entry)
			}
		}
	}
}

func (s *Store) contains(wanted *x509.Certificate) (found bool) {
	s.each(wanted.RawSubject, func(c *x509.Certificate, _ anchor) { found = found || c.Equal(wanted) })
	return found
}

// mayHaveIssued compares names and key identifiers. It checks no signature.
func mayHaveIssued(issuer, child *x509.Certificate) bool {
	return bytes.Equal(issuer.RawSubject, child.RawIssuer) &&
		(len(child.AuthorityKeyId) == 0 || len(issuer.SubjectKeyId) == 0 || bytes.Equal(child.AuthorityKeyId, issuer.SubjectKeyId))
}

func isSelfIssued(c *x509.Certificate) bool { return mayHaveIssued(c, c) }

// issuerChain follows the first of the presented certificates up to a root, as far as it can, trusted issuers first.
func (s *Store) issuerChain(presented []*x509.Certificate) []*x509.Certificate {
	chain := slices.Clone(presented[:1])
	for last := chain[0]; !isSelfIssued(last) && len(chain) < maxChainLength; last = chain[len(chain)-1] {
		var candidates []*x509.Certificate
		s.each(last.RawIssuer, func(c *x509.Certificate, _ anchor) { candidates = append(candidates, c) })
		candidates = append(candidates, presented[1:]...)
		next := slices.IndexFunc(candidates, func(c *x509.Certificate) bool {
			return mayHaveIssued(c, last) && !slices.ContainsFunc(chain, c.Equal)
		})
		if next < 0 {
			break
		}
		chain = append(chain, candidates[next])
	}
	return chain
}

// DecodeCertificates returns the certificates in PEM text as DER. On an error, it returns those that it could read.
func DecodeCertificates(text []byte) (certificates [][]byte, err error) {
	for _, block := range keys.PEMBlocks(text) {
		if block.Type != "CERTIFICATE" && block.Type != "TRUSTED CERTIFICATE" && block.Type != "X509 CERTIFICATE" {
			continue
		}
		// A trusted certificate is followed by OpenSSL's own settings.
		var der cryptobyte.String
		if rest := cryptobyte.String(block.Bytes); rest.ReadASN1Element(&der, asn1.SEQUENCE) && subjectOf(der) != nil {
			certificates = append(certificates, der)
		}
	}
	if len(certificates) < bytes.Count(text, []byte("CERTIFICATE-----"))/2 {
		err = malformedCertificate()
	}
	return certificates, err
}
