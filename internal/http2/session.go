// Package http2 is one end of an HTTP/2 connection, as a state machine that does no I/O and knows
// nothing of JavaScript. Bytes go in through Receive and come out through Output.
//
// A Session belongs to one goroutine. Its Events must not call back into it.
package http2

import (
	"bytes"
	"math"

	h2 "golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

type (
	// Field is one header.
	Field = hpack.HeaderField
	// Code is the reason that a stream or a connection ends.
	Code = h2.ErrCode
	// FrameType is a frame's type on the wire.
	FrameType = h2.FrameType
)

// Padding says how HEADERS and DATA frames are padded.
type Padding int

// The ways to pad.
const (
	PadNone    Padding = iota
	PadAligned         // to a multiple of 8 bytes
	PadMost
)

// Config holds a session's role and limits.
type Config struct {
	Server  bool
	Padding Padding
	// LaxWhitespace keeps the fields whose value starts or ends with white space.
	LaxWhitespace bool
	// CustomSettings are the peer's non-standard settings that are worth keeping.
	CustomSettings []uint16
	// PeerMaxStreams stands in for the peer's limit until its settings arrive.
	PeerMaxStreams uint32

	MaxEncoderTable    uint32
	MaxFields          int // in one received block
	MaxSentBlock       int // in bytes, before compression
	MaxReserved        int // streams that the peer has promised
	MaxSettings        int // in one frame
	MaxInvalidFrames   int
	MaxRejectedStreams int // in a row
	MaxMemory          int // past it, the peer's new streams are rejected
	// A server allows this many resets at once, and this many more each second.
	ResetBurst, ResetRate float64
}

// BlockKind says what a block of fields is for.
type BlockKind int

// The kinds of block.
const (
	Request BlockKind = iota
	Response
	Informational
	Trailers
	Promise
)

// Block is a valid block of fields from the peer.
type Block struct {
	Kind   BlockKind
	Stream uint32 // for a Promise, the promised one
	Flags  uint8
	Fields []Field
}

// Events hears what a session learns. Slices and blocks are valid only during the call.
type Events interface {
	Headers(block *Block)
	Data(stream uint32, data []byte, end bool)
	// Written says that a stream's write has left. Closed says so too, and replaces it.
	Written(stream uint32)
	WantsTrailers(stream uint32)
	Closed(stream uint32, code Code)
	// Unsent reports a block that was over MaxSentBlock.
	Unsent(stream uint32, frame FrameType)
	Settings(acknowledgement bool)
	Ping(payload []byte, acknowledgement bool)
	GoAway(code Code, lastStream uint32, debug []byte)
	AltSvc(stream uint32, origin, value []byte)
	Origins(origins []string)
	// Failed is the last event. The output then ends with a GOAWAY frame.
	Failed(failure *Failure)
}

// Failure is a fault of the peer's that ends the connection.
type Failure struct {
	Code Code
	// Errno is the number by which nghttp2, and so Node's programs, know the fault.
	Errno int
}

// The failures.
var (
	FailProtocol      = &Failure{h2.ErrCodeProtocol, -505}
	FailFrameSize     = &Failure{h2.ErrCodeFrameSize, -505}
	FailCompression   = &Failure{h2.ErrCodeCompression, -523}
	FailFlowControl   = &Failure{h2.ErrCodeFlowControl, -524}
	FailStreamClosed  = &Failure{h2.ErrCodeStreamClosed, -510}
	FailSettings      = &Failure{h2.ErrCodeEnhanceYourCalm, -537}
	FailInvalidFrames = &Failure{h2.ErrCodeInternal, -902}
	FailPreface       = &Failure{h2.ErrCodeProtocol, -903}
	FailFlood         = &Failure{h2.ErrCodeEnhanceYourCalm, -904}
	FailContinuations = &Failure{h2.ErrCodeEnhanceYourCalm, -905}
)

const (
	frameHeaderSize = 9
	maxStreamID     = math.MaxInt32
	maxWindow       = math.MaxInt32
	defaultWindow   = 65535

	frameAltSvc FrameType = 0xa
	frameOrigin FrameType = 0xc
)

// Session is one end of a connection. Make one with New, and call SendSettings first.
type Session struct {
	config Config
	events Events
	framer *h2.Framer
	failed bool

	// Local holds our settings that the peer has acknowledged, and Remote the peer's.
	Local, Remote Settings
	announced     Settings // Local, once all that is in flight is acknowledged
	inFlight      [][]Setting

	input
	output
	guard

	streams       map[uint32]*stream
	nextID        uint32
	lastPeerID    uint32 // the highest that the peer has used
	lastAccepted  uint32
	ownOpen       uint32 // open streams, by who began them
	peerOpen      uint32
	peerReserved  int
	sendWindow    int
	receiveWindow window

	peerLeaving bool
	acceptsUpTo uint32 // lowered by our GOAWAY

	FramesReceived, FramesSent, BytesReceived, BytesSent int
}

// New returns a session that has sent and received nothing.
func New(config Config, events Events) *Session {
	s := &Session{
		config: config, events: events,
		Local: defaultSettings(), Remote: defaultSettings(), announced: defaultSettings(),
		streams: map[uint32]*stream{}, nextID: 1, acceptsUpTo: maxStreamID,
		sendWindow: defaultWindow, receiveWindow: window{defaultWindow, defaultWindow},
	}
	s.Remote.MaxStreams = config.PeerMaxStreams
	s.resetTokens = config.ResetBurst
	s.framer = h2.NewFramer((*frameSink)(s), &s.source)
	// The framer's own check of frame order rejects a promise that is continued.
	s.framer.AllowIllegalReads = true
	s.framer.SetReuseFrames()
	s.decoder = hpack.NewDecoder(s.Local.HeaderTableSize, s.addField)
	s.decoder.SetMaxStringLength(maxFieldSize)
	s.encoder = hpack.NewEncoder(&s.encoded)
	s.encoder.SetMaxDynamicTableSizeLimit(config.MaxEncoderTable)
	if config.Server {
		s.nextID, s.preface = 2, h2.ClientPreface
	} else {
		s.append([]byte(h2.ClientPreface))
	}
	return s
}

func (s *Session) isOwn(id uint32) bool { return id%2 == 0 == s.config.Server }

// isIdle reports whether a stream has never been used.
func (s *Session) isIdle(id uint32) bool {
	if s.isOwn(id) {
		return id >= s.nextID
	}
	return id > s.lastPeerID
}

func (s *Session) fail(failure *Failure) {
	if !s.failed {
		s.GoAway(failure.Code, 0, nil)
		s.failed = true
		s.events.Failed(failure)
	}
}

// Ping sends a PING frame.
func (s *Session) Ping(payload [8]byte) { _ = s.framer.WritePing(false, payload) }

// GoAway tells the peer that its streams after lastStream are ignored. Zero means the latest accepted.
func (s *Session) GoAway(code Code, lastStream uint32, debug []byte) {
	if lastStream == 0 {
		lastStream = s.lastAccepted
	} else if s.isOwn(lastStream) {
		return
	}
	s.acceptsUpTo = min(s.acceptsUpTo, lastStream)
	_ = s.framer.WriteGoAway(s.acceptsUpTo, code, debug[:min(len(debug), s.Remote.maxPayload()-8)])
	s.refuseAfter(s.acceptsUpTo, false)
}

// AltSvc advertises another way to reach an origin, or a stream's origin.
func (s *Session) AltSvc(stream uint32, origin, value []byte) {
	_ = s.framer.WriteRawFrame(frameAltSvc, 0, stream, append(appendSized(nil, origin), value...))
}

// Origins lists the origins that this server answers for.
func (s *Session) Origins(origins []string) {
	var payload []byte
	for _, origin := range origins {
		payload = appendSized(payload, []byte(origin))
	}
	_ = s.framer.WriteRawFrame(frameOrigin, 0, 0, payload)
}

func appendSized(out, text []byte) []byte {
	return append(append(out, byte(len(text)>>8), byte(len(text))), text...)
}

func cutSized(data []byte) (text, rest []byte, ok bool) {
	if len(data) < 2 {
		return nil, nil, false
	}
	end := 2 + int(data[0])<<8 + int(data[1])
	if end > len(data) {
		return nil, nil, false
	}
	return data[2:end], data[end:], true
}

// SetNextStreamID skips ahead to an ID. It reports whether that one could be used.
func (s *Session) SetNextStreamID(id uint32) bool {
	usable := s.isOwn(id) && id >= s.nextID && id <= maxStreamID
	if usable {
		s.nextID = id
	}
	return usable
}

// Close sends what may still be sent, then a last GOAWAY, and frees every stream without an event.
func (s *Session) Close(code Code) {
	if !s.failed {
		s.frameData()
		s.GoAway(code, 0, nil)
		s.failed = true
	}
	for _, st := range s.streams {
		s.dropData(st)
	}
	clear(s.streams)
}

// State describes a session's windows and queues.
type State struct {
	WindowSize, WindowUsed, WindowLeft, SendWindow int
	NextStream, LastAccepted                       uint32
	Queued                                         int // frames and streams that wait for Output
}

// State returns the present state.
func (s *Session) State() State {
	w := s.receiveWindow
	return State{w.size, max(w.size-w.left, 0), w.left, s.sendWindow, s.nextID, s.lastAccepted, s.framesWaiting + len(s.ready)}
}

// input is the state of reading.
type input struct {
	preface     string // what is still expected of it
	partial     []byte // the start of a frame
	source      bytes.Reader
	gotSettings bool

	decoder *hpack.Decoder
	block   incomingBlock
}
