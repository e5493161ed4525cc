package tlsconn

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"
	"testing"
)

func namesOf(ids []uint16) string {
	var names []string
	for _, id := range ids {
		names = append(names, suiteByID(id).name)
	}
	return strings.Join(names, " ")
}

func TestCipherLists(t *testing.T) {
	for _, tt := range []struct{ name, list, want string }{
		{"keeps the given order", "AES128-SHA:AES256-SHA", "AES128-SHA AES256-SHA"},
		{"joins aliases with a plus", "kRSA+AESGCM", "AES256-GCM-SHA384 AES128-GCM-SHA256"},
		{"passes over unknown names", "RC4-MD5,AES128-SHA", "AES128-SHA"},
		{"a ban is for good", "!AES256:kRSA+AESGCM:AES256-SHA", "AES128-GCM-SHA256"},
		{"a removed suite may return", "kRSA+AESGCM:-AES256:AES256-GCM-SHA384", "AES128-GCM-SHA256 AES256-GCM-SHA384"},
		{"a leading plus moves to the end", "kRSA+AESGCM:+AES256", "AES128-GCM-SHA256 AES256-GCM-SHA384"},
		{"sorts by strength", "AES128-SHA:AES256-SHA@STRENGTH", "AES256-SHA AES128-SHA"},
		{"may name only TLS 1.3", "TLS_AES_128_GCM_SHA256", ""},
	} {
		if list, err := parseCiphers(tt.list); err != nil || namesOf(list.legacy) != tt.want {
			t.Errorf("%s: got %q, %v; want %q", tt.name, namesOf(list.legacy), err, tt.want)
		}
	}
}

func FuzzCipherList(f *testing.F) {
	f.Add("HIGH:!aNULL:+RSA:-SHA:@STRENGTH@SECLEVEL=1:TLS_AES_128_GCM_SHA256")
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := parseCiphers(text)
		all := slices.Sorted(slices.Values(slices.Concat(list.modern, list.legacy)))
		if count := len(all); len(slices.Compact(all)) != count || list.securityLevel >= len(minRSABits) {
			t.Errorf("%q gave %+v", text, list)
		}
	})
}

func FuzzSubjectAgreesWithX509(f *testing.F) {
	for _, der := range BundledCertificates()[:5] {
		f.Add(der)
	}
	f.Fuzz(func(t *testing.T, der []byte) {
		got := subjectOf(der)
		if certificate, err := x509.ParseCertificate(der); err == nil && !bytes.Equal(got, certificate.RawSubject) {
			t.Errorf("subject %x, want %x", got, certificate.RawSubject)
		}
	})
}

func FuzzContextSettings(f *testing.F) {
	f.Add(pem.EncodeToMemory(&pem.Block{Type: "TRUSTED CERTIFICATE", Bytes: BundledCertificates()[0]}), "*X25519/?other:P-256")
	f.Add(pem.EncodeToMemory(&pem.Block{Type: "X509 CRL", Bytes: []byte{0x30, 0}}), "auto")
	f.Fuzz(func(t *testing.T, text []byte, curves string) {
		certificates, _ := DecodeCertificates(text)
		if slices.ContainsFunc(certificates, func(der []byte) bool { return subjectOf(der) == nil }) {
			t.Errorf("%q gave a certificate without a subject", text)
		}
		texts := [][]byte{text}
		for _, settings := range []Settings{{Chains: texts, Authorities: texts}, {Revocations: texts}, {Curves: curves}} {
			if context, err := NewContext(settings, nil); err == nil && context.curves != nil && len(context.curves) == 0 {
				t.Errorf("%q allows no curve", curves)
			}
		}
	})
}

func FuzzSessionIsRefusedOrUsable(f *testing.F) {
	f.Add([]byte("\x00\x01t\x03\x04\x02\x13\x01"))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if session := decodeSession(encoded); session != nil {
			if _, state, err := session.ResumptionState(); state == nil || err != nil {
				t.Errorf("%x gave a session with no state: %v", encoded, err)
			}
		}
	})
}

func FuzzFragmentsKeepTheBytes(f *testing.F) {
	f.Add([]byte("a,,bcdefghij,k,lm,"), uint8(3))
	f.Fuzz(func(t *testing.T, text []byte, limit uint8) {
		pieces, size := bytes.Split(text, []byte(",")), int(limit)+1
		want := bytes.Join(pieces, nil)
		var got, fragment []byte
		for len(pieces) > 0 {
			fragment, pieces = nextFragment(pieces, size, make([]byte, 0, size))
			if got = append(got, fragment...); len(fragment) > size || len(fragment) < size && len(pieces) > 0 {
				t.Fatalf("a fragment of %d bytes, with a limit of %d", len(fragment), size)
			}
		}
		if !bytes.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
