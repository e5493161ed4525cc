package http2

import (
	"maps"
	"slices"

	h2 "golang.org/x/net/http2"
)

// window is our side of flow control.
type window struct {
	size int // what the peer may have in flight
	left int // what it may send before the next update
}

func (w *window) take(count int) bool {
	w.left -= count
	return w.left >= 0 || count == 0
}

// due reports whether enough is used to be worth an update.
func (w *window) due() bool { return w.left < w.size && w.size-w.left >= w.size/2 }

type stream struct {
	id     uint32
	method string

	reserved                bool // promised, with no response yet
	opened, closed          bool
	localEnded, remoteEnded bool

	listLimit     int // as it was when the stream began
	gotHead       bool
	bodyLeft      int64
	receiveWindow window
	paused        bool
	updateQueued  bool

	sentHead      bool
	heldHead      []Field // waits until the peer allows another stream
	heldHeadEnds  bool
	sendWindow    int
	write         write
	ending        bool
	wantsTrailers bool
	ready         bool // it is in the session's queue
	bytesSent     int
}

// countBody reports whether more of the body agrees with the declared length.
func (st *stream) countBody(count int, end bool) bool {
	if st.bodyLeft == unknownLength {
		return true
	}
	st.bodyLeft -= int64(count)
	return st.bodyLeft == 0 || st.bodyLeft > 0 && !end
}

func (s *Session) addStream(id uint32) *stream {
	size := int(s.Local.InitialWindow)
	st := &stream{id: id, bodyLeft: unknownLength, receiveWindow: window{size, size}, sendWindow: int(s.Remote.InitialWindow)}
	st.listLimit = s.listLimit()
	s.streams[id] = st
	return st
}

func (s *Session) openCount(st *stream) *uint32 {
	if s.isOwn(st.id) {
		return &s.ownOpen
	}
	return &s.peerOpen
}

func (s *Session) open(st *stream) {
	st.opened, st.reserved = true, false
	*s.openCount(st)++
}

func (s *Session) remove(st *stream) {
	st.closed = true
	delete(s.streams, st.id)
	s.dropData(st)
	if st.opened {
		*s.openCount(st)--
	} else if st.reserved && !s.isOwn(st.id) {
		s.peerReserved--
	}
}

func (s *Session) closeNow(st *stream, code Code) {
	s.remove(st)
	s.events.Closed(st.id, code)
}

// closeOnceSent is for a close of our own making, which is reported when its frame has left.
func (s *Session) closeOnceSent(st *stream, code Code) {
	s.remove(st)
	s.notices = append(s.notices, notice{closedNotice, st, code})
}

func (s *Session) endRemote(st *stream) {
	if st.remoteEnded = true; st.localEnded {
		s.closeNow(st, h2.ErrCodeNo)
	}
}

func (s *Session) endLocal(st *stream) {
	if st.localEnded = true; st.remoteEnded {
		s.closeOnceSent(st, h2.ErrCodeNo)
	}
}

// refuseAfter closes the streams, our own or the peer's, that a GOAWAY frame leaves unprocessed.
func (s *Session) refuseAfter(last uint32, own bool) {
	for _, id := range slices.Sorted(maps.Keys(s.streams)) {
		if st := s.streams[id]; s.isOwn(id) == own && (id > last || st.heldHead != nil) {
			s.closeNow(st, h2.ErrCodeRefusedStream)
		}
	}
}

// Reset ends a stream early. Unless it is cancelled, the data that flow control allows goes first.
func (s *Session) Reset(id uint32, code Code) {
	st := s.streams[id]
	if st != nil && code != h2.ErrCodeCancel {
		s.frameStream(st)
	}
	if st == nil || st.closed {
		return
	}
	if st.opened || st.reserved {
		_ = s.framer.WriteRSTStream(id, code)
	}
	s.closeOnceSent(st, code)
}

// Pause stops or resumes the window updates of a stream.
func (s *Session) Pause(id uint32, paused bool) {
	if st := s.streams[id]; st != nil {
		st.paused = paused
		s.noteConsumed(st)
	}
}

func (s *Session) noteConsumed(st *stream) {
	if !st.updateQueued && !st.paused && st.receiveWindow.due() {
		st.updateQueued = true
		s.consumed = append(s.consumed, st)
	}
}

func (s *Session) refill(id uint32, w *window) {
	_ = s.framer.WriteWindowUpdate(id, uint32(min(w.size-w.left, maxWindow)))
	w.left = w.size
}

// SetWindowSize sets how much the peer may have in flight on the whole connection.
func (s *Session) SetWindowSize(size int) {
	if s.receiveWindow.size = min(size, maxWindow); s.receiveWindow.size > s.receiveWindow.left {
		s.refill(0, &s.receiveWindow)
	}
}

// widen changes how much a stream may send, and reports whether that stays within the protocol's limit.
func (s *Session) widen(st *stream, growth int) bool {
	st.sendWindow += growth
	s.schedule(st)
	return st.sendWindow <= maxWindow
}

// StreamState describes a stream.
type StreamState struct {
	// Phase numbers the states of RFC 9113 from 1: idle, open, reserved and then half-closed (local, remote), closed.
	Phase                   int
	LocalEnded, RemoteEnded bool
	WindowLeft, BytesSent   int
}

// StreamState returns a stream's present state.
func (s *Session) StreamState(id uint32) StreamState {
	st := s.streams[id]
	if st == nil {
		return StreamState{Phase: 7, LocalEnded: true, RemoteEnded: true}
	}
	state := StreamState{2, st.localEnded, st.remoteEnded, st.receiveWindow.left, st.bytesSent}
	switch {
	case st.reserved && s.isOwn(id):
		state.Phase = 3
	case st.reserved:
		state.Phase = 4
	case !st.opened:
		state.Phase = 1
	case st.localEnded:
		state.Phase = 5
	case st.remoteEnded:
		state.Phase = 6
	}
	return state
}
