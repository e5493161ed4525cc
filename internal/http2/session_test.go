package http2

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	h2 "golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

// recorder writes down events, with a stream's data as one.
type recorder struct {
	log     []string
	bodies  map[uint32][]byte
	failure *Failure
}

func (r *recorder) note(words ...any) {
	r.log = append(r.log, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (r *recorder) Headers(b *Block)                        { r.note("headers", b.Stream, b.Kind, len(b.Fields)) }
func (r *recorder) Data(id uint32, data []byte, _ bool)     { r.bodies[id] = append(r.bodies[id], data...) }
func (r *recorder) Written(id uint32)                       { r.note("written", id) }
func (r *recorder) WantsTrailers(id uint32)                 { r.note("trailers", id) }
func (r *recorder) Closed(id uint32, code Code)             { r.note("closed", id, code) }
func (r *recorder) Unsent(id uint32, _ FrameType)           { r.note("unsent", id) }
func (r *recorder) Settings(bool)                           {}
func (r *recorder) Ping([]byte, bool)                       {}
func (r *recorder) GoAway(code Code, last uint32, _ []byte) { r.note("goaway", last, code) }
func (r *recorder) AltSvc(id uint32, origin, value []byte)  { r.note("altsvc", id, origin, value) }
func (r *recorder) Origins(origins []string)                { r.note("origins", origins) }
func (r *recorder) Failed(failure *Failure)                 { r.failure = failure }

type end struct {
	*Session
	heard *recorder
}

func newEnd(server bool, settings ...Setting) end {
	heard := &recorder{bodies: map[uint32][]byte{}}
	s := New(Config{
		Server: server, PeerMaxStreams: 100, MaxEncoderTable: 4096, MaxFields: 128, MaxSentBlock: 1 << 16, MaxReserved: 200,
		MaxSettings: 32, MaxInvalidFrames: 100, MaxRejectedStreams: 100, MaxMemory: 1e7, ResetBurst: 100,
	}, heard)
	s.SendSettings(settings)
	return end{s, heard}
}

// exchange moves bytes both ways until neither end has more.
func exchange(a, b end) {
	for moved := true; moved; {
		moved = a.Output(b.Receive)
		a.Sent()
		moved = b.Output(a.Receive) || moved
		b.Sent()
	}
}

func fields(pairs ...string) (list []Field) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, Field{Name: pair[0], Value: pair[1]})
	}
	return list
}

func request(extra ...string) []Field {
	return fields(append([]string{":method", "POST", ":scheme", "http", ":authority", "a", ":path", "/"}, extra...)...)
}

func (e end) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(e.heard.log, want) || e.heard.failure != nil {
		t.Errorf("got %q and failure %v, want %q", e.heard.log, e.heard.failure, want)
	}
	e.heard.log = nil
}

func TestAPausedStreamHoldsBackOnlyItself(t *testing.T) {
	for _, padding := range []Padding{PadNone, PadAligned, PadMost} {
		client, server := newEnd(false), newEnd(true)
		client.config.Padding = padding
		body := bytes.Repeat([]byte("0123456789"), 50_001)
		slow, _ := client.Request(request(), false)
		quick, _ := client.Request(request(), false)
		exchange(client, server)
		server.Pause(slow, true)
		released := false
		client.Write(slow, body, func() { released = true })
		client.Write(quick, body, nil)
		exchange(client, server)
		if got := len(server.heard.bodies[slow]); got > defaultWindow || released || !bytes.Equal(server.heard.bodies[quick], body) {
			t.Errorf("padding %d: got %d bytes while paused, and %d on the other stream", padding, got, len(server.heard.bodies[quick]))
		}
		server.Pause(slow, false)
		exchange(client, server)
		if !released || !bytes.Equal(server.heard.bodies[slow], body) {
			t.Errorf("padding %d: got %d bytes after resuming, want %d", padding, len(server.heard.bodies[slow]), len(body))
		}
		client.expect(t, "written 3", "written 1")
	}
}

func TestRequestsWaitForThePeersLimit(t *testing.T) {
	client, server := newEnd(false), newEnd(true, Setting{ID: h2.SettingMaxConcurrentStreams, Val: 1})
	exchange(client, server)
	for range 3 {
		_, _ = client.Request(request(), true)
	}
	client.Reset(3, h2.ErrCodeCancel)
	exchange(client, server)
	server.expect(t, "headers 1 0 4")
	server.Headers(1, Response, fields(":status", "200"), true)
	exchange(client, server)
	server.expect(t, "closed 1 NO_ERROR", "headers 5 0 4")
}

func TestGoAwayRefusesLaterStreams(t *testing.T) {
	client, server := newEnd(false), newEnd(true)
	_, _ = client.Request(request(), true)
	exchange(client, server)
	server.GoAway(h2.ErrCodeNo, 0, nil)
	_, _ = client.Request(request(), true)
	exchange(client, server)
	client.expect(t, "goaway 1 NO_ERROR", "closed 3 REFUSED_STREAM")
	server.expect(t, "headers 1 0 4")
}

func TestMalformedRequestsAreReset(t *testing.T) {
	for name, list := range map[string][]Field{
		"no path":                   request()[:3],
		"a space in the path":       append(request()[:3], fields(":path", "/a b")...),
		"a late pseudo-header":      append(fields("a", "b"), request()...),
		"a repeated pseudo-header":  request(":path", "/"),
		"an upper-case name":        request("Name", "a"),
		"a connection header":       request("transfer-encoding", "chunked"),
		"a signed length":           request("content-length", "+0"),
		"two lengths":               request("content-length", "0", "content-length", "0"),
		"a length without its body": request("content-length", "1"),
		"an unasked protocol":       request(":protocol", "websocket"),
	} {
		t.Run(name, func(t *testing.T) {
			client, server := newEnd(false), newEnd(true)
			_, _ = client.Request(list, true)
			exchange(client, server)
			client.expect(t, "closed 1 PROTOCOL_ERROR")
			server.expect(t)
		})
	}
}

func TestABodyMustMatchItsLength(t *testing.T) {
	for body, want := range map[string]int{"ab": 2, "abc": 1, "abcd": 2} {
		client, server := newEnd(false), newEnd(true)
		id, _ := client.Request(request("content-length", "3"), false)
		client.Write(id, []byte(body), nil)
		client.End(id, false)
		exchange(client, server)
		server.expect(t, []string{"headers 1 0 5", "closed 1 PROTOCOL_ERROR"}[:want]...)
	}
}

func encode(list []Field) []byte {
	var block bytes.Buffer
	encoder := hpack.NewEncoder(&block)
	for _, field := range list {
		field.Sensitive = true
		_ = encoder.WriteField(field)
	}
	return block.Bytes()
}

func writeRequest(f *h2.Framer, id uint32, list []Field, complete bool) error {
	return f.WriteHeaders(h2.HeadersFrameParam{StreamID: id, BlockFragment: encode(list), EndHeaders: complete})
}

func TestFloodsEndTheConnection(t *testing.T) {
	for _, tt := range []struct {
		name string
		send func(f *h2.Framer, id uint32) error
		want *Failure
	}{
		{"pings", func(f *h2.Framer, _ uint32) error { return f.WritePing(false, [8]byte{}) }, FailFlood},
		{"settings", func(f *h2.Framer, _ uint32) error { return f.WriteSettings() }, FailFlood},
		{"long settings", func(f *h2.Framer, _ uint32) error { return f.WriteSettings(make([]Setting, 33)...) }, FailSettings},
		{"resets", func(f *h2.Framer, id uint32) error {
			_ = writeRequest(f, id, request(), true)
			return f.WriteRSTStream(id, h2.ErrCodeCancel)
		}, FailFlood},
		{"invalid requests", func(f *h2.Framer, id uint32) error { return writeRequest(f, id, request()[1:], true) }, FailInvalidFrames},
		{"empty data", func(f *h2.Framer, id uint32) error {
			_ = writeRequest(f, id, request(), true)
			return f.WriteData(id, false, nil)
		}, FailInvalidFrames},
		{"continuations", func(f *h2.Framer, id uint32) error {
			if id == 1 {
				return writeRequest(f, 1, request(), false)
			}
			return f.WriteContinuation(1, false, nil)
		}, FailContinuations},
		{"data past the window", func(f *h2.Framer, id uint32) error {
			_ = writeRequest(f, id, request(), true)
			return f.WriteData(id, false, make([]byte, 100))
		}, FailFlowControl},
		{"an oversized frame", func(f *h2.Framer, _ uint32) error { return f.WriteRawFrame(0xff, 0, 0, make([]byte, 16385)) }, FailFrameSize},
	} {
		input := bytes.NewBufferString(h2.ClientPreface)
		framer := h2.NewFramer(input, nil)
		_ = framer.WriteSettings()
		for i := range uint32(1100) {
			if err := tt.send(framer, 2*i+1); err != nil {
				t.Fatal(err)
			}
		}
		server := newEnd(true)
		if server.Receive(input.Bytes()); server.heard.failure != tt.want {
			t.Errorf("%s: got failure %v, want %v", tt.name, server.heard.failure, tt.want)
		}
	}
}

// Any input gives the same events and output however it is split.
func FuzzReceive(f *testing.F) {
	client, server := newEnd(false), newEnd(true)
	id, _ := client.Request(request("a", strings.Repeat("b", 30)), false)
	client.Write(id, []byte("body"), nil)
	client.Ping([8]byte{1})
	client.Output(func(data []byte) {
		f.Add(bytes.Clone(data[len(h2.ClientPreface):]), true, uint8(0))
		server.Receive(data)
	})
	pushed, _ := server.Promise(id, request())
	server.Headers(pushed, Response, fields(":status", "200"), true)
	server.AltSvc(id, nil, []byte("clear"))
	server.Origins([]string{"https://a"})
	server.GoAway(0, 0, []byte("bye"))
	server.Output(func(data []byte) { f.Add(bytes.Clone(data), false, uint8(6)) })

	f.Fuzz(func(t *testing.T, input []byte, isServer bool, step uint8) {
		if isServer {
			input = append([]byte(h2.ClientPreface), input...)
		}
		outcome := func(size int) (text string) {
			e := newEnd(isServer)
			if !isServer {
				_, _ = e.Request(request(), true)
			}
			for piece := range slices.Chunk(input, size) {
				e.Receive(piece)
			}
			e.Output(func(data []byte) { text = fmt.Sprint(string(data), e.heard.log, e.heard.bodies, e.heard.failure) })
			return text
		}
		if whole, split := outcome(len(input)+1), outcome(int(step)+1); whole != split {
			t.Errorf("whole: %s\nsplit: %s", whole, split)
		}
	})
}
