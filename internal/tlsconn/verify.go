package tlsconn

import (
	"crypto/rsa"
	"crypto/x509"
	"errors"
	"slices"
	"time"
)

// Distrust is a reason to refuse a chain, under the code and message that Node gives it.
type Distrust struct{ Code, Message string }

// The bits of an RSA key that each of OpenSSL's security levels asks for.
var minRSABits = [...]int{0, 1024, 2048, 3072, 7680, 15360}

func (c *Context) isWeak(certificate *x509.Certificate) bool {
	key, isRSA := certificate.PublicKey.(*rsa.PublicKey)
	return isRSA && key.N.BitLen() < minRSABits[c.ciphers.securityLevel]
}

// verify leaves the decision to crypto/x509, and works out what OpenSSL would have called a refusal.
func (c *Context) verify(presented []*x509.Certificate, usage x509.ExtKeyUsage) *Distrust {
	if len(presented) == 0 {
		return &Distrust{"UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate"}
	}
	options := c.poolsFor(presented)
	options.KeyUsages = []x509.ExtKeyUsage{usage}
	chains, err := presented[0].Verify(options)
	if err != nil {
		return c.explain(err, presented)
	}
	var distrust *Distrust
	for _, chain := range chains {
		if distrust = c.checkPolicy(chain); distrust == nil {
			break
		}
	}
	return distrust
}

// poolsFor gathers the trusted certificates that the chain could lead to. As in OpenSSL, only those that
// issued themselves can end it, unless partial chains are allowed.
func (c *Context) poolsFor(presented []*x509.Certificate) x509.VerifyOptions {
	pools := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool()}
	subjects := [][]byte{presented[0].RawSubject, presented[0].RawIssuer}
	for _, certificate := range presented[1:] {
		pools.Intermediates.AddCert(certificate)
		subjects = append(subjects, certificate.RawIssuer)
	}
	seen := map[string]bool{}
	for i := 0; i < len(subjects); i++ {
		if seen[string(subjects[i])] {
			continue
		}
		seen[string(subjects[i])] = true
		c.trust.each(subjects[i], func(trusted *x509.Certificate, entry anchor) {
			if c.allowsPartialChain || isSelfIssued(trusted) {
				pools.Roots.AddCertWithConstraint(trusted, entry.constraint)
			} else {
				pools.Intermediates.AddCert(trusted)
				subjects = append(subjects, trusted.RawIssuer)
			}
		})
	}
	return pools
}

func (c *Context) checkPolicy(chain []*x509.Certificate) *Distrust {
	switch weak := slices.IndexFunc(chain, c.isWeak); {
	case weak == 0:
		return &Distrust{"UNSPECIFIED", "EE certificate key too weak"}
	case weak > 0:
		return &Distrust{"UNSPECIFIED", "CA certificate key too weak"}
	}
	for i := 0; i < len(chain) && len(c.revocations) > 0; i++ {
		if distrust := c.checkRevocation(chain[i], chain[min(i+1, len(chain)-1)]); distrust != nil {
			return distrust
		}
	}
	return nil
}

// OpenSSL goes on after a fault and reports the last, so dates come before the shape of the chain.
func (c *Context) explain(err error, presented []*x509.Certificate) *Distrust {
	chain := c.trust.issuerChain(presented)
	top := chain[len(chain)-1]
	complete, trusted := isSelfIssued(top), c.trust.contains(top)
	for _, certificate := range chain {
		if now := time.Now(); now.After(certificate.NotAfter) {
			return &Distrust{"CERT_HAS_EXPIRED", "certificate has expired"}
		} else if now.Before(certificate.NotBefore) {
			return &Distrust{"CERT_NOT_YET_VALID", "certificate is not yet valid"}
		}
	}
	switch {
	case trusted && (complete || c.allowsPartialChain):
		return explainTrusted(err, chain)
	case complete && len(chain) == 1:
		return &Distrust{"DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate"}
	case complete:
		return &Distrust{"SELF_SIGNED_CERT_IN_CHAIN", "self-signed certificate in certificate chain"}
	case len(chain) == 1:
		return &Distrust{"UNABLE_TO_VERIFY_LEAF_SIGNATURE", "unable to verify the first certificate"}
	case trusted:
		return &Distrust{"UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate"}
	default:
		return &Distrust{"UNABLE_TO_GET_ISSUER_CERT_LOCALLY", "unable to get local issuer certificate"}
	}
}

// explainTrusted is for a chain whose names lead to a trusted root.
func explainTrusted(err error, chain []*x509.Certificate) *Distrust {
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok {
		switch invalid.Reason {
		case x509.IncompatibleUsage, x509.NotAuthorizedToSign:
			return &Distrust{"INVALID_PURPOSE", "unsuitable certificate purpose"}
		case x509.TooManyIntermediates:
			return &Distrust{"PATH_LENGTH_EXCEEDED", "path length constraint exceeded"}
		}
	}
	for i, issuer := range chain[1:] {
		fault := chain[i].CheckSignatureFrom(issuer)
		if _, ok := errors.AsType[x509.InsecureAlgorithmError](fault); ok {
			return &Distrust{"UNSPECIFIED", "CA signature digest algorithm too weak"}
		} else if errors.Is(fault, x509.ConstraintViolationError{}) {
			return &Distrust{"INVALID_PURPOSE", "unsuitable certificate purpose"}
		} else if fault != nil {
			return &Distrust{"CERT_SIGNATURE_FAILURE", "certificate signature failure"}
		}
	}
	return &Distrust{"UNSPECIFIED", err.Error()}
}
