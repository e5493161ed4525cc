// Package tlsconn runs crypto/tls over a stream of the event loop, and words its outcomes as OpenSSL does.
// It knows nothing of JavaScript.
//
// crypto/tls cannot suspend a handshake, so each runs on a goroutine that takes turns with the loop.
// Records are then sealed and opened on the loop itself. A Conn belongs to the loop's goroutine.
package tlsconn

import (
	"crypto/tls"
	"io"
	"sync"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/loop"
)

const (
	maxRecord = 16 << 10
	// Reading stops while this much waits for the handshake's goroutine.
	maxBacklog = 256 << 10
)

// A buffer holds one read's plaintext, or one batch of sealed records. It is borrowed for a single call.
type buffer = [sealBatch + 4*maxRecord]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// Carrier moves the records. It passes what it reads to the Conn's Consume and End.
type Carrier interface {
	SetReading(reading bool)
	// Send reports whether any of the data had to wait, and only then calls done, later. It copies what waits.
	Send(data []byte, done func(error)) (queued bool, err error)
	Shutdown(done func(error)) error
	QueuedBytes() int
	IdleTime() time.Duration
}

// Observer hears what happens to a Conn, on the loop.
type Observer interface {
	// Ask suspends a server's handshake until Answer is called.
	Ask(Question)
	// Secured reports a finished handshake. No data moves until Approve is called.
	Secured(*Summary)
	// Interrupted reports that the carrier ended during the handshake, with io.EOF or its failure.
	Interrupted(err error)
	Failed(*Error)
	KeyLogged(line []byte)
	// SessionIssued gives a client what it needs to resume.
	SessionIssued(session []byte)
}

type stage uint8

const (
	unstarted stage = iota
	shaking
	unapproved
	established
	broken
	closed
)

// Conn is one end of a TLS connection. Its stream methods mean what loop.Stream's do.
type Conn struct {
	loop     *loop.Loop
	carrier  Carrier
	observer Observer
	stage    stage
	isServer bool
	tls      *tls.Conn
	wire     wire

	backlog []byte // records that have come and are not yet on the wire
	ended   error  // how the carrier ended
	onRead  func([]byte, error)
	drained bool // onRead has been told of the end

	handshake
	sender
}

// New returns a Conn that keeps what it is given to read and write until Start.
func New(l *loop.Loop, carrier Carrier, observer Observer, isServer bool) *Conn {
	c := &Conn{loop: l, carrier: carrier, observer: observer, isServer: isServer}
	c.fragment, c.onSent = maxRecord, c.sent
	return c
}

// Approve lets data move. Until then the last flight is held too, so a refused peer never completes its handshake.
func (c *Conn) Approve() {
	if c.stage != unapproved {
		return
	}
	c.stage = established
	c.loop.Defer(func() {
		c.drainWrites()
		// The first write should leave with the last flight, or Nagle's algorithm holds it until that is
		// acknowledged. One that comes through a relay is a round behind.
		c.loop.Defer(c.releaseLastFlight)
	})
}

func (c *Conn) releaseLastFlight() {
	if c.stage == established {
		c.flush()
		c.openBacklog()
	}
}

// Consume takes records from the carrier. It uses data only until it returns.
func (c *Conn) Consume(data []byte) {
	switch {
	case c.stage >= broken || c.drained:
	case c.stage == established && c.onRead != nil && len(c.backlog) == 0:
		c.open(data)
	default:
		c.backlog = append(c.backlog, data...)
		if c.stage == established && c.onRead == nil || len(c.backlog) > maxBacklog {
			c.carrier.SetReading(false)
		}
		c.feedHandshake()
	}
}

// End takes io.EOF or a failure from the carrier.
func (c *Conn) End(err error) {
	if c.ended == nil {
		c.ended = err
	}
	c.feedHandshake()
	c.openBacklog()
}

// ReadStart calls fn with each piece of plaintext, which is valid only during the call.
func (c *Conn) ReadStart(fn func(data []byte, err error)) error {
	if c.stage == closed {
		return syscall.EINVAL
	}
	wasStopped := c.onRead == nil
	c.onRead = fn
	if wasStopped && c.stage == established {
		c.loop.Defer(c.openBacklog)
	}
	return nil
}

// ReadStop ends the calls.
func (c *Conn) ReadStop() {
	c.onRead = nil
	if c.stage == established {
		c.carrier.SetReading(false)
	}
}

func (c *Conn) wantsPlaintext() bool { return c.stage == established && c.onRead != nil && !c.drained }

func (c *Conn) openBacklog() {
	if !c.wantsPlaintext() {
		return
	}
	records := c.backlog
	c.backlog = nil
	c.open(records)
	if c.wantsPlaintext() && c.ended == nil {
		c.carrier.SetReading(true)
	}
}

// open delivers the plaintext of the records, and of any that crypto/tls has kept, while it is wanted.
func (c *Conn) open(records []byte) {
	plain := buffers.Get().(*buffer)
	defer buffers.Put(plain)
	c.wire.in = records
	var err error
	for err == nil && c.wantsPlaintext() {
		var size int
		if size, err = c.readMessage(plain[:]); size > 0 {
			c.onRead(plain[:size], nil)
		}
	}
	c.backlog, c.wire.in = append(c.backlog, c.wire.in...), nil
	if c.stage != established {
		return
	}
	c.flush() // a key update or an alert
	switch {
	case err == nil:
	case err != errStarved && err != io.EOF:
		c.fail(describe(err))
	case c.onRead == nil: // crypto/tls will say it again
	case err == io.EOF:
		c.finishReading(err)
	case c.ended != nil:
		c.finishReading(c.ended)
	}
}

// readMessage joins full records to the next, since they are most likely the parts of one write.
func (c *Conn) readMessage(plain []byte) (size int, err error) {
	for count := maxRecord; count == maxRecord && err == nil && size+maxRecord <= len(plain); size += count {
		count, err = c.tls.Read(plain[size:])
	}
	return size, err
}

func (c *Conn) finishReading(err error) {
	c.drained, c.backlog = true, nil
	c.carrier.SetReading(false)
	c.onRead(nil, err)
}

func (c *Conn) fail(err *Error) {
	c.giveUp()
	c.observer.Failed(err)
}

func (c *Conn) giveUp() {
	c.stage, c.backlog = broken, nil
	c.abortHandshake()
	c.shutDownIfIdle()
}

// IdleTime returns how long ago a record last moved.
func (c *Conn) IdleTime() time.Duration { return c.carrier.IdleTime() }

// Close ends unfinished requests with ECANCELED and then calls done, later. It leaves the carrier open.
func (c *Conn) Close(done func()) {
	c.stage, c.backlog, c.onRead = closed, nil, nil
	c.abortHandshake()
	c.loop.Defer(func() {
		c.failWrites(syscall.ECANCELED)
		c.finishShutdown(syscall.ECANCELED)
		done()
	})
}

// ExportKeyingMaterial derives a secret as in RFC 5705. A nil context is not the same as an empty one.
func (c *Conn) ExportKeyingMaterial(label string, context []byte, length int) ([]byte, error) {
	if c.Summary() == nil {
		return nil, syscall.ENOTCONN
	}
	state := c.tls.ConnectionState()
	return state.ExportKeyingMaterial(label, context, length)
}
