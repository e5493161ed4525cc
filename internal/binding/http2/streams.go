package http2

import (
	"errors"
	"strings"

	"github.com/nodus-runtime/nodus/internal/http2"
	"github.com/nodus-runtime/nodus/internal/op"
)

// What the ops that begin a stream return in place of its ID.
const (
	noStreamID   = -509
	streamClosed = -510
)

// How a stream's data goes on after a write. lib/internal/http2/stream_core.js has the same list.
const (
	moreFollows = iota
	streamEnds
	trailersFollow
)

// sensitiveMark before a name keeps the field out of compression tables.
const sensitiveMark = "\x01"

// parseFields reads count fields, in which a zero byte ends each name and each value. A value with a
// zero byte of its own must not pass for more fields, so it yields a block that any peer rejects.
func (s *session) parseFields(packed []byte, count int) []http2.Field {
	text, fields := string(packed), s.shared.fields[:0]
	if strings.Count(text, "\x00") != 2*count {
		return []http2.Field{{Name: ":invalid"}}
	}
	for range count {
		var field http2.Field
		field.Name, text, _ = strings.Cut(text, "\x00")
		field.Value, text, _ = strings.Cut(text, "\x00")
		field.Name, field.Sensitive = strings.CutPrefix(field.Name, sensitiveMark)
		fields = append(fields, field)
	}
	s.shared.fields = fields
	return fields
}

func idOrErrno(id uint32, err error) int {
	switch {
	case err == nil:
		return int(id)
	case errors.Is(err, http2.ErrNoStreamID):
		return noStreamID
	}
	return streamClosed
}

//op:sync
func (s *session) request(fields op.Latin1, count int, end bool) int {
	return idOrErrno(s.touch().Request(s.parseFields(fields, count), end))
}

//op:sync
func (s *session) promise(parent uint32, fields op.Latin1, count int) int {
	return idOrErrno(s.touch().Promise(parent, s.parseFields(fields, count)))
}

//op:sync
func (s *session) sendHeaders(stream uint32, kind int, fields op.Latin1, count int, end bool) {
	s.touch().Headers(stream, http2.BlockKind(kind), s.parseFields(fields, count), end)
}

// write copies data, and reports whether the stream took it.
//
//op:sync
func (s *session) write(stream uint32, data []byte, next int) bool {
	taken := s.touch().Write(stream, data, nil)
	s.end(stream, next)
	return taken
}

// writeLent is like write, and holds a large buffer in place of copying it.
//
//op:sync
func (s *session) writeLent(stream uint32, data op.Pinned, next int) bool {
	taken := s.touch().Write(stream, data.Data, data.Release)
	if !taken {
		data.Release()
	}
	s.end(stream, next)
	return taken
}

//op:sync
func (s *session) end(stream uint32, next int) {
	if next != moreFollows {
		s.touch().End(stream, next != streamEnds)
	}
}

//op:sync
func (s *session) reset(stream, code uint32) { s.touch().Reset(stream, http2.Code(code)) }

//op:sync
func (s *session) pause(stream uint32, paused bool) { s.touch().Pause(stream, paused) }

//op:sync
func (s *session) streamState(stream uint32) http2.StreamState { return s.engine.StreamState(stream) }
