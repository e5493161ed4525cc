package tlsconn

import (
	"bytes"
	"slices"
	"syscall"
)

const (
	// A large write is sealed this much at a time, as the carrier takes it.
	sealBatch   = 256 << 10
	minFragment = 512
)

type sender struct {
	writes      []write
	queuedBytes int
	inFlight    int // sends that the carrier has not finished
	fragment    int
	onSent      func(error)
	onShutdown  func(error)
	ending      bool // Shutdown has been called
	notified    bool // and passed on
}

type write struct {
	rest [][]byte
	done func(error)
}

// SetMaxFragment limits the plaintext in one record, and reports whether TLS allows the size.
func (c *Conn) SetMaxFragment(size int) bool {
	allowed := size >= minFragment && size <= maxRecord
	if allowed {
		c.fragment = size
	}
	return allowed
}

// QueuedBytes returns how much data waits to be written.
func (c *Conn) QueuedBytes() int { return c.queuedBytes + c.carrier.QueuedBytes() }

// Send reports whether any of the data had to wait, and only then calls done, later. It copies what
// waits, unless the data is lent until then.
func (c *Conn) Send(pieces [][]byte, lent bool, done func(error)) (queued bool, err error) {
	if c.ending || c.stage == closed {
		return false, syscall.EPIPE
	}
	var few [4][]byte
	rest := append(few[:0], pieces...)
	if c.stage == established && len(c.writes) == 0 {
		if rest, err = c.sendSome(rest); err != nil || len(rest) == 0 && c.inFlight == 0 {
			return false, err
		}
	}
	waiting := write{slices.Clone(rest), done}
	if !lent {
		waiting.rest = [][]byte{bytes.Join(rest, nil)}
	}
	c.writes = append(c.writes, waiting)
	c.queuedBytes += sizeOf(rest)
	return true, nil
}

func sizeOf(pieces [][]byte) (size int) {
	for _, piece := range pieces {
		size += len(piece)
	}
	return size
}

// sendSome seals and sends until the carrier has to wait, and returns the rest. It changes pieces.
func (c *Conn) sendSome(pieces [][]byte) (rest [][]byte, err error) {
	space := buffers.Get().(*buffer)
	defer buffers.Put(space)
	joined, records := space[:0:maxRecord], space[maxRecord:maxRecord]
	for len(pieces) > 0 && c.inFlight == 0 && err == nil {
		c.wire.out = append(records, c.wire.out...)
		for len(pieces) > 0 && len(c.wire.out) < sealBatch && err == nil {
			var plain []byte
			plain, pieces = nextFragment(pieces, c.fragment, joined)
			_, err = c.tls.Write(plain)
		}
		if err != nil {
			c.wire.out = nil
			return nil, syscall.EPROTO
		}
		err = c.sendRecords()
	}
	return pieces, err
}

// nextFragment takes up to size bytes off the front of pieces, joining short ones so that they share a record.
func nextFragment(pieces [][]byte, size int, joined []byte) (fragment []byte, rest [][]byte) {
	for len(pieces) > 0 && len(fragment) < size {
		part := pieces[0][:min(len(pieces[0]), size-len(fragment))]
		if pieces[0] = pieces[0][len(part):]; len(pieces[0]) == 0 {
			pieces = pieces[1:]
		}
		if len(fragment) == 0 && (len(part) == size || len(pieces) == 0) {
			return part, pieces
		}
		fragment = append(joined[:len(fragment)], part...)
	}
	return fragment, pieces
}

func (c *Conn) sendRecords() error {
	records := c.wire.out
	c.wire.out = nil
	if len(records) == 0 {
		return nil
	}
	queued, err := c.carrier.Send(records, c.onSent)
	if queued && err == nil {
		c.inFlight++
	}
	return err
}

// flush sends the protocol's own messages. If that fails, reading or the next write will say why.
func (c *Conn) flush() { _ = c.sendRecords() }

func (c *Conn) sent(err error) {
	c.inFlight--
	if err != nil {
		c.failWrites(err)
	}
	c.drainWrites()
}

func (c *Conn) drainWrites() {
	for c.stage == established && c.inFlight == 0 && len(c.writes) > 0 {
		first := &c.writes[0]
		var err error
		c.queuedBytes -= sizeOf(first.rest)
		first.rest, err = c.sendSome(first.rest)
		c.queuedBytes += sizeOf(first.rest)
		if err != nil {
			c.failWrites(err)
		} else if c.inFlight == 0 {
			done := first.done
			*first, c.writes = write{}, c.writes[1:]
			done(nil)
		}
	}
	c.shutDownIfIdle()
}

func (c *Conn) failWrites(err error) {
	failed := c.writes
	c.writes, c.queuedBytes = nil, 0
	for _, w := range failed {
		w.done(err)
	}
}

// Shutdown sends close_notify after the queued writes, and then shuts the carrier down.
func (c *Conn) Shutdown(done func(error)) error {
	if c.ending || c.stage == closed {
		return syscall.ENOTCONN
	}
	c.ending, c.onShutdown = true, done
	c.loop.Defer(c.shutDownIfIdle)
	return nil
}

// A client finishes its handshake first. A server does not wait for one, as its peer may never speak.
func (c *Conn) shutDownIfIdle() {
	waitsForHandshake := c.stage == unapproved || c.stage < unapproved && !c.isServer
	if !c.ending || c.notified || len(c.writes) > 0 || waitsForHandshake || c.stage == closed {
		return
	}
	c.notified = true
	if c.stage == established {
		_ = c.tls.CloseWrite() // the wire takes everything
		c.flush()
	}
	if err := c.carrier.Shutdown(c.finishShutdown); err != nil {
		c.finishShutdown(err)
	}
}

func (c *Conn) finishShutdown(err error) {
	if done := c.onShutdown; done != nil {
		c.onShutdown = nil
		done(err)
	}
}
