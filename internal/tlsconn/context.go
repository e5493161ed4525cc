package tlsconn

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nodus-runtime/nodus/internal/crypto/keys"
	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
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

// SetTicketKeys derives the key that seals a server's tickets. Without it, the context makes its own.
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

func parseRevocations(texts [][]byte) (lists []*revocationList, err error) {
	failure := ossl.Failed("Failed to parse CRL")
	for _, text := range texts {
		blocks := keys.PEMBlocks(text)
		if len(blocks) == 0 {
			return nil, failure
		}
		for _, block := range blocks {
			list, err := x509.ParseDERCRL(block.Bytes) //nolint:staticcheck // see revocationList
			if err != nil {
				return nil, failure
			}
			lists = append(lists, list)
		}
	}
	return lists, nil
}

// parseCurves passes over the groups that only OpenSSL has, provided that one is left.
func parseCurves(text string) (curves []tls.CurveID, err error) {
	if text == "" || text == "auto" {
		return nil, nil
	}
	for name := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == ':' || r == '/' }) {
		switch name = strings.TrimLeft(name, "*"); strings.TrimPrefix(name, "?") {
		case "x25519":
			curves = append(curves, tls.X25519)
		case "p-256", "prime256v1", "secp256r1":
			curves = append(curves, tls.CurveP256)
		case "p-384", "secp384r1":
			curves = append(curves, tls.CurveP384)
		case "p-521", "secp521r1":
			curves = append(curves, tls.CurveP521)
		case "x25519mlkem768":
			curves = append(curves, tls.X25519MLKEM768)
		case "secp256r1mlkem768":
			curves = append(curves, tls.SecP256r1MLKEM768)
		case "secp384r1mlkem1024":
			curves = append(curves, tls.SecP384r1MLKEM1024)
		case "x448", "secp256k1", "ffdhe2048", "ffdhe3072", "ffdhe4096", "ffdhe6144", "ffdhe8192":
		default:
			if !strings.HasPrefix(name, "?") {
				return nil, ossl.Failed("Failed to set ECDH curve")
			}
		}
	}
	if len(curves) == 0 {
		return nil, ossl.Failed("Failed to set ECDH curve")
	}
	return curves, nil
}

// allowsClassicCurve reports whether a key exchange before TLS 1.3 may use the curve.
func (c *Context) allowsClassicCurve(id tls.CurveID) bool {
	isClassic := id == tls.X25519 || id == tls.CurveP256 || id == tls.CurveP384 || id == tls.CurveP521
	return isClassic && (c.curves == nil || slices.Contains(c.curves, id))
}
