package net

import "bytes"

// postponement is a Stream's write that waits for the end of a busy poll phase.
type postponement struct {
	report func(status int)
	onSent func(rest []byte, err error)
}

// Postpone is like SendPieces, if it returns true. The status then goes to report, once the loop has tried the write.
func (s *Stream) Postpone(report func(status int), pieces ...[]byte) bool {
	if s.postponed.onSent == nil {
		s.postponed.onSent = s.finishPostponed
	}
	if s.socket == nil || !s.socket.Postpone(s.postponed.onSent, pieces...) {
		return false
	}
	s.postponed.report = report
	for _, piece := range pieces {
		s.bytesWritten += len(piece)
	}
	return true
}

func (s *Stream) finishPostponed(rest []byte, err error) {
	if err == nil && len(rest) > 0 {
		err = s.socket.Write(bytes.Clone(rest), s.onWritten)
	}
	s.postponed.report(s.statusOf(len(rest) > 0, err))
}
