package keys

import (
	"context"
	"errors"
	"testing"
)

// FuzzParse checks that whatever parses can be written and read back as the same key.
func FuzzParse(f *testing.F) {
	for _, spec := range []Spec{
		{Type: "rsa", Bits: 512, Exponent: 3},
		{Type: "rsa-pss", Bits: 512, Exponent: 3, Hash: "sha256"},
		{Type: "dsa", Bits: 512},
		{Type: "dh", Prime: GroupNamed("modp1").Prime.Bytes(), Generator: 2},
		{Type: "ec", Curve: "P-256", Explicit: true},
		{Type: "ec", Curve: "secp256k1"},
		{Type: "ed25519"},
		{Type: "x448"},
		{Type: "ml-kem-512"},
	} {
		key, err := Generate(f.Context(), spec)
		if err != nil {
			f.Fatalf("%s: %v", spec.Type, err)
		}
		f.Add(key.pkcs8(), true)
		f.Add(key.SPKI(), false)
	}
	f.Fuzz(func(t *testing.T, der []byte, private bool) {
		structure := map[bool]string{true: "pkcs8", false: "spki"}[private]
		key, err := ParseDER(der, structure, private, nil)
		if err != nil {
			return
		}
		pem, err := key.Encode(Encoding{Structure: structure, PEM: true})
		if err != nil {
			t.Fatal(err)
		}
		if again, err := ParsePEM(pem, private, nil); err != nil || !again.Equal(key) {
			t.Fatalf("read back a different %s key: %v", key.Type, err)
		}
		if valid, _ := key.Verify(nil, der, SignOptions{SaltLength: SaltUnset}); valid {
			t.Fatal("a key passed for a signature")
		}
	})
}

func TestSearchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := GenerateGroup(ctx, 8192, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("GenerateGroup() = %v, want context.Canceled", err)
	}
}
