// Package cert describes X.509 certificates in OpenSSL's words. It reads many that crypto/x509 refuses,
// and decides nothing about trust.
package cert

import (
	"bytes"
	"encoding/asn1"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// Certificate is what a certificate says.
type Certificate struct {
	Raw             []byte
	Signed          []byte
	Signature       Signature
	Version         int
	SerialNumber    string
	Subject, Issuer Name
	// NotBefore and NotAfter are milliseconds since 1970.
	NotBefore, NotAfter float64
	ValidFrom, ValidTo  string
	PublicKey           []byte
	Extensions          []Extension

	// Each of these is nil without its extension.
	AltNames     []GeneralName `js:"altNames,omitzero"`
	InfoAccess   []GeneralName `js:"infoAccess,omitzero"`
	ExtendedUses []string      `js:"extendedUses,omitzero"`
	CA           bool          `js:"ca"`

	cannotSignCertificates bool
	keyID, issuerKeyID     []byte
}

// Extension is an extension that has not been read.
type Extension struct {
	OID      string `js:"oid"`
	Critical bool
	Value    []byte
}

type algorithm struct {
	ID         asn1.ObjectIdentifier
	Parameters asn1.RawValue `asn1:"optional"`
}

// signedValue is the outer shape of a certificate and of an SPKAC.
type signedValue struct {
	Raw       asn1.RawContent
	Signed    asn1.RawValue
	Algorithm algorithm
	Signature asn1.BitString
}

type toBeSigned struct {
	Version    int `asn1:"optional,explicit,tag:0"`
	Serial     *big.Int
	Algorithm  asn1.RawValue
	Issuer     asn1.RawValue
	Validity   struct{ NotBefore, NotAfter time.Time }
	Subject    asn1.RawValue
	PublicKey  asn1.RawValue
	IssuerID   asn1.BitString `asn1:"optional,tag:1"`
	SubjectID  asn1.BitString `asn1:"optional,tag:2"`
	Extensions []struct {
		ID       asn1.ObjectIdentifier
		Critical bool `asn1:"optional"`
		Value    []byte
	} `asn1:"optional,explicit,tag:3"`
}

var errNoCertificate = ossl.PEM.Reason(108, "no start line")

func decodes(der []byte, into any) bool {
	_, err := asn1.Unmarshal(der, into)
	return err == nil
}

// Parse reads DER, or the first certificate in PEM text. The result may share data's memory.
func Parse(data []byte) (*Certificate, error) {
	if c := parseDER(data); c != nil {
		return c, nil
	}
	for _, block := range keys.PEMBlocks(data) {
		if !strings.HasSuffix(block.Type, "CERTIFICATE") {
			continue
		}
		if c := parseDER(block.Bytes); c != nil {
			return c, nil
		}
		return nil, ossl.ASN1.Reason(168, "wrong tag")
	}
	return nil, errNoCertificate
}

func parseDER(der []byte) *Certificate {
	var outer signedValue
	var body toBeSigned
	if !decodes(der, &outer) || !decodes(outer.Signed.FullBytes, &body) {
		return nil
	}
	const timeLayout = "Jan _2 15:04:05 2006 GMT"
	from, to := body.Validity.NotBefore.UTC(), body.Validity.NotAfter.UTC()
	c := &Certificate{
		Raw: outer.Raw, Signed: outer.Signed.FullBytes, Signature: outer.signature(),
		Version: body.Version + 1, SerialNumber: serialText(body.Serial), PublicKey: body.PublicKey.FullBytes,
		NotBefore: float64(from.UnixMilli()), NotAfter: float64(to.UnixMilli()),
		ValidFrom: from.Format(timeLayout), ValidTo: to.Format(timeLayout),
	}
	if !c.Subject.parse(body.Subject.FullBytes) || !c.Issuer.parse(body.Issuer.FullBytes) {
		return nil
	}
	for _, e := range body.Extensions {
		c.Extensions = append(c.Extensions, Extension{e.ID.String(), e.Critical, e.Value})
		c.readExtension(e.ID.String(), e.Value)
	}
	c.CA = c.CA && !c.cannotSignCertificates
	return c
}

func serialText(serial *big.Int) string {
	switch serial.Sign() {
	case 0:
		return "0"
	case -1:
		return fmt.Sprintf("-%X", serial.Bytes())
	}
	return fmt.Sprintf("%X", serial.Bytes())
}

// readExtension takes a malformed extension for an empty one.
func (c *Certificate) readExtension(oid string, der []byte) {
	switch oid {
	case "2.5.29.14":
		decodes(der, &c.keyID)
	case "2.5.29.15":
		const certificateSigning = 5
		var uses asn1.BitString
		c.cannotSignCertificates = !decodes(der, &uses) || uses.At(certificateSigning) == 0
	case "2.5.29.17":
		var names []asn1.RawValue
		decodes(der, &names)
		for _, name := range names {
			c.AltNames = append(c.AltNames, readGeneralName(name))
		}
	case "2.5.29.19":
		var constraints struct {
			CA bool `asn1:"optional"`
		}
		c.CA = decodes(der, &constraints) && constraints.CA
	case "2.5.29.35":
		var authority struct {
			ID []byte `asn1:"optional,tag:0"`
		}
		decodes(der, &authority)
		c.issuerKeyID = authority.ID
	case "2.5.29.37":
		var uses []asn1.ObjectIdentifier
		decodes(der, &uses)
		for _, use := range uses {
			c.ExtendedUses = append(c.ExtendedUses, use.String())
		}
	case "1.3.6.1.5.5.7.1.1":
		var entries []struct {
			Method   asn1.ObjectIdentifier
			Location asn1.RawValue
		}
		decodes(der, &entries)
		for _, entry := range entries {
			name := readGeneralName(entry.Location)
			name.Kind = nameOf(entry.Method.String()) + " - " + name.Kind
			c.InfoAccess = append(c.InfoAccess, name)
		}
	}
}

// MayBeIssuedBy compares names, key identifiers and key usage. It does not check the signature.
func (c *Certificate) MayBeIssuedBy(issuer *Certificate) bool {
	if _, err := keys.ParseSPKI(issuer.PublicKey); err != nil || issuer.cannotSignCertificates {
		return false
	}
	sameID := c.issuerKeyID == nil || issuer.keyID == nil || bytes.Equal(c.issuerKeyID, issuer.keyID)
	return sameID && strings.EqualFold(c.Issuer.Text, issuer.Subject.Text)
}
