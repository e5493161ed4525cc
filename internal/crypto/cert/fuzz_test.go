package cert

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"math/big"
	"strings"
	"testing"
)

// FuzzParse checks that no name can pass for two in the lists that programs split.
func FuzzParse(f *testing.F) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "a\nCN=b"},
		DNSNames:     []string{"a.example, DNS:b.example"},
		OCSPServer:   []string{"http://a.example/\nOCSP - URI:b"},
	}
	der, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	if err == nil {
		_, err = Parse(der)
	}
	if err != nil {
		f.Fatal(err)
	}
	f.Add(der)
	f.Fuzz(func(t *testing.T, der []byte) {
		c, err := Parse(der)
		if err != nil {
			return
		}
		for _, name := range append(c.AltNames, c.InfoAccess...) {
			if strings.ContainsAny(name.Text, ",\n") {
				t.Errorf("%q holds a separator", name.Text)
			}
		}
		if breaks := strings.Count(c.Subject.Text, "\n"); breaks > max(0, len(c.Subject.Parts)-1) {
			t.Errorf("%q has more lines than its %d parts", c.Subject.Text, len(c.Subject.Parts))
		}
	})
}
