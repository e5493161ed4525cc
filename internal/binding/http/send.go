package http

import (
	"math"
	"slices"
	"strconv"

	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/op"
)

// Up to this size, joining the pieces of a message costs less than having the kernel gather them.
const joinLimit = 8 << 10

// What send returns for a message that waits for the rest of its batch. lib/internal/http/direct.js has it too.
const postponed = math.MinInt16

// A sender reports on all of a batch's messages in one event.
type sender struct {
	joined    [joinLimit]byte
	chunkSize [len("7fffffffffffffff\r\n")]byte
	report    op.Callback
	// waiting counts the postponed messages, and sent those of them that have gone.
	waiting, sent int
	// exceptions holds the index and status of each that did not go whole.
	exceptions []int
	onSent     func(status int)
}

var senders = op.NewLocal(func(*op.Env) *sender {
	s := &sender{}
	s.onSent = s.noteSent
	return s
})

func (s *sender) noteSent(status int) {
	if status != 0 {
		s.exceptions = append(s.exceptions, s.sent, status)
	}
	if s.sent++; s.sent < s.waiting {
		return
	}
	args := s.report.Begin(2)
	args.Int(s.sent)
	args.Array(len(s.exceptions))
	for _, number := range s.exceptions {
		args.Int(number)
	}
	s.waiting, s.sent, s.exceptions = 0, 0, s.exceptions[:0]
}

// reportPostponedTo names the function that hears how many postponed messages went, oldest first, and the exceptions.
//
//op:sync
func reportPostponedTo(env *op.Env, report op.Callback) {
	s := senders.Of(env)
	s.report.Release()
	s.report = report
}

// send writes a message in one system call at most. It returns postponed, or what net's Send does.
//
//op:sync
func send(env *op.Env, stream *net.Stream, head op.Latin1, body []byte, tail op.Latin1) int {
	return senders.Of(env).send(stream, head, body, tail)
}

// sendChunk is like send, and frames the body as one chunk.
//
//op:sync
func sendChunk(env *op.Env, stream *net.Stream, head op.Latin1, body []byte, tail op.Latin1) int {
	s := senders.Of(env)
	size := append(strconv.AppendInt(s.chunkSize[:0], int64(len(body)), 16), "\r\n"...)
	return s.send(stream, head, size, body, size[len(size)-2:], tail)
}

func (s *sender) send(stream *net.Stream, pieces ...[]byte) int {
	if s.report.Valid() && stream.Postpone(s.onSent, pieces...) {
		s.waiting++
		return postponed
	}
	joined := s.joined[:0]
	for _, piece := range pieces {
		if len(joined)+len(piece) > joinLimit {
			return stream.SendPieces(slices.Clone(pieces)...) // a copy, so that the others' lists stay on the stack
		}
		joined = append(joined, piece...)
	}
	return stream.Send(joined)
}
