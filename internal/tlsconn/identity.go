package tlsconn

import (
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"reflect"
	"slices"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// loadIdentities pairs keys with chains, and returns the authorities that came in archives.
func (c *Context) loadIdentities(settings Settings) (authorities [][]byte, err error) {
	var chains []tls.Certificate
	for _, text := range settings.Chains {
		certificates, err := DecodeCertificates(text)
		if err != nil {
			return nil, err
		}
		chain, err := c.parseChain(certificates)
		if err != nil {
			return nil, err
		}
		chains = append(chains, chain)
	}
	for _, secret := range settings.Keys {
		key, err := keys.ParsePEM(secret.Data, true, secret.passphrase())
		if err != nil {
			return nil, err
		}
		if err := c.pair(key, chains); err != nil {
			return nil, err
		}
	}
	for _, archive := range settings.Archives {
		issuers, err := c.loadArchive(archive)
		if err != nil {
			return nil, err
		}
		authorities = append(authorities, issuers...)
	}
	return authorities, nil
}

func (c *Context) parseChain(certificates [][]byte) (chain tls.Certificate, err error) {
	chain.Certificate = certificates
	if len(chain.Certificate) == 0 {
		return chain, ossl.PEM.Reason(108, "no start line")
	}
	if chain.Leaf, err = x509.ParseCertificate(chain.Certificate[0]); err != nil {
		return chain, malformedCertificate()
	}
	if c.isWeak(chain.Leaf) {
		return chain, &Error{Number: 399, Reason: "ee key too small"}
	}
	return chain, nil
}

// A key with no certificate of its type is left unused, as in OpenSSL.
func (c *Context) pair(parsed *keys.Key, chains []tls.Certificate) error {
	key, err := parsed.Signer()
	if err != nil {
		return err
	}
	public, _ := key.Public().(interface{ Equal(crypto.PublicKey) bool })
	var mismatch error
	for _, chain := range chains {
		if public != nil && public.Equal(chain.Leaf.PublicKey) {
			chain.PrivateKey = key
			c.addIdentity(chain)
			return nil
		}
		if reflect.TypeOf(chain.Leaf.PublicKey) == reflect.TypeOf(key.Public()) {
			mismatch = ossl.X509.Reason(116, "key values mismatch")
		}
	}
	return mismatch
}

// There is one identity for each type of key. RSA comes last, as it is the slowest.
func (c *Context) addIdentity(identity tls.Certificate) {
	algorithm := identity.Leaf.PublicKeyAlgorithm
	c.identities = slices.DeleteFunc(c.identities, func(old tls.Certificate) bool { return old.Leaf.PublicKeyAlgorithm == algorithm })
	if algorithm == x509.RSA {
		c.identities = append(c.identities, identity)
	} else {
		c.identities = slices.Insert(c.identities, 0, identity)
	}
}

func (c *Context) identityFor(check func(*tls.Certificate) error) *tls.Certificate {
	for i := range c.identities {
		if check(&c.identities[i]) == nil {
			return &c.identities[i]
		}
	}
	return nil
}

// completeChains gives a lone certificate its issuers from the trusted ones, as OpenSSL does.
func (c *Context) completeChains() {
	for i := range c.identities {
		if identity := &c.identities[i]; len(identity.Certificate) == 1 {
			for _, issuer := range c.trust.issuerChain([]*x509.Certificate{identity.Leaf})[1:] {
				identity.Certificate = append(identity.Certificate, issuer.Raw)
			}
		}
	}
}

// loadArchive returns the certificates that came with the key's own.
func (c *Context) loadArchive(archive Secret) (issuers [][]byte, err error) {
	key, certificates, err := keys.ParsePKCS12(archive.Data, string(archive.passphrase()))
	if errors.Is(err, keys.ErrPKCS12Encryption) {
		return nil, ossl.NodeError{Code: "ERR_CRYPTO_UNSUPPORTED_OPERATION", Message: "Unsupported PKCS12 PFX data"}
	} else if failure, ok := errors.AsType[ossl.Error](err); ok {
		return nil, errors.New(failure.Reason)
	} else if err != nil {
		return nil, err
	} else if key == nil {
		return nil, ossl.Failed("Unable to load private key from PFX data")
	}
	chain, err := c.parseChain(certificates)
	if err != nil {
		return nil, err
	}
	return certificates[1:], c.pair(key, []tls.Certificate{chain})
}

// No passphrase is the empty one, as it is to Node's TLS.
func (s Secret) passphrase() []byte { return append([]byte{}, s.Passphrase...) }
