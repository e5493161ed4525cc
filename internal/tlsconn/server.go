package tlsconn

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"encoding/binary"
	"slices"
	"time"
)

const (
	statusRequestExtension = 5
	sessionIDSize          = 32
)

// Question is what a server's owner is asked during a handshake.
type Question struct {
	// Kind is "hello", "newSession" or "resumeSession".
	Kind       string
	ServerName string
	Protocols  []string
	WantsOCSP  bool
	SessionID  []byte
	Session    []byte
}

// Answer is the reply to a Question. Its zero value changes nothing.
type Answer struct {
	// Context supplies the certificates and the trusted authorities.
	Context *Context
	// Protocols replaces the server's list unless it is nil. Empty, it refuses the client's.
	Protocols []string
	Staple    []byte
	Session   []byte
}

func (n *negotiation) serverConfig(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	var answer Answer
	if n.options.AsksAboutHello {
		var err error
		answer, err = n.ask(Question{
			Kind: "hello", ServerName: hello.ServerName, Protocols: hello.SupportedProtos,
			WantsOCSP: slices.Contains(hello.Extensions, statusRequestExtension),
		})
		if err != nil {
			return nil, err
		}
	}
	if answer.Context != nil {
		n.presenting = answer.Context
	}
	config := n.commonConfig()
	config.NextProtos = n.chooseProtocol(hello.SupportedProtos, answer.Protocols)
	n.configureSessions(config, hello.ServerName)
	if n.options.RequestsCertificate {
		config.ClientAuth, config.ClientCAs = tls.RequestClientCert, n.presenting.authorityNames()
		if n.options.RequiresCertificate {
			config.ClientAuth = tls.RequireAnyClientCert
		}
	}
	n.chooseSuite(hello, config)
	if n.own != nil {
		config.Certificates = []tls.Certificate{*n.own}
		config.Certificates[0].OCSPStaple = answer.Staple
	}
	return config, nil
}

func (n *negotiation) chooseProtocol(offered, answered []string) []string {
	accepted := answered
	if accepted == nil {
		if accepted = n.options.Protocols; len(accepted) == 0 {
			return nil
		}
	}
	for i, protocol := range accepted {
		if slices.Contains(offered, protocol) {
			return accepted[i : i+1]
		}
	}
	return []string{""} // which no client can offer
}

// chooseSuite picks the cipher suite and the certificate, since crypto/tls would follow an order of its own.
func (n *negotiation) chooseSuite(hello *tls.ClientHelloInfo, config *tls.Config) {
	var version uint16
	for _, offered := range hello.SupportedVersions {
		if offered >= config.MinVersion && offered <= config.MaxVersion {
			version = max(version, offered)
		}
	}
	if version == 0 {
		return
	}
	preferred, other := n.context.ciphers.legacy, hello.CipherSuites
	if version == tls.VersionTLS13 {
		preferred = n.context.ciphers.modern
	}
	if !n.context.honorsOrder {
		preferred, other = other, preferred
	}
	n.refusal = noSharedCipher()
	var chosen uint16
	for _, id := range preferred {
		if !slices.Contains(other, id) {
			continue
		}
		if n.own = n.identityForSuite(hello, suiteByID(id), version); n.own != nil {
			chosen, n.refusal = id, nil
			break
		}
		if version == tls.VersionTLS13 {
			n.refusal = &Error{Number: 118, Reason: "no suitable signature algorithm"}
		}
	}
	if version == tls.VersionTLS13 {
		n.steer(hello.CipherSuites, chosen)
		return
	}
	config.CipherSuites = []uint16{chosen}
	if n.own == nil {
		// With no certificate at all, crypto/tls would blame the server's name.
		config.Certificates = []tls.Certificate{{}}
	}
}

func (n *negotiation) identityForSuite(hello *tls.ClientHelloInfo, s *suite, version uint16) *tls.Certificate {
	if s.version > version {
		return nil
	}
	sharesCurve := slices.ContainsFunc(hello.SupportedCurves, n.context.allowsClassicCurve)
	return n.presenting.identityFor(func(identity *tls.Certificate) error {
		_, isRSA := identity.PrivateKey.(*rsa.PrivateKey)
		switch {
		case version == tls.VersionTLS13:
			return (&tls.CertificateRequestInfo{Version: version, SignatureSchemes: hello.SignatureSchemes}).SupportsCertificate(identity)
		case isRSA != s.has("aRSA"), s.has("ECDHE") && !sharesCurve:
			return noSharedCipher()
		default:
			return nil
		}
	})
}

// steer hides all TLS 1.3 suites but one. crypto/tls has no setting for them, but it chooses from the
// very slice that it showed us. The list is put back before a second hello can be compared with it.
func (n *negotiation) steer(offered []uint16, chosen uint16) {
	original := slices.Clone(offered)
	n.undoSteer = func() { copy(offered, original) }
	for i, id := range offered {
		if s := suiteByID(id); s != nil && s.version == tls.VersionTLS13 && id != chosen {
			offered[i] = 0
		}
	}
}

// A session resumes only in time, under the same session context and for the same server name.
func (n *negotiation) configureSessions(config *tls.Config, serverName string) {
	context := n.context
	stored := context.refusesTickets && n.options.AsksAboutSessions
	config.SessionTicketsDisabled = context.refusesTickets && !stored && context.maxVersion < tls.VersionTLS13
	scope := context.sessionScope + "\x00" + serverName

	// As in Node, resuming earns no new ticket, so a session's lifetime is never extended.
	var presented []byte
	config.WrapSession = func(state tls.ConnectionState, session *tls.SessionState) ([]byte, error) {
		if state.DidResume {
			return presented, nil // before TLS 1.3, crypto/tls insists on sending one
		}
		expiry := binary.BigEndian.AppendUint64(nil, uint64(time.Now().Add(context.sessionLifetime).UnixMilli()))
		session.Extra = [][]byte{[]byte(scope), expiry}
		if !n.options.AsksAboutSessions {
			return context.tickets.EncryptTicket(state, session)
		}
		id := make([]byte, sessionIDSize)
		_, _ = rand.Read(id) // it never fails
		data, err := session.Bytes()
		if err == nil {
			_, err = n.ask(Question{Kind: "newSession", SessionID: id, Session: data})
		}
		if err != nil || stored {
			return id, err
		}
		return context.tickets.EncryptTicket(state, session)
	}

	config.UnwrapSession = func(ticket []byte, state tls.ConnectionState) (session *tls.SessionState, err error) {
		if stored && len(ticket) == sessionIDSize {
			var answer Answer
			answer, err = n.ask(Question{Kind: "resumeSession", SessionID: ticket})
			session, _ = tls.ParseSessionState(answer.Session)
		} else {
			session, err = context.tickets.DecryptTicket(ticket, state)
		}
		if session == nil || len(session.Extra) != 2 || string(session.Extra[0]) != scope || hasExpired(session.Extra[1]) {
			return nil, err
		}
		presented, config.SessionTicketsDisabled = ticket, state.Version == tls.VersionTLS13
		return session, nil
	}
}

func hasExpired(expiry []byte) bool {
	return len(expiry) != 8 || time.Now().UnixMilli() >= int64(binary.BigEndian.Uint64(expiry))
}
