package tlsconn

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"testing"
	"time"
)

// No change to a list may clear a certificate that it revokes, or revoke another.
func FuzzRevocationList(f *testing.F) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	issuer := &x509.Certificate{
		KeyUsage: x509.KeyUsageCRLSign, SubjectKeyId: []byte{1}, PublicKey: key.Public(), PublicKeyAlgorithm: x509.Ed25519,
	}
	revoked, good := &x509.Certificate{SerialNumber: big.NewInt(7)}, &x509.Certificate{SerialNumber: big.NewInt(8)}
	issued := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	seed, err := x509.CreateRevocationList(nil, &x509.RevocationList{
		Number: big.NewInt(1), ThisUpdate: issued, NextUpdate: issued.AddDate(1000, 0, 0),
		RevokedCertificateEntries: []x509.RevocationListEntry{{SerialNumber: revoked.SerialNumber, RevocationTime: issued, ReasonCode: 1}},
	}, issuer, key)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, der []byte) {
		isIntact := string(der) == string(seed)
		lists, err := parseRevocations([][]byte{pem.EncodeToMemory(&pem.Block{Type: "X509 CRL", Bytes: der})})
		if err != nil && !isIntact {
			return
		}
		c := &Context{revocations: lists}
		if c.checkRevocation(revoked, issuer) == nil {
			t.Errorf("%x cleared a revoked certificate", der)
		}
		if got := c.checkRevocation(good, issuer); got != nil && (isIntact || got.Code != "UNABLE_TO_GET_CRL") {
			t.Errorf("%x refused a good certificate: %v", der, got)
		}
	})
}
