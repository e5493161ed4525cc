package http2

import h2 "golang.org/x/net/http2"

// incomingBlock is a block of fields while its frames arrive. Even an unwanted one is decoded, since
// it changes the decoder's table.
type incomingBlock struct {
	Block
	carrier       uint32 // the stream that its frames are on
	open          bool
	continuations int
	room          int
	oversized     bool
}

func (s *Session) onHeaders(frame *h2.HeadersFrame) *Failure {
	if frame.HasPriority() && frame.Priority.StreamDep == frame.StreamID {
		return FailProtocol
	}
	s.beginBlock(frame.FrameHeader, Request, frame.StreamID)
	return s.addFragment(frame.HeaderBlockFragment(), frame.HeadersEnded())
}

func (s *Session) onPromise(frame *h2.PushPromiseFrame) *Failure {
	id, parent := frame.PromiseID, frame.StreamID
	if s.config.Server || s.Local.EnablePush == 0 || s.isOwn(id) || !s.isIdle(id) || !s.isOwn(parent) || s.isIdle(parent) {
		return FailProtocol
	}
	s.beginBlock(frame.FrameHeader, Promise, id)
	return s.addFragment(frame.HeaderBlockFragment(), frame.HeadersEnded())
}

func (s *Session) onContinuation(frame *h2.ContinuationFrame) *Failure {
	if frame.StreamID != s.block.carrier {
		return FailProtocol
	}
	if s.block.continuations++; s.block.continuations > maxContinuations {
		return FailContinuations
	}
	s.block.Flags |= uint8(frame.Flags & h2.FlagContinuationEndHeaders)
	return s.addFragment(frame.HeaderBlockFragment(), frame.HeadersEnded())
}

func (s *Session) beginBlock(header h2.FrameHeader, kind BlockKind, id uint32) {
	s.block = incomingBlock{Block: Block{kind, id, uint8(header.Flags), s.block.Fields[:0]}, carrier: header.StreamID}
	s.block.room = s.listLimit()
	if st := s.streams[id]; st != nil {
		s.block.room = st.listLimit
	}
	s.decoder.SetEmitEnabled(true)
}

func (s *Session) listLimit() int { return int(min(s.announced.MaxHeaderList, maxHeaderList)) }

func (s *Session) addField(field Field) {
	b := &s.block
	b.room -= int(field.Size())
	if len(b.Fields) >= s.config.MaxFields || b.room < 0 {
		b.oversized = true
		s.decoder.SetEmitEnabled(false)
	} else {
		b.Fields = append(b.Fields, field)
	}
}

func (s *Session) addFragment(fragment []byte, last bool) *Failure {
	if _, err := s.decoder.Write(fragment); err != nil {
		return FailCompression
	}
	if s.block.open = !last; !last {
		return nil
	}
	if s.decoder.Close() != nil {
		return FailCompression
	}
	id := s.block.Stream
	switch st := s.streams[id]; {
	case st != nil:
		return s.onLaterBlock(st)
	case !s.isIdle(id):
		return nil
	case s.isOwn(id) || !s.config.Server && s.block.Kind != Promise:
		return FailProtocol
	}
	return s.onFirstBlock()
}

func (b *incomingBlock) ends() bool {
	return b.Kind != Promise && h2.Flags(b.Flags).Has(h2.FlagHeadersEndStream)
}

// onFirstBlock begins a stream of the peer's: a request, or the promise of a response.
func (s *Session) onFirstBlock() *Failure {
	b := &s.block
	id, promised := b.Stream, b.Kind == Promise
	s.lastPeerID = id
	switch {
	case id > s.acceptsUpTo:
		return nil
	case promised && (s.streams[b.carrier] == nil || s.announced.EnablePush == 0 || s.peerReserved >= s.config.MaxReserved):
		return s.refuse(id, h2.ErrCodeCancel)
	case !promised && s.peerOpen >= s.announced.MaxStreams:
		return s.refuse(id, h2.ErrCodeRefusedStream)
	case !s.hasMemoryForStream():
		return s.refuseForMemory(id)
	case b.oversized:
		return s.refuseInvalid(id, h2.ErrCodeEnhanceYourCalm)
	}
	head, valid := s.readFields(b, "")
	if !valid || !head.isRequest(s.config.Server && s.announced.EnableConnect == 1) || b.ends() && head.length > 0 {
		return s.refuseInvalid(id, h2.ErrCodeProtocol)
	}
	s.lastAccepted, s.rejectedInARow = id, 0
	st := s.addStream(id)
	st.method = head.pseudo[method]
	if promised {
		st.reserved, st.localEnded = true, true
		s.peerReserved++
	} else {
		st.gotHead, st.remoteEnded = true, b.ends()
		if st.method != "CONNECT" {
			st.bodyLeft = head.length
		}
		s.open(st)
	}
	s.events.Headers(&b.Block)
	return nil
}

// onLaterBlock handles a response or trailers.
func (s *Session) onLaterBlock(st *stream) *Failure {
	b := &s.block
	switch {
	case st.remoteEnded:
		return FailStreamClosed
	case !st.opened && !st.reserved:
		return FailProtocol
	case b.oversized:
		return s.refuseInvalid(st.id, h2.ErrCodeEnhanceYourCalm)
	}
	head, valid := s.readFields(b, st.method)
	if st.gotHead {
		b.Kind, valid = Trailers, valid && head.present == 0 && b.ends()
	} else if valid = valid && head.isResponse(); valid && head.isInformational() {
		b.Kind, valid = Informational, !b.ends()
	} else {
		b.Kind, st.gotHead, st.bodyLeft = Response, true, head.responseLength(st.method)
	}
	if !valid || !st.countBody(0, b.ends()) {
		return s.refuseInvalid(st.id, h2.ErrCodeProtocol)
	}
	if st.reserved {
		s.peerReserved--
		s.open(st)
	}
	s.events.Headers(&b.Block)
	if b.ends() {
		s.endRemote(st)
	}
	return nil
}
