package net

import (
	"bytes"
	"io"
	"syscall"
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
)

// What a relay asks of JavaScript, as the first argument of EventLayer. lib/internal/net/relay.js has the same list.
const (
	relayRead = iota // whether to read
	relayWrite
	relayShutdown
)

// relay is a Transport whose bytes JavaScript carries, so that Go's layers work over any Duplex.
type relay struct {
	stream      *Stream
	reading     bool
	requests    []relayRequest // writes, and perhaps a shutdown, in order
	queuedBytes int
	lastActive  time.Duration
}

type relayRequest struct {
	size int
	done func(error)
}

//op:sync
func newRelay(env *op.Env) *Stream {
	r := &relay{lastActive: env.Loop.Now()}
	r.stream = NewStream(env, r)
	return r.stream
}

func (r *relay) ask(what int) *op.Writer {
	args := r.stream.Emit(EventLayer, 2)
	args.Int(what)
	return args
}

func (r *relay) setReading(reading bool) {
	if reading != r.reading && !r.stream.closed {
		r.reading = reading
		r.ask(relayRead).Bool(reading)
	}
}

func (r *relay) ReadStart(func([]byte, error)) error {
	r.setReading(true)
	return nil
}

func (r *relay) ReadStop() { r.setReading(false) }

func (r *relay) Send(pieces [][]byte, _ bool, done func(error)) (bool, error) {
	if r.stream.closed {
		return false, syscall.EBADF
	}
	var data []byte
	if len(pieces) == 1 {
		data = pieces[0]
	} else {
		data = bytes.Join(pieces, nil)
	}
	r.requests = append(r.requests, relayRequest{len(data), done})
	r.queuedBytes += len(data)
	WriteBuffer(r.ask(relayWrite), data)
	return true, nil
}

func (r *relay) Shutdown(done func(error)) error {
	if r.stream.closed {
		return syscall.ENOTCONN
	}
	r.requests = append(r.requests, relayRequest{0, done})
	r.ask(relayShutdown).Undefined()
	return nil
}

func (r *relay) QueuedBytes() int { return r.queuedBytes }

func (r *relay) IdleTime() time.Duration { return r.stream.env.Loop.Now() - r.lastActive }

func (r *relay) Close(done func()) {
	r.stream.env.Loop.Defer(func() {
		for len(r.requests) > 0 {
			r.finish(syscall.ECANCELED)
		}
		done()
	})
}

func (r *relay) finish(err error) {
	first := r.requests[0]
	r.requests[0], r.requests = relayRequest{}, r.requests[1:]
	r.queuedBytes -= first.size
	first.done(err)
}

func errorOf(status int32, otherwise error) error {
	if status < 0 {
		return syscall.Errno(-status)
	}
	return otherwise
}

// finishRelayed ends a relay's oldest request.
//
//op:sync
func (s *Stream) finishRelayed(status int32) {
	if r, ok := s.transport.(*relay); ok && len(r.requests) > 0 {
		r.lastActive = s.env.Loop.Now()
		r.finish(errorOf(status, nil))
	}
}

// inject acts as if the transport had read the data.
//
//op:sync
func (s *Stream) inject(data []byte) {
	if r, ok := s.transport.(*relay); ok {
		r.lastActive = s.env.Loop.Now()
	}
	if len(data) > 0 {
		s.received(data, nil)
	}
}

// injectEnd acts as if the transport had ended, with zero or an errno.
//
//op:sync
func (s *Stream) injectEnd(status int32) { s.received(nil, errorOf(status, io.EOF)) }
