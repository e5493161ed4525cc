package http2

import (
	"time"

	h2 "golang.org/x/net/http2"
)

const (
	maxContinuations = 8
	maxFieldSize     = 64 << 10
	maxHeaderList    = 1<<24 - 1
	// What an open stream is charged against MaxMemory.
	streamCost = 400

	// Replies that the peer provokes pile up if it does not read. This allows 1,000 acknowledgements.
	replyBudget         = 10_000
	acknowledgementCost = 10
	resetCost           = 1
)

// guard counts what a hostile peer could repeat without end.
type guard struct {
	repliesWaiting int
	invalidFrames  int
	rejectedInARow int
	resetTokens    float64
	lastReset      time.Time
}

func (s *Session) noteReply(cost int) *Failure {
	if s.repliesWaiting += cost; s.repliesWaiting > replyBudget {
		return FailFlood
	}
	return nil
}

func (s *Session) noteInvalidFrame() *Failure {
	if s.invalidFrames++; s.invalidFrames > s.config.MaxInvalidFrames+1 {
		return FailInvalidFrames
	}
	return nil
}

// noteReset charges for a stream that a client cut short, or made us cut short, after work on it began.
func (s *Session) noteReset() *Failure {
	if !s.config.Server {
		return nil
	}
	now := time.Now()
	earned := now.Sub(s.lastReset).Seconds() * s.config.ResetRate
	s.resetTokens, s.lastReset = min(s.resetTokens+earned, s.config.ResetBurst)-1, now
	if s.resetTokens < 0 {
		return FailFlood
	}
	return nil
}

func (s *Session) hasMemoryForStream() bool {
	return s.dataWaiting+len(s.pending())+(len(s.streams)+1)*streamCost <= s.config.MaxMemory
}

// refuse resets a stream because of something that the peer did.
func (s *Session) refuse(id uint32, code Code) *Failure {
	_ = s.framer.WriteRSTStream(id, code)
	if st := s.streams[id]; st != nil {
		s.closeNow(st, code)
		if failure := s.noteReset(); failure != nil {
			return failure
		}
	}
	return s.noteReply(resetCost)
}

// refuseInvalid resets a stream whose frame broke the protocol.
func (s *Session) refuseInvalid(id uint32, code Code) *Failure {
	if failure := s.noteInvalidFrame(); failure != nil {
		return failure
	}
	return s.refuse(id, code)
}

func (s *Session) refuseForMemory(id uint32) *Failure {
	if s.rejectedInARow++; s.config.MaxRejectedStreams > 0 && s.rejectedInARow > s.config.MaxRejectedStreams+1 {
		return FailFlood
	}
	return s.refuse(id, h2.ErrCodeEnhanceYourCalm)
}
