package http2

import (
	"bytes"
	"sync"

	h2 "golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

const (
	// Output frames no more data than this at a time, so that other frames do not wait long behind it.
	outputBudget  = 256 << 10
	largestPooled = 2 * outputBudget
)

// An idle session holds no buffer. The two kinds are pooled apart because their sizes differ so.
var (
	outputBuffers = sync.Pool{New: func() any { return new([]byte) }}
	writeBuffers  = sync.Pool{New: func() any { return new([]byte) }}
)

func recycle(pool *sync.Pool, buffer *[]byte) {
	if buffer != nil && cap(*buffer) <= largestPooled {
		*buffer = (*buffer)[:0]
		pool.Put(buffer)
	}
}

// write is the data of a stream that has not been framed.
type write struct {
	active  bool
	data    []byte
	copied  *[]byte
	release func()
}

type noticeKind int

const (
	writtenNotice noticeKind = iota
	trailersNotice
	closedNotice
)

// A notice is an event that waits for the frames before it to leave.
type notice struct {
	kind   noticeKind
	stream *stream
	code   Code
}

// output is the state of writing.
type output struct {
	frames        *[]byte
	framesWaiting int
	dataWaiting   int
	encoder       *hpack.Encoder
	encoded       bytes.Buffer

	ready     []*stream // have data, and room for it in their own window
	finishing []*stream // have no data left, so need no window
	held      []*stream // have not begun
	consumed  []*stream // may be due a window update

	notices, noticesInFlight []notice
}

func pop(queue *[]*stream) *stream {
	st := (*queue)[0]
	(*queue)[0], *queue = nil, (*queue)[1:]
	return st
}

func (o *output) pending() []byte {
	if o.frames == nil {
		return nil
	}
	return *o.frames
}

func (o *output) append(data []byte) {
	if o.frames == nil {
		o.frames = outputBuffers.Get().(*[]byte)
	}
	*o.frames = append(*o.frames, data...)
}

// frameSink takes whole frames from the framer, whose writes therefore fail only for invalid arguments.
type frameSink Session

func (f *frameSink) Write(frame []byte) (int, error) {
	if !f.failed {
		f.framesWaiting++
		f.append(frame)
	}
	return len(frame), nil
}

// writeFrame copies a payload once, where the framer would twice. It pads it up to room, and returns its final size.
func (s *Session) writeFrame(frame FrameType, flags h2.Flags, id uint32, payload []byte, room int) int {
	const mostPadding = 256
	padding := 0
	switch s.config.Padding {
	case PadAligned:
		padding = -(frameHeaderSize + len(payload)) & 7
	case PadMost:
		padding = mostPadding
	}
	if padding = max(min(padding, room-len(payload)), 0); padding > 0 {
		flags |= h2.FlagDataPadded
	}
	size := len(payload) + padding
	header := [...]byte{
		byte(size >> 16), byte(size >> 8), byte(size), byte(frame), byte(flags),
		byte(id >> 24), byte(id >> 16), byte(id >> 8), byte(id), byte(padding - 1),
	}
	if !s.failed {
		s.framesWaiting++
		s.append(header[:frameHeaderSize+min(padding, 1)])
		*s.frames = append(append(*s.frames, payload...), make([]byte, max(padding-1, 0))...)
	}
	return size
}

// Write queues data, and reports whether the stream can take it. The next write must wait for Written.
// The data is copied, unless release is given: then it is lent until that runs.
func (s *Session) Write(id uint32, data []byte, release func()) bool {
	st := s.streams[id]
	if st == nil || st.localEnded || st.ending || st.write.active {
		return false
	}
	st.write = write{active: true, data: data, release: release}
	if release == nil {
		copied := writeBuffers.Get().(*[]byte)
		*copied = append(*copied, data...)
		st.write.data, st.write.copied = *copied, copied
	}
	s.dataWaiting += len(data)
	s.schedule(st)
	return true
}

// End finishes a stream's data after what is queued: with the end of the stream, or with WantsTrailers.
// Until that happens, another call can change which.
func (s *Session) End(id uint32, wantsTrailers bool) {
	if st := s.streams[id]; st != nil {
		st.ending, st.wantsTrailers = true, wantsTrailers
		s.schedule(st)
	}
}

func (s *Session) dropData(st *stream) {
	s.dataWaiting -= len(st.write.data)
	recycle(&writeBuffers, st.write.copied)
	if st.write.release != nil {
		st.write.release()
	}
	st.write = write{}
}

func (s *Session) schedule(st *stream) {
	switch {
	case st.ready || !st.sentHead || st.closed:
	case len(st.write.data) > 0 && st.sendWindow > 0:
		st.ready, s.ready = true, append(s.ready, st)
	case len(st.write.data) == 0 && (st.write.active || st.ending):
		s.finishing = append(s.finishing, st)
	}
}

// frameOnce writes at most one DATA frame, and reports whether the stream has more that it could send.
func (s *Session) frameOnce(st *stream) bool {
	if st.closed || st.localEnded || !st.sentHead {
		return false
	}
	room := max(min(s.sendWindow, st.sendWindow, s.Remote.maxPayload()), 0)
	piece := st.write.data[:min(len(st.write.data), room)]
	drained := len(piece) == len(st.write.data)
	var flags h2.Flags
	if drained && st.ending && !st.wantsTrailers {
		flags = h2.FlagDataEndStream
	}
	if len(piece) > 0 || flags != 0 {
		size := s.writeFrame(h2.FrameData, flags, st.id, piece, room)
		s.sendWindow, st.sendWindow = s.sendWindow-size, st.sendWindow-size
		s.dataWaiting, st.bytesSent = s.dataWaiting-len(piece), st.bytesSent+len(piece)
		st.write.data = st.write.data[len(piece):]
	}
	if drained {
		s.finishWrite(st)
	}
	return !drained && len(piece) > 0
}

func (s *Session) finishWrite(st *stream) {
	if st.write.active {
		s.dropData(st)
		s.notices = append(s.notices, notice{kind: writtenNotice, stream: st})
	}
	if st.ending && st.wantsTrailers {
		s.notices = append(s.notices, notice{kind: trailersNotice, stream: st})
	} else if st.ending {
		s.endLocal(st)
	}
	st.ending = false
}

func (s *Session) frameStream(st *stream) {
	for more := true; more; {
		more = s.frameOnce(st)
	}
}

// frameData gives each stream one frame in turn.
func (s *Session) frameData() {
	for _, st := range s.finishing {
		s.frameOnce(st)
	}
	s.finishing = emptied(s.finishing)
	for start := len(s.pending()); len(s.ready) > 0 && s.sendWindow > 0 && len(s.pending())-start < outputBudget; {
		st := pop(&s.ready)
		st.ready = false
		if s.frameOnce(st) {
			s.schedule(st)
		}
	}
}

func emptied[T any](items []T) []T {
	clear(items)
	return items[:0]
}

func (s *Session) updateWindows() {
	if s.receiveWindow.due() {
		s.refill(0, &s.receiveWindow)
	}
	for _, st := range s.consumed {
		if st.updateQueued = false; !st.closed && !st.remoteEnded && !st.paused && st.receiveWindow.due() {
			s.refill(st.id, &st.receiveWindow)
		}
	}
	s.consumed = emptied(s.consumed)
}

// Output passes the next bytes for the peer to send, which may use them only until it returns, and
// reports whether there were any. Call Sent once they have left, or at once if there were none.
func (s *Session) Output(send func([]byte)) bool {
	if !s.failed {
		s.updateWindows()
		s.openWaiting()
		s.frameData()
	}
	s.noticesInFlight = append(s.noticesInFlight, s.notices...)
	s.notices = emptied(s.notices)
	frames := s.frames
	if frames == nil {
		return false
	}
	s.FramesSent, s.BytesSent = s.FramesSent+s.framesWaiting, s.BytesSent+len(*frames)
	s.frames, s.framesWaiting, s.repliesWaiting = nil, 0, 0
	send(*frames)
	recycle(&outputBuffers, frames)
	return true
}

// Sent raises the events that waited for the last output to leave.
func (s *Session) Sent() {
	for _, n := range s.noticesInFlight {
		switch {
		case s.failed:
		case n.kind == closedNotice:
			s.events.Closed(n.stream.id, n.code)
		case n.stream.closed:
		case n.kind == writtenNotice:
			s.events.Written(n.stream.id)
		default:
			s.events.WantsTrailers(n.stream.id)
		}
	}
	s.noticesInFlight = emptied(s.noticesInFlight)
}
