package http2

import (
	"encoding/binary"
	"errors"
	"slices"

	h2 "golang.org/x/net/http2"
)

// Why a stream could not begin.
var (
	ErrNoStreamID   = errors.New("http2: the stream IDs are used up")
	ErrStreamClosed = errors.New("http2: the stream is closed")
)

func (s *Session) addOwnStream() (*stream, error) {
	if s.nextID > maxStreamID {
		return nil, ErrNoStreamID
	}
	s.nextID += 2
	return s.addStream(s.nextID - 2), nil
}

// Request begins a stream, which waits if the peer allows no more at present.
func (s *Session) Request(fields []Field, end bool) (uint32, error) {
	st, err := s.addOwnStream()
	if err != nil {
		return 0, err
	}
	if at := slices.IndexFunc(fields, func(field Field) bool { return field.Name == ":method" }); at >= 0 {
		st.method = fields[at].Value
	}
	if s.peerLeaving || !s.fits(st.id, h2.FrameHeaders, fields) {
		s.closeOnceSent(st, h2.ErrCodeRefusedStream)
	} else {
		s.openOrHold(st, fields, end)
	}
	return st.id, nil
}

// Promise reserves a stream for the response to a request that the server makes up.
func (s *Session) Promise(parent uint32, fields []Field) (uint32, error) {
	if s.streams[parent] == nil {
		return 0, ErrStreamClosed
	}
	st, err := s.addOwnStream()
	if err != nil {
		return 0, err
	}
	if s.peerLeaving || s.Remote.EnablePush == 0 || !s.fits(parent, h2.FramePushPromise, fields) {
		s.closeOnceSent(st, h2.ErrCodeRefusedStream)
	} else {
		st.reserved, st.remoteEnded = true, true
		s.writeBlock(h2.FramePushPromise, 0, parent, st.id, fields)
	}
	return st.id, nil
}

// Headers sends a Response, an Informational one or Trailers. It does nothing on a closed stream.
func (s *Session) Headers(id uint32, kind BlockKind, fields []Field, end bool) {
	switch st := s.streams[id]; {
	case st == nil || st.localEnded || !s.fits(id, h2.FrameHeaders, fields):
	case kind == Informational:
		s.writeBlock(h2.FrameHeaders, 0, id, 0, fields)
	case st.opened:
		s.writeHead(st, fields, end)
	default:
		s.openOrHold(st, fields, end)
	}
}

func (s *Session) fits(id uint32, frame FrameType, fields []Field) bool {
	// The most that the block and each field can grow by when encoded.
	const overhead = 12
	size := overhead
	for _, field := range fields {
		size += overhead + len(field.Name) + len(field.Value)
	}
	if size > s.config.MaxSentBlock {
		s.events.Unsent(id, frame)
	}
	return size <= s.config.MaxSentBlock
}

func (s *Session) openOrHold(st *stream, fields []Field, end bool) {
	if len(s.held) > 0 || s.ownOpen >= s.Remote.MaxStreams {
		st.heldHead, st.heldHeadEnds = append([]Field{}, fields...), end
		s.held = append(s.held, st)
		return
	}
	s.open(st)
	s.writeHead(st, fields, end)
}

func (s *Session) openWaiting() {
	for len(s.held) > 0 && s.ownOpen < s.Remote.MaxStreams {
		if st := pop(&s.held); !st.closed {
			s.open(st)
			s.writeHead(st, st.heldHead, st.heldHeadEnds)
			st.heldHead = nil
		}
	}
}

func (s *Session) writeHead(st *stream, fields []Field, end bool) {
	st.sentHead = true
	if end {
		s.writeBlock(h2.FrameHeaders, h2.FlagHeadersEndStream, st.id, 0, fields)
		s.endLocal(st)
	} else {
		s.writeBlock(h2.FrameHeaders, 0, st.id, 0, fields)
		s.schedule(st)
	}
}

// isSecret says which values stay out of the compression table, where they could be guessed.
func isSecret(field Field) bool {
	const guessableCookie = 20
	return field.Name == "authorization" || field.Name == "cookie" && len(field.Value) < guessableCookie
}

func (s *Session) writeBlock(frame FrameType, flags h2.Flags, id, promised uint32, fields []Field) {
	s.encoded.Reset()
	if promised != 0 {
		s.encoded.Write(binary.BigEndian.AppendUint32(nil, promised))
	}
	for _, field := range fields {
		field.Sensitive = field.Sensitive || isSecret(field)
		_ = s.encoder.WriteField(field) // a bytes.Buffer does not fail
	}
	limit := s.Remote.maxPayload()
	for room := limit; ; frame, flags, room = h2.FrameContinuation, 0, 0 {
		fragment := s.encoded.Next(limit)
		if s.encoded.Len() == 0 {
			s.writeFrame(frame, flags|h2.FlagHeadersEndHeaders, id, fragment, room)
			return
		}
		s.writeFrame(frame, flags, id, fragment, room)
	}
}
