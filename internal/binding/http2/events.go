package http2

import (
	"unsafe"

	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/http2"
	"github.com/nodus-runtime/nodus/internal/op"
)

// The events that follow the kinds of block. lib/internal/http2/events.js has the same list.
const (
	eventData = int(http2.Promise) + 1 + iota
	eventWritten
	eventWantsTrailers
	eventClosed
	eventUnsent
	eventSettings
	eventPing
	eventGoAway
	eventAltSvc
	eventOrigins
	eventFailed
	eventWriteFailed
)

// reporter queues a session's events, each as (event, stream, ...details).
type reporter struct {
	report        op.Callback
	local, remote *http2.Settings
}

func (r *reporter) emit(event int, stream uint32, details int) *op.Writer {
	w := r.report.Begin(2 + details)
	w.Int(event)
	w.Int(int(stream))
	return w
}

func writeLatin1(w *op.Writer, text string) {
	op.Latin1(unsafe.Slice(unsafe.StringData(text), len(text))).Encode(w)
}

func (r *reporter) Headers(block *http2.Block) {
	w := r.emit(int(block.Kind), block.Stream, 3)
	var sensitive []string
	w.Array(2 * len(block.Fields))
	for _, field := range block.Fields {
		writeLatin1(w, field.Name)
		writeLatin1(w, field.Value)
		if field.Sensitive {
			sensitive = append(sensitive, field.Name)
		}
	}
	w.Int(int(block.Flags))
	if sensitive == nil {
		w.Undefined()
	} else {
		w.Any(sensitive)
	}
}

func (r *reporter) Data(stream uint32, data []byte, end bool) {
	w := r.emit(eventData, stream, 2)
	if len(data) == 0 {
		w.Undefined()
	} else {
		net.WriteBuffer(w, data)
	}
	w.Bool(end)
}

func (r *reporter) Written(stream uint32) { r.emit(eventWritten, stream, 0) }

func (r *reporter) WantsTrailers(stream uint32) { r.emit(eventWantsTrailers, stream, 0) }

func (r *reporter) Closed(stream uint32, code http2.Code) {
	r.emit(eventClosed, stream, 1).Int(int(code))
}

func (r *reporter) Unsent(stream uint32, frame http2.FrameType) {
	r.emit(eventUnsent, stream, 1).Int(int(frame))
}

func (r *reporter) Settings(acknowledgement bool) {
	settings := r.remote
	if acknowledgement {
		settings = r.local
	}
	pairs := []uint32{
		1, settings.HeaderTableSize, 2, settings.EnablePush, 3, settings.MaxStreams, 4, settings.InitialWindow,
		5, settings.MaxFrameSize, 6, settings.MaxHeaderList, 8, settings.EnableConnect,
	}
	for _, custom := range settings.Custom {
		pairs = append(pairs, uint32(custom.ID), custom.Val)
	}
	w := r.emit(eventSettings, 0, 2)
	op.WriteTypedArray(w, pairs)
	w.Bool(acknowledgement)
}

func (r *reporter) Ping(payload []byte, acknowledgement bool) {
	w := r.emit(eventPing, 0, 2)
	w.Bytes(payload)
	w.Bool(acknowledgement)
}

func (r *reporter) GoAway(code http2.Code, lastStream uint32, debug []byte) {
	w := r.emit(eventGoAway, lastStream, 2)
	w.Int(int(code))
	w.Bytes(debug)
}

func (r *reporter) AltSvc(stream uint32, origin, value []byte) {
	w := r.emit(eventAltSvc, stream, 2)
	op.Latin1(origin).Encode(w)
	op.Latin1(value).Encode(w)
}

func (r *reporter) Origins(origins []string) { r.emit(eventOrigins, 0, 1).Any(origins) }

func (r *reporter) Failed(failure *http2.Failure) { r.emit(eventFailed, 0, 1).Int(failure.Errno) }
