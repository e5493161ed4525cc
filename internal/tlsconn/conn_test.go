package tlsconn

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"syscall"
	"testing"
	"time"

	"github.com/nodus-runtime/nodus/loop"
)

// end is a Conn with a carrier that hands its peer a few bytes at a time.
type end struct {
	*Conn
	t       *testing.T
	peer    *end
	step    int
	got     []byte
	outcome error
}

func (e *end) Send(data []byte, done func(error)) (bool, error) {
	kept := bytes.Clone(data)
	e.loop.Defer(func() {
		for ; len(kept) > 0; kept = kept[min(e.step, len(kept)):] {
			e.peer.Consume(kept[:min(e.step, len(kept))])
		}
		done(nil)
	})
	return true, nil
}

func (e *end) Shutdown(done func(error)) error {
	e.loop.Defer(func() { e.peer.End(io.EOF); done(nil) })
	return nil
}

func (*end) SetReading(bool)         {}
func (*end) QueuedBytes() int        { return 0 }
func (*end) IdleTime() time.Duration { return 0 }
func (*end) Ask(Question)            {}
func (*end) KeyLogged([]byte)        {}
func (*end) SessionIssued([]byte)    {}
func (e *end) Interrupted(err error) { e.outcome = err }
func (e *end) Failed(err *Error)     { e.outcome = err }

func (e *end) Secured(s *Summary) {
	if s.Distrust != nil {
		e.t.Errorf("distrusted: %v", s.Distrust)
	}
	e.Approve()
}

func selfSigned(t *testing.T, maxVersion uint16) *Context {
	public, private, keyErr := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour)}
	der, certErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, encodeErr := x509.MarshalPKCS8PrivateKey(private)
	chain := [][]byte{pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})}
	context, err := NewContext(Settings{
		Chains: chain, Authorities: chain, Keys: []Secret{{Data: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})}},
		MaxVersion: maxVersion, Ciphers: "HIGH",
	}, nil)
	if err := errors.Join(keyErr, certErr, encodeErr, err); err != nil {
		t.Fatal(err)
	}
	return context
}

func startPair(t *testing.T, context *Context, step int) (l *loop.Loop, client, server *end) {
	l, err := loop.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Shutdown)
	client, server = &end{t: t, step: step}, &end{t: t, step: step}
	client.peer, server.peer = server, client
	for _, e := range []*end{client, server} {
		e.Conn = New(l, e, e, e == server)
		_ = e.ReadStart(func(data []byte, err error) { e.got, e.outcome = append(e.got, data...), err })
		e.Start(context, Options{})
	}
	return l, client, server
}

func TestHowRecordsAreSplitChangesNothing(t *testing.T) {
	data := bytes.Repeat([]byte("0123456"), 50_000)
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		context := selfSigned(t, version)
		for _, step := range []int{1, 7, 16389, 1 << 20} {
			l, client, server := startPair(t, context, step)
			finished := func(err error) { client.outcome = errors.Join(client.outcome, err) }
			_, sendErr := client.Conn.Send([][]byte{data[:5], nil, data[5:]}, true, finished)
			shutdownErr := client.Conn.Shutdown(finished)
			l.Run(loop.RunDefault)
			if err := errors.Join(sendErr, shutdownErr, client.outcome); err != nil || server.outcome != io.EOF || !bytes.Equal(server.got, data) {
				t.Errorf("%s in steps of %d: read %d of %d bytes, then %v; the writer had %v",
					tls.VersionName(version), step, len(server.got), len(data), server.outcome, err)
			}
		}
	}
}

func TestClosingMidHandshakeCancelsWritesAndFreesTheLoop(t *testing.T) {
	l, client, server := startPair(t, selfSigned(t, tls.VersionTLS13), 1<<20)
	var got error
	_, _ = client.Conn.Send([][]byte{[]byte("early")}, false, func(err error) { got = err })
	l.Run(loop.RunOnce)
	client.Close(func() { server.End(io.EOF) })
	l.Run(loop.RunDefault)
	if got != syscall.ECANCELED || server.outcome != io.EOF || len(server.got) > 0 {
		t.Errorf("the write ended with %v; the server read %q, then %v", got, server.got, server.outcome)
	}
}
