package crypto

import (
	"github.com/nodus-runtime/nodus/internal/crypto/cert"
	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/op"
)

// parseCertificate reads PEM or DER.
//
//op:sync
func parseCertificate(data string) (*cert.Certificate, error) { return cert.Parse([]byte(data)) }

// certificateIssued reports whether one certificate names another as its issuer.
//
//op:sync
func certificateIssued(subjectDER, issuerDER []byte) (bool, error) {
	subject, err := cert.Parse(subjectDER)
	if err != nil {
		return false, err
	}
	issuer, err := cert.Parse(issuerDER)
	return err == nil && subject.MayBeIssuedBy(issuer), err
}

// certificateSigned checks a certificate's signature.
//
//op:sync
func certificateSigned(der []byte, signer *key) (bool, error) {
	c, err := cert.Parse(der)
	return err == nil && c.Signature.Verify(c.Signed, signer.Key), err
}

// canonicalAddress returns an IP address as certificates show it, or "".
//
//op:sync
func canonicalAddress(text string) string { return cert.CanonicalAddress(text) }

// parseSpkac returns null for what is not an SPKAC.
//
//op:sync
func parseSpkac(text string) *cert.SPKAC { return cert.ParseSPKAC(text) }

type bundle struct {
	Key          op.ID
	Certificates [][]byte
}

// parsePkcs12 reads a PFX file. Its key is zero if it has none.
//
//op:sync
func parsePkcs12(env *op.Env, data, passphrase string) (*bundle, error) {
	private, certificates, err := keys.ParsePKCS12([]byte(data), passphrase)
	result := &bundle{Certificates: certificates}
	if private != nil {
		result.Key = env.Register(&key{Key: private})
	}
	return result, err
}
