package net

import (
	"io"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// Transport is what carries a Stream's bytes: a socket, or a protocol over another Stream.
// Its methods mean what loop.Stream's do.
type Transport interface {
	ReadStart(func(data []byte, err error)) error
	ReadStop()
	// Send reports whether any of the data had to wait, and only then calls done, later. It copies
	// what waits, unless the data is lent until then.
	Send(pieces [][]byte, lent bool, done func(error)) (queued bool, err error)
	Shutdown(done func(error)) error
	QueuedBytes() int
	IdleTime() time.Duration
	Close(done func())
}

// Consumer takes a Stream's data in place of JavaScript.
type Consumer interface {
	// Consume may use data only until it returns.
	Consume(data []byte)
	// End reports io.EOF or a failure. It returns whether JavaScript should hear of it too.
	End(err error) (forward bool)
}

// Stream is a connection or listener as JavaScript holds it.
type Stream struct {
	emitter
	transport Transport
	socket    *loop.Stream // nil under another package's transport
	consumer  Consumer
	closed    bool

	bytesRead, bytesWritten int
	// Writes that had to wait are numbered from 1, and finish in order.
	lastTicket, lastFinished int

	onRead    func([]byte, error)
	onWritten func(error)
	single    [1][]byte
	postponed postponement
}

// NewStream returns a registered stream over a transport.
func NewStream(env *op.Env, transport Transport) *Stream {
	s := &Stream{transport: transport}
	s.onRead, s.onWritten = s.received, s.written
	s.register(env, s)
	return s
}

// ID returns the number by which JavaScript knows the stream.
func (s *Stream) ID() op.ID { return s.id }

// Transport returns what carries the stream.
func (s *Stream) Transport() Transport { return s.transport }

// Closed reports whether JavaScript has closed the stream.
func (s *Stream) Closed() bool { return s.closed }

// SetConsumer sends data to c from now on, or back to JavaScript if c is nil. It may be called from Consume.
func (s *Stream) SetConsumer(c Consumer) { s.consumer = c }

// Deliver queues data for JavaScript, as if there were no consumer.
func (s *Stream) Deliver(data []byte) { WriteBuffer(s.Emit(eventData, 1), data) }

func (s *Stream) received(data []byte, err error) {
	s.bytesRead += len(data)
	switch {
	case err == nil && s.consumer != nil:
		s.consumer.Consume(data)
	case err == nil:
		s.Deliver(data)
	case s.consumer != nil && !s.consumer.End(err):
	case err == io.EOF:
		s.emitStatus(eventEnd, nil)
	default:
		s.emitStatus(eventEnd, err)
	}
}

// ReadMore is loop.Stream's, for a Consumer. Under another transport it reads nothing.
func (s *Stream) ReadMore(buffer []byte) int {
	if s.socket == nil {
		return 0
	}
	count := s.socket.ReadMore(buffer)
	s.bytesRead += count
	return count
}

// ReadStart starts or resumes reading.
//
//op:sync
func (s *Stream) ReadStart() int { return op.Errno(s.transport.ReadStart(s.onRead)) }

// ReadStop pauses reading. Data that was read in this phase still arrives.
//
//op:sync
func (s *Stream) ReadStop() { s.transport.ReadStop() }

// Send writes data after all earlier writes, and copies what cannot go at once. It returns zero if all
// went, a negative errno, or a ticket for the JavaScript handle's afterWrite.
//
//op:sync
func (s *Stream) Send(data []byte) int {
	s.single[0] = data
	status := s.send(s.single[:], false, s.onWritten)
	s.single[0] = nil
	return status
}

// SendPieces is like Send, for several pieces in one system call.
func (s *Stream) SendPieces(pieces ...[]byte) int { return s.send(pieces, false, s.onWritten) }

// sendLatin1 is like Send, with one byte for each character of a string.
//
//op:sync
func (s *Stream) sendLatin1(data op.Latin1) int { return s.Send(data) }

// borrowedPieces is an array of buffers and strings, valid until the op returns.
type borrowedPieces [][]byte

func (p *borrowedPieces) Decode(r *op.Reader) {
	*p = make(borrowedPieces, r.Array())
	for i := range *p {
		(*p)[i] = r.Bytes()
	}
}

//op:sync
func (s *Stream) sendMany(pieces borrowedPieces) int { return s.SendPieces(pieces...) }

// sendLent is for large buffers: it holds them until they are written, and copies none.
//
//op:sync
func (s *Stream) sendLent(pins []op.Pinned) int {
	pieces := make([][]byte, len(pins))
	for i, pin := range pins {
		pieces[i] = pin.Data
	}
	release := func() {
		for _, pin := range pins {
			pin.Release()
		}
	}
	status := s.send(pieces, true, func(err error) {
		release()
		s.written(err)
	})
	if status <= 0 {
		release()
	}
	return status
}

// Carry is the transport's Send, for a layer in Go. JavaScript hears nothing of the write.
func (s *Stream) Carry(pieces [][]byte, lent bool, done func(error)) (queued bool, err error) {
	for _, piece := range pieces {
		s.bytesWritten += len(piece)
	}
	return s.transport.Send(pieces, lent, done)
}

func (s *Stream) send(pieces [][]byte, lent bool, done func(error)) int {
	return s.statusOf(s.Carry(pieces, lent, done))
}

func (s *Stream) statusOf(queued bool, err error) int {
	if err != nil || !queued {
		return op.Errno(err)
	}
	s.lastTicket++
	return s.lastTicket
}

func (s *Stream) written(err error) {
	s.lastFinished++
	s.emitWritten(s.lastFinished, err)
}

//op:sync
func (s *Stream) shutdown() int {
	return op.Errno(s.transport.Shutdown(func(err error) { s.emitStatus(eventShutdown, err) }))
}

// measure stores the bytes read, written and queued, and the milliseconds since any moved.
//
//op:sync
func (s *Stream) measure(out []float64) {
	copy(out, []float64{
		float64(s.bytesRead), float64(s.bytesWritten), float64(s.transport.QueuedBytes()),
		float64(s.transport.IdleTime().Milliseconds()),
	})
}

// close stores the last measures in out, and makes the stream's id invalid.
//
//op:sync
func (s *Stream) close(out []float64) {
	s.measure(out)
	s.env.Remove(s)
	s.Dispose()
}

// Dispose closes the transport.
func (s *Stream) Dispose() {
	s.closed, s.consumer = true, nil
	s.transport.Close(s.emitClosed)
}
