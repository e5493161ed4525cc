// Package tls puts package tlsconn between two of net's streams, so that whatever reads a plain
// stream in Go reads a secure one the same way.
package tls

import (
	"bytes"
	"encoding/pem"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/tlsconn"
)

type store struct {
	op.Resource
	*tlsconn.Store
}

type context struct {
	op.Resource
	*tlsconn.Context
}

// newStore trusts the readable certificates in some PEM text, and perhaps the bundled roots.
//
//op:sync
func newStore(withBundled bool, text []byte) *store {
	var parent *tlsconn.Store
	if withBundled {
		parent = tlsconn.BundledStore()
	}
	certificates, _ := tlsconn.DecodeCertificates(text)
	return &store{Store: tlsconn.NewStore(parent, certificates)}
}

// newContext takes zero for no store.
//
//op:sync
func newContext(env *op.Env, settings tlsconn.Settings, storeID op.ID) (*context, error) {
	var trusted *tlsconn.Store
	if storeID != 0 {
		found, err := op.Lookup[*store](env, storeID)
		if err != nil {
			return nil, err
		}
		trusted = found.Store
	}
	made, err := tlsconn.NewContext(settings, trusted)
	if err != nil {
		return nil, err
	}
	return &context{Context: made}, nil
}

//op:sync
func (c *context) setTicketKeys(secret []byte) { c.SetTicketKeys(secret) }

//op:sync
func (c *context) ownChain() [][]byte { return c.OwnChain() }

//op:sync
func cipherNames() []string { return tlsconn.CipherNames() }

//op:sync
func bundledCertificates() []string { return encodePEM(tlsconn.BundledCertificates()) }

// splitCertificates returns each certificate in PEM text as a text of its own.
//
//op:sync
func splitCertificates(text []byte, strict bool) ([]string, error) {
	certificates, err := tlsconn.DecodeCertificates(text)
	if strict && err != nil {
		return nil, err
	}
	return encodePEM(certificates), nil
}

func encodePEM(certificates [][]byte) []string {
	texts := make([]string, len(certificates))
	for i, der := range certificates {
		texts[i] = string(bytes.TrimSpace(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})))
	}
	return texts
}
