// Package http2 joins HTTP/2 sessions to JavaScript. A session reads and writes a net.Stream directly.
// What a phase of the loop produces leaves in one write as it ends.
package http2

import (
	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/http2"
	"github.com/nodus-runtime/nodus/internal/op"
)

// shared is what a runtime's sessions have in common.
type shared struct {
	touched []*session // may have output
	fields  []http2.Field
}

var shareds = op.NewLocal(func(env *op.Env) *shared {
	all := &shared{}
	env.OnSyncLoop(all.flush)
	return all
})

func (all *shared) flush() {
	for i := 0; i < len(all.touched); i++ {
		s := all.touched[i]
		all.touched[i], s.touched = nil, false
		s.flush()
	}
	all.touched = all.touched[:0]
}

type session struct {
	op.Resource
	reporter
	env    *op.Env
	shared *shared
	engine *http2.Session
	stream *net.Stream

	touched, closed bool
	blocked         bool // earlier output has not left yet
}

// newSession returns a session that reports as lib/internal/http2/events.js expects.
//
//op:sync
func newSession(env *op.Env, stream *net.Stream, config http2.Config, report op.Callback) *session {
	s := &session{reporter: reporter{report: report}, env: env, shared: shareds.Of(env), stream: stream}
	stream.SetConsumer(s)
	s.engine = http2.New(config, &s.reporter)
	s.local, s.remote = &s.engine.Local, &s.engine.Remote
	return s
}

// touch returns the engine, and sees that its output is looked at.
func (s *session) touch() *http2.Session {
	if !s.touched {
		s.touched, s.shared.touched = true, append(s.shared.touched, s)
	}
	return s.engine
}

// Consume implements net.Consumer.
func (s *session) Consume(data []byte) { s.touch().Receive(data) }

// End implements net.Consumer.
func (s *session) End(error) bool { return true }

func (s *session) flush() {
	for more := true; more && !s.blocked && !s.closed; {
		if more = s.engine.Output(s.send); !s.blocked {
			s.engine.Sent()
		}
	}
}

func (s *session) send(frames []byte) {
	if s.stream.Closed() {
		s.blocked = true
		return
	}
	queued, err := s.stream.Carry([][]byte{frames}, false, s.afterSend)
	if s.blocked = queued || err != nil; err != nil {
		s.afterSend(err)
	}
}

func (s *session) afterSend(err error) {
	switch {
	case s.closed:
	case err != nil:
		s.emit(eventWriteFailed, 0, 1).Int(op.Errno(err))
	default:
		s.blocked = false
		s.touch().Sent()
	}
}

// close ends the session with a GOAWAY frame.
//
//op:sync
func (s *session) close(code uint32) {
	s.closed = true
	s.engine.Close(http2.Code(code))
	s.engine.Output(s.send)
	s.env.Remove(s)
	s.Dispose()
}

// Dispose lets go of the stream and of all that is lent.
func (s *session) Dispose() {
	s.closed = true
	s.engine.Close(0)
	s.stream.SetConsumer(nil)
	s.report.Release()
}

// sendSettings takes each setting's ID and value in turn.
//
//op:sync
func (s *session) sendSettings(pairs []uint32) {
	settings := make([]http2.Setting, len(pairs)/2)
	for i := range settings {
		settings[i] = http2.Setting{ID: http2.SettingID(pairs[2*i]), Val: pairs[2*i+1]}
	}
	s.touch().SendSettings(settings)
}

//op:sync
func (s *session) ping(payload []byte) error {
	if len(payload) != 8 {
		return op.RangeError("ERR_HTTP2_PING_LENGTH", "HTTP2 ping payload must be 8 bytes")
	}
	s.touch().Ping([8]byte(payload))
	return nil
}

//op:sync
func (s *session) goAway(code, lastStream uint32, debug []byte) {
	s.touch().GoAway(http2.Code(code), lastStream, debug)
}

//op:sync
func (s *session) altSvc(stream uint32, origin, value op.Latin1) {
	s.touch().AltSvc(stream, origin, value)
}

//op:sync
func (s *session) origins(origins []string) { s.touch().Origins(origins) }

//op:sync
func (s *session) setNextStreamID(id uint32) bool { return s.engine.SetNextStreamID(id) }

//op:sync
func (s *session) setWindowSize(size int32) { s.touch().SetWindowSize(int(size)) }

//op:sync
func (s *session) state() http2.State { return s.engine.State() }

// traffic returns the frames received and sent, and then the bytes.
//
//op:sync
func (s *session) traffic() []int {
	return []int{s.engine.FramesReceived, s.engine.FramesSent, s.engine.BytesReceived, s.engine.BytesSent}
}
