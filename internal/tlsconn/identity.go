package tlsconn

import (
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"reflect"
	"slices"
	"strings"

	pkcs12 "software.sslmate.com/src/go-pkcs12"
)

// loadIdentities pairs keys with chains, and returns the authorities that came in archives.
func (c *Context) loadIdentities(settings Settings) (authorities [][]byte, err error) {
	var chains []tls.Certificate
	for _, text := range settings.Chains {
		chain, err := c.parseChain(text)
		if err != nil {
			return nil, err
		}
		chains = append(chains, chain)
	}
	for _, secret := range settings.Keys {
		key, err := parseKey(secret)
		if err != nil {
			return nil, err
		}
		if err := c.pair(key, chains); err != nil {
			return nil, err
		}
	}
	for _, archive := range settings.Archives {
		identity, err := openArchive(archive)
		if err != nil {
			return nil, err
		}
		c.addIdentity(identity)
		authorities = append(authorities, identity.Certificate[1:]...)
	}
	return authorities, nil
}

func (c *Context) parseChain(text []byte) (chain tls.Certificate, err error) {
	if chain.Certificate, err = DecodeCertificates(text); err != nil {
		return chain, err
	}
	if len(chain.Certificate) == 0 {
		return chain, &Error{library: pemLibrary, Number: 108, Reason: "no start line"}
	}
	if chain.Leaf, err = x509.ParseCertificate(chain.Certificate[0]); err != nil {
		return chain, &Error{library: pemLibrary, Number: 0x8000D, Reason: "ASN1 lib", Detail: err.Error()}
	}
	if c.isWeak(chain.Leaf) {
		return chain, &Error{Number: 399, Reason: "ee key too small"}
	}
	return chain, nil
}

// A key with no certificate of its type is left unused, as in OpenSSL.
func (c *Context) pair(key crypto.Signer, chains []tls.Certificate) error {
	public, _ := key.Public().(interface{ Equal(crypto.PublicKey) bool })
	var mismatch error
	for _, chain := range chains {
		if public != nil && public.Equal(chain.Leaf.PublicKey) {
			chain.PrivateKey = key
			c.addIdentity(chain)
			return nil
		}
		if reflect.TypeOf(chain.Leaf.PublicKey) == reflect.TypeOf(key.Public()) {
			mismatch = &Error{library: x509Library, Number: 116, Reason: "key values mismatch"}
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

func openArchive(archive Secret) (identity tls.Certificate, err error) {
	var passphrase string
	if archive.Passphrase != nil {
		passphrase = *archive.Passphrase
	}
	key, leaf, issuers, err := pkcs12.DecodeChain(archive.Data, passphrase)
	_, isUnsupported := errors.AsType[pkcs12.NotImplementedError](err)
	switch {
	case errors.Is(err, pkcs12.ErrIncorrectPassword):
		return identity, errors.New("mac verify failure")
	case isUnsupported:
		return identity, plainError{"ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported PKCS12 PFX data"}
	case err != nil && strings.Contains(err.Error(), "private key missing"):
		return identity, operationFailed("Unable to load private key from PFX data")
	case err != nil:
		return identity, errors.New("not enough data")
	}
	identity = tls.Certificate{PrivateKey: key, Leaf: leaf, Certificate: [][]byte{leaf.Raw}}
	for _, issuer := range issuers {
		identity.Certificate = append(identity.Certificate, issuer.Raw)
	}
	return identity, nil
}

func parseKey(secret Secret) (crypto.Signer, error) {
	for _, block := range decodePEM(secret.Data) {
		var key any
		var err error
		switch block.Type {
		case "RSA PRIVATE KEY":
			key, err = x509.ParsePKCS1PrivateKey(block.Bytes)
		case "EC PRIVATE KEY":
			key, err = x509.ParseECPrivateKey(block.Bytes)
		case "PRIVATE KEY":
			key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
		}
		if signer, ok := key.(crypto.Signer); ok && err == nil {
			return signer, nil
		}
	}
	return nil, operationFailed("Unsupported private key")
}
