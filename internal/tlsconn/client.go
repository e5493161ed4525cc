package tlsconn

import (
	"bytes"
	"crypto/tls"
	"encoding/binary"

	"golang.org/x/crypto/cryptobyte"
)

func (n *negotiation) clientConfig() *tls.Config {
	config := n.commonConfig()
	config.ServerName, config.NextProtos = n.options.ServerName, n.options.Protocols
	// The chain is verified by summarize, and nothing moves until the owner has seen the outcome.
	config.InsecureSkipVerify = true
	config.SessionTicketsDisabled = n.context.refusesTickets && n.context.maxVersion < tls.VersionTLS13
	config.ClientSessionCache = n
	config.GetClientCertificate = n.clientCertificate
	return config
}

// Like OpenSSL, a client presents its certificate whichever authorities the server says that it accepts.
func (n *negotiation) clientCertificate(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
	request.AcceptableCAs = nil
	if n.own = n.context.identityFor(request.SupportsCertificate); n.own != nil {
		return n.own, nil
	}
	return &tls.Certificate{}, nil
}

// Get implements tls.ClientSessionCache. A session that cannot be read means a full handshake.
func (n *negotiation) Get(string) (*tls.ClientSessionState, bool) {
	session := decodeSession(n.options.Session)
	return session, session != nil
}

// Put implements tls.ClientSessionCache.
func (n *negotiation) Put(_ string, session *tls.ClientSessionState) {
	ticket, state, err := session.ResumptionState()
	if err != nil || state == nil {
		return
	}
	head := append(binary.BigEndian.AppendUint16(nil, uint16(len(ticket))), ticket...)
	if secrets, err := state.Bytes(); err == nil && !bytes.HasPrefix(n.options.Session, head) {
		n.notify(func(o Observer) { o.SessionIssued(append(head, secrets...)) })
	}
}

// A session is the ticket, after two bytes for its length, and then the state as crypto/tls writes it.
func decodeSession(encoded cryptobyte.String) *tls.ClientSessionState {
	// The third byte of a state says whose it is, and crypto/tls would panic at a server's.
	const sideOffset, clientSide = 2, 2
	var ticket cryptobyte.String
	if !encoded.ReadUint16LengthPrefixed(&ticket) || len(encoded) <= sideOffset || encoded[sideOffset] != clientSide {
		return nil
	}
	state, err := tls.ParseSessionState(encoded)
	if err != nil {
		return nil
	}
	session, _ := tls.NewResumptionState(ticket, state)
	return session
}
