package tls

import (
	"bytes"
	gotls "crypto/tls"
	"encoding/asn1"
	"io"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/tlsconn"
)

// What a layer reports, as the first argument of net.EventLayer. lib/internal/tls/handle.js has the same list.
const (
	noticeQuestion = iota
	noticeSecured
	noticeInterrupted
	noticeFailed
	noticeKeyLog
	noticeSession
)

// layer is the transport of the upper stream, and the consumer of the lower.
type layer struct {
	*tlsconn.Conn
	upper *net.Stream
}

// carrier is the lower stream as a Conn needs it.
type carrier struct {
	stream *net.Stream
	single [1][]byte
}

func (c *carrier) SetReading(reading bool) {
	if reading {
		c.stream.ReadStart()
	} else {
		c.stream.ReadStop()
	}
}

func (c *carrier) Send(data []byte, done func(error)) (bool, error) {
	c.single[0] = data
	defer clear(c.single[:])
	return c.stream.Carry(c.single[:], false, done)
}

func (c *carrier) Shutdown(done func(error)) error { return c.stream.Transport().Shutdown(done) }
func (c *carrier) QueuedBytes() int                { return c.stream.Transport().QueuedBytes() }
func (c *carrier) IdleTime() time.Duration         { return c.stream.Transport().IdleTime() }

// newLayer returns the id of a stream of plaintext. Closing it leaves the lower stream open.
//
//op:sync
func newLayer(env *op.Env, lower *net.Stream, isServer bool) op.ID {
	l := &layer{}
	l.Conn = tlsconn.New(env.Loop, &carrier{stream: lower}, l, isServer)
	l.upper = net.NewStream(env, l)
	lower.ReadStop()
	lower.SetConsumer(l)
	return l.upper.ID()
}

func layerOf(stream *net.Stream) *layer {
	l, ok := stream.Transport().(*layer)
	if !ok {
		panic(op.TypeError("ERR_INVALID_ARG_VALUE", "The stream has no TLS layer"))
	}
	return l
}

// End implements net.Consumer.
func (l *layer) End(err error) bool {
	l.Conn.End(err)
	return false
}

func (l *layer) notify(notice int) *op.Writer {
	args := l.upper.Emit(net.EventLayer, 2)
	args.Int(notice)
	return args
}

func (l *layer) Ask(question tlsconn.Question) { l.notify(noticeQuestion).Any(question) }
func (l *layer) Failed(err *tlsconn.Error)     { l.notify(noticeFailed).Error(err) }
func (l *layer) KeyLogged(line []byte)         { l.notify(noticeKeyLog).Bytes(line) }
func (l *layer) SessionIssued(session []byte)  { l.notify(noticeSession).Bytes(session) }
func (l *layer) Secured(s *tlsconn.Summary)    { l.notify(noticeSecured).Any(outcomeOf(s)) }

func (l *layer) Interrupted(err error) {
	if err == io.EOF {
		err = nil
	}
	l.notify(noticeInterrupted).Int(op.Errno(err))
}

// outcome is what every connection needs to know of its handshake.
type outcome struct {
	Version              uint16
	Protocol, ServerName string
	Resumed              bool
	Distrust             *tlsconn.Distrust
	// The peer's names spare most clients the making of a certificate object.
	Hosts, Addresses, CommonNames []string
}

func outcomeOf(s *tlsconn.Summary) outcome {
	o := outcome{Version: s.Version, Protocol: s.NegotiatedProtocol, ServerName: s.ServerName, Resumed: s.DidResume, Distrust: s.Distrust}
	if len(s.PeerCertificates) == 0 {
		return o
	}
	leaf := s.PeerCertificates[0]
	o.Hosts = leaf.DNSNames
	for _, address := range leaf.IPAddresses {
		o.Addresses = append(o.Addresses, address.String())
	}
	for _, attribute := range leaf.Subject.Names {
		if name, ok := attribute.Value.(string); ok && attribute.Type.Equal(asn1.ObjectIdentifier{2, 5, 4, 3}) {
			o.CommonNames = append(o.CommonNames, name)
		}
	}
	return o
}

// details is the rest, for the few that ask.
type details struct {
	Cipher, StandardName  string
	CipherVersion, Curve  uint16
	Peer, Own             [][]byte
	Staple, FirstFinished []byte
}

//op:sync
func detailsOf(stream *net.Stream) (d details, err error) {
	s := layerOf(stream).Summary()
	if s == nil {
		return d, syscall.ENOTCONN
	}
	d = details{
		StandardName: gotls.CipherSuiteName(s.CipherSuite), Curve: uint16(s.CurveID),
		Own: s.Own, Staple: s.OCSPResponse, FirstFinished: s.TLSUnique,
	}
	d.Cipher, d.CipherVersion = s.Cipher()
	for _, certificate := range s.PeerChain() {
		d.Peer = append(d.Peer, certificate.Raw)
	}
	return d, nil
}

//op:sync
func start(stream *net.Stream, c *context, options tlsconn.Options) {
	layerOf(stream).Start(c.Context, options)
}

// answer takes zero for the context that the handshake began with.
//
//op:sync
func answer(env *op.Env, stream *net.Stream, contextID op.ID, protocols *[]string, staple, session []byte) {
	reply := tlsconn.Answer{Staple: bytes.Clone(staple), Session: bytes.Clone(session)}
	if protocols != nil {
		reply.Protocols = append([]string{}, *protocols...)
	}
	if chosen, err := op.Lookup[*context](env, contextID); err == nil {
		reply.Context = chosen.Context
	}
	layerOf(stream).Answer(reply)
}

//op:sync
func approve(stream *net.Stream) { layerOf(stream).Approve() }

//op:sync
func setMaxFragment(stream *net.Stream, size int) bool { return layerOf(stream).SetMaxFragment(size) }

//op:sync
func exportKeyingMaterial(stream *net.Stream, length uint16, label string, hasContext bool, salt []byte) ([]byte, error) {
	if hasContext && salt == nil {
		salt = []byte{}
	}
	return layerOf(stream).ExportKeyingMaterial(label, salt, int(length))
}
