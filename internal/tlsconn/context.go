package tlsconn

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"sync"
	"time"
)

// Settings describe a Context. Certificates, keys and revocation lists are in PEM.
type Settings struct {
	Chains   [][]byte
	Keys     []Secret
	Archives []Secret // PKCS #12
	// Authorities are trusted on top of the store that NewContext is given.
	Authorities        [][]byte
	Revocations        [][]byte
	AllowsPartialChain bool

	MinVersion, MaxVersion uint16
	// Ciphers and Curves are lists in OpenSSL's formats.
	Ciphers, Curves string
	HonorsOrder     bool

	RefusesTickets bool
	SessionScope   string
	SessionSeconds int
}

// Secret is data that may be encrypted.
type Secret struct {
	Data       []byte
	Passphrase string
}

// Context is what connections share. Any goroutine may use it.
type Context struct {
	identities         []tls.Certificate
	trust              *Store
	authorityNames     func() *x509.CertPool
	revocations        []*revocationList
	allowsPartialChain bool

	minVersion, maxVersion uint16
	ciphers                cipherList
	curves                 []tls.CurveID
	honorsOrder            bool

	tickets         tls.Config // holds only the keys
	refusesTickets  bool
	sessionScope    string
	sessionLifetime time.Duration
}

// NewContext checks and parses the settings. The store may be nil.
func NewContext(settings Settings, store *Store) (c *Context, err error) {
	c = &Context{
		allowsPartialChain: settings.AllowsPartialChain,
		minVersion:         max(settings.MinVersion, tls.VersionTLS10),
		maxVersion:         settings.MaxVersion,
		honorsOrder:        settings.HonorsOrder,
		refusesTickets:     settings.RefusesTickets,
		sessionScope:       settings.SessionScope,
		sessionLifetime:    time.Duration(settings.SessionSeconds) * time.Second,
	}
	if c.ciphers, err = parseCiphers(settings.Ciphers); err != nil {
		return nil, err
	}
	if len(c.ciphers.legacy) == 0 && c.maxVersion >= tls.VersionTLS13 {
		c.minVersion = tls.VersionTLS13
	}
	if c.curves, err = parseCurves(settings.Curves); err != nil {
		return nil, err
	}
	if c.revocations, err = parseRevocations(settings.Revocations); err != nil {
		return nil, err
	}
	var authorities [][]byte
	for _, text := range settings.Authorities {
		readable, _ := DecodeCertificates(text) // Node passes over the rest too
		authorities = append(authorities, readable...)
	}
	fromArchives, err := c.loadIdentities(settings)
	if err != nil {
		return nil, err
	}
	authorities = append(authorities, fromArchives...)
	c.trust = NewStore(store, authorities)
	c.authorityNames = sync.OnceValue(func() *x509.CertPool { return poolOf(authorities) })
	c.completeChains()
	return c, nil
}

// SetTicketKeys derives the key that seals a server's tickets.
func (c *Context) SetTicketKeys(secret []byte) {
	c.tickets.SetSessionTicketKeys([][32]byte{sha256.Sum256(secret)})
}

// OwnChain returns the first identity's certificates in DER.
func (c *Context) OwnChain() [][]byte {
	if len(c.identities) == 0 {
		return nil
	}
	return c.identities[0].Certificate
}

func poolOf(certificates [][]byte) *x509.CertPool {
	pool := x509.NewCertPool()
	for _, der := range certificates {
		if certificate, err := x509.ParseCertificate(der); err == nil {
			pool.AddCert(certificate)
		}
	}
	return pool
}
