package http2

import (
	"errors"

	h2 "golang.org/x/net/http2"
)

// Receive takes the peer's next bytes, split anywhere.
func (s *Session) Receive(data []byte) {
	s.BytesReceived += len(data)
	count := min(len(s.preface), len(data))
	if string(data[:count]) != s.preface[:count] {
		s.fail(FailPreface)
	}
	s.preface, data = s.preface[count:], data[count:]
	for len(data) > 0 && !s.failed {
		var frame []byte
		if frame, data = s.nextFrame(data); frame == nil {
			continue
		}
		if failure := s.parse(frame); failure != nil {
			s.fail(failure)
		}
	}
}

// nextFrame consumes some data, and returns a frame if that completes one.
func (s *Session) nextFrame(data []byte) (frame, rest []byte) {
	if len(s.partial) == 0 {
		if size := s.frameSize(data); size <= len(data) && !s.failed {
			return data[:size], data[size:]
		}
	}
	count := min(s.frameSize(s.partial)-len(s.partial), len(data))
	s.partial = append(s.partial, data[:count]...)
	if len(s.partial) == s.frameSize(s.partial) && !s.failed {
		frame, s.partial = s.partial, s.partial[:0]
	}
	return frame, data[count:]
}

// frameSize returns how many bytes a frame is known to need, given its first ones.
func (s *Session) frameSize(start []byte) int {
	if len(start) < frameHeaderSize {
		return frameHeaderSize
	}
	payload := int(start[0])<<16 | int(start[1])<<8 | int(start[2])
	if !s.gotSettings && FrameType(start[3]) != h2.FrameSettings {
		s.fail(FailProtocol)
	} else if payload > s.Local.maxPayload() {
		s.fail(FailFrameSize)
	}
	return frameHeaderSize + payload
}

func (s *Session) parse(raw []byte) *Failure {
	s.FramesReceived++
	if s.block.open != (FrameType(raw[3]) == h2.FrameContinuation) {
		return FailProtocol
	}
	s.source.Reset(raw)
	frame, err := s.framer.ReadFrame()
	if err != nil {
		return s.onMalformed(FrameType(raw[3]), err)
	}
	switch frame := frame.(type) {
	case *h2.DataFrame:
		return s.onData(frame)
	case *h2.HeadersFrame:
		return s.onHeaders(frame)
	case *h2.PushPromiseFrame:
		return s.onPromise(frame)
	case *h2.ContinuationFrame:
		return s.onContinuation(frame)
	case *h2.RSTStreamFrame:
		return s.onReset(frame)
	case *h2.WindowUpdateFrame:
		return s.onWindowUpdate(frame)
	case *h2.SettingsFrame:
		return s.onSettings(frame)
	case *h2.PingFrame:
		return s.onPing(frame)
	case *h2.GoAwayFrame:
		return s.onGoAway(frame)
	case *h2.PriorityFrame:
		if frame.StreamDep == frame.StreamID {
			return FailProtocol
		}
	case *h2.UnknownFrame:
		s.onExtension(frame)
	}
	return nil
}

func (s *Session) onMalformed(kind FrameType, err error) *Failure {
	var local h2.StreamError
	switch {
	case kind == h2.FrameWindowUpdate && errors.As(err, &local) && !s.isIdle(local.StreamID):
		return s.refuseInvalid(local.StreamID, local.Code)
	case errors.Is(err, h2.ConnectionError(h2.ErrCodeFrameSize)):
		return FailFrameSize
	case errors.Is(err, h2.ConnectionError(h2.ErrCodeFlowControl)):
		return FailFlowControl
	}
	return FailProtocol
}

func (s *Session) onData(frame *h2.DataFrame) *Failure {
	id, data, end := frame.StreamID, frame.Data(), frame.StreamEnded()
	if s.isIdle(id) {
		return FailProtocol
	}
	if !s.receiveWindow.take(int(frame.Length)) {
		return FailFlowControl
	}
	if len(data) == 0 && !end {
		if failure := s.noteInvalidFrame(); failure != nil {
			return failure
		}
	}
	st := s.streams[id]
	switch {
	case st == nil:
		return nil
	case st.remoteEnded:
		return FailStreamClosed
	case !st.receiveWindow.take(int(frame.Length)):
		return s.refuseInvalid(id, h2.ErrCodeFlowControl)
	case !st.gotHead || !st.countBody(len(data), end):
		return s.refuseInvalid(id, h2.ErrCodeProtocol)
	}
	if len(data) > 0 || end {
		s.events.Data(id, data, end)
	}
	if end {
		s.endRemote(st)
	} else {
		s.noteConsumed(st)
	}
	return nil
}

func (s *Session) onReset(frame *h2.RSTStreamFrame) *Failure {
	if s.isIdle(frame.StreamID) {
		return FailProtocol
	}
	st := s.streams[frame.StreamID]
	if st == nil {
		return nil
	}
	s.closeNow(st, frame.ErrCode)
	return s.noteReset()
}

func (s *Session) onWindowUpdate(frame *h2.WindowUpdateFrame) *Failure {
	id := frame.StreamID
	if id == 0 {
		if s.sendWindow += int(frame.Increment); s.sendWindow > maxWindow {
			return FailFlowControl
		}
	} else if s.isIdle(id) {
		return FailProtocol
	} else if st := s.streams[id]; st != nil && !s.widen(st, int(frame.Increment)) {
		return s.refuseInvalid(id, h2.ErrCodeFlowControl)
	}
	return nil
}

func (s *Session) onPing(frame *h2.PingFrame) *Failure {
	s.events.Ping(frame.Data[:], frame.IsAck())
	if frame.IsAck() {
		return nil
	}
	_ = s.framer.WritePing(true, frame.Data)
	return s.noteReply(acknowledgementCost)
}

func (s *Session) onGoAway(frame *h2.GoAwayFrame) *Failure {
	s.peerLeaving = true
	s.events.GoAway(frame.ErrCode, frame.LastStreamID, frame.DebugData())
	s.refuseAfter(frame.LastStreamID, true)
	return nil
}

// onExtension reads the frames of RFC 7838 and RFC 8336, which both say to ignore invalid ones.
func (s *Session) onExtension(frame *h2.UnknownFrame) {
	id, payload := frame.StreamID, frame.Payload()
	switch {
	case s.config.Server:
	case frame.Type == frameAltSvc:
		origin, value, ok := cutSized(payload)
		if ok && len(value) > 0 && (id == 0 && len(origin) > 0 || s.streams[id] != nil && len(origin) == 0) {
			s.events.AltSvc(id, origin, value)
		}
	case frame.Type == frameOrigin && id == 0:
		origins := []string{}
		for len(payload) > 0 {
			origin, rest, ok := cutSized(payload)
			if !ok {
				return
			}
			origins, payload = append(origins, string(origin)), rest
		}
		s.events.Origins(origins)
	}
}
