package tlsconn

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net"
)

// Options are the settings of one connection.
type Options struct {
	// Protocols are the ALPN names, best first.
	Protocols []string
	LogsKeys  bool

	// ServerName and Session are a client's.
	ServerName string
	Session    []byte

	// The rest are a server's.
	RequestsCertificate, RequiresCertificate bool
	AsksAboutHello, AsksAboutSessions        bool
}

// Summary describes a finished handshake.
type Summary struct {
	tls.ConnectionState
	// Distrust says why the peer's chain is not trusted, or is nil. Names are left to the caller.
	Distrust *Distrust
	// Own is the chain that this end would present, in DER.
	Own   [][]byte
	trust *Store
}

// PeerChain returns the peer's certificate, followed by as many of its issuers as are known.
func (s *Summary) PeerChain() []*x509.Certificate {
	if len(s.PeerCertificates) == 0 {
		return nil
	}
	return s.trust.issuerChain(s.PeerCertificates)
}

// handshake is the loop's view of the goroutine. The two never run together on the wire or the negotiation.
type handshake struct {
	resume      chan struct{}
	releaseLoop func() // set while the goroutine has its turn
	starving    bool
	asking      bool
	answer      Answer
	summary     *Summary
}

// negotiation is the goroutine's own state.
type negotiation struct {
	conn    *Conn
	resume  <-chan struct{}
	context *Context
	options Options
	// presenting has the certificates and trust, which a server may choose by name.
	presenting *Context
	own        *tls.Certificate
	refusal    *Error // a better account than crypto/tls will give
	undoSteer  func()
	notices    []func(Observer)
	finished   bool
}

// Summary returns nil until the handshake has finished.
func (c *Conn) Summary() *Summary { return c.summary }

// Start begins the handshake. Later calls do nothing.
func (c *Conn) Start(context *Context, options Options) {
	if c.stage != unstarted {
		return
	}
	c.stage, c.resume = shaking, make(chan struct{}, 1)
	n := &negotiation{conn: c, resume: c.resume, context: context, presenting: context, options: options}
	c.wire.refill = n.awaitRecords
	c.carrier.SetReading(true)
	if c.isServer {
		c.tls = tls.Server(&c.wire, &tls.Config{GetConfigForClient: n.serverConfig})
		c.starving = true
		c.feedHandshake()
	} else {
		c.tls = tls.Client(&c.wire, n.clientConfig())
		c.giveTurn()
	}
	go n.run()
}

// Answer resumes a handshake that asked a question.
func (c *Conn) Answer(answer Answer) {
	if c.stage == shaking && c.asking {
		c.asking, c.answer = false, answer
		c.giveTurn()
	}
}

func (c *Conn) giveTurn() {
	c.releaseLoop = c.loop.Hold()
	c.resume <- struct{}{}
}

func (c *Conn) takeTurn() {
	if c.releaseLoop != nil {
		c.releaseLoop()
		c.releaseLoop = nil
	}
}

func (c *Conn) feedHandshake() {
	switch {
	case c.stage != shaking || !c.starving:
	case len(c.backlog) > 0:
		c.starving, c.wire.in, c.backlog = false, c.backlog, nil
		c.giveTurn()
	case c.ended != nil:
		c.giveUp()
		c.observer.Interrupted(c.ended)
	default:
		c.carrier.SetReading(true)
	}
}

func (c *Conn) abortHandshake() {
	c.takeTurn()
	if c.resume != nil {
		close(c.resume)
		c.resume = nil
	}
}

func (n *negotiation) run() {
	if _, wanted := <-n.resume; !wanted {
		return
	}
	c := n.conn
	if err := c.tls.Handshake(); err != nil {
		if n.refusal == nil {
			n.refusal = describe(err)
		}
		n.yield(func() {
			c.flush()
			c.fail(n.refusal)
		})
		return
	}
	summary := n.summarize()
	n.finished = true
	n.yield(func() {
		c.abortHandshake()
		c.backlog, c.wire.in, c.wire.refill = append(c.wire.in, c.backlog...), nil, nil
		c.stage, c.summary = unapproved, summary
		c.observer.Secured(summary)
	})
}

func (n *negotiation) summarize() *Summary {
	s := &Summary{ConnectionState: n.conn.tls.ConnectionState(), trust: n.presenting.trust}
	if n.own == nil && len(n.presenting.identities) > 0 {
		n.own = &n.presenting.identities[0]
	}
	if n.own != nil {
		s.Own = n.own.Certificate
	}
	if !n.conn.isServer {
		s.Distrust = n.presenting.verify(s.PeerCertificates, x509.ExtKeyUsageServerAuth)
	} else if n.options.RequestsCertificate {
		s.Distrust = n.presenting.verify(s.PeerCertificates, x509.ExtKeyUsageClientAuth)
	}
	return s
}

// yield gives the turn to the loop, which runs next unless the Conn has been closed.
func (n *negotiation) yield(next func()) bool {
	c, notices := n.conn, n.notices
	n.notices = nil
	return c.loop.Post(func() {
		if c.stage != shaking {
			return
		}
		c.takeTurn()
		for _, notice := range notices {
			notice(c.observer)
		}
		next()
	})
}

// await is yield, followed by waiting for the next turn.
func (n *negotiation) await(next func()) error {
	if n.yield(next) {
		if _, wanted := <-n.resume; wanted {
			return nil
		}
	}
	return net.ErrClosed
}

func (n *negotiation) awaitRecords() error {
	if n.undoSteer != nil {
		n.undoSteer()
		n.undoSteer = nil
	}
	c := n.conn
	return n.await(func() {
		c.flush()
		c.starving = true
		c.feedHandshake()
	})
}

func (n *negotiation) ask(question Question) (Answer, error) {
	c := n.conn
	err := n.await(func() {
		c.asking = true
		c.observer.Ask(question)
	})
	if err != nil {
		return Answer{}, err
	}
	return c.answer, nil
}

// notify reaches the observer from either goroutine: sessions also arrive after the handshake.
func (n *negotiation) notify(notice func(Observer)) {
	if n.finished {
		notice(n.conn.observer)
	} else {
		n.notices = append(n.notices, notice)
	}
}

// Write takes a line of the key log.
func (n *negotiation) Write(line []byte) (int, error) {
	kept := bytes.Clone(line)
	n.notify(func(o Observer) { o.KeyLogged(kept) })
	return len(line), nil
}

func (n *negotiation) commonConfig() *tls.Config {
	config := &tls.Config{
		MinVersion:                  n.context.minVersion,
		MaxVersion:                  n.context.maxVersion,
		CipherSuites:                n.context.ciphers.legacy,
		CurvePreferences:            n.context.curves,
		DynamicRecordSizingDisabled: true,
	}
	if n.options.LogsKeys {
		config.KeyLogWriter = n
	}
	return config
}
