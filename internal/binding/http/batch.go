package http

import (
	"encoding/binary"

	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/http1"
	"github.com/nodus-runtime/nodus/internal/op"
)

// The bits of an item's word. lib/internal/http/reader.js has the same list.
const (
	hasHead = 1 << iota
	hasEnd
	unparsed
	failure
	midMessage
	keepAlive
	upgrade
	hasHost
	hasExpect
	declaresBody

	minorShift = iota
	majorShift = minorShift + 4
	codeShift  = majorShift + 4 // the method or status
)

const cellsPerItem = 4

// An item is any of a head, a piece of body and an end, so most messages are one item.
type item struct {
	word                 int
	target, fields, body []byte // without a head, fields are the trailers
	err                  *http1.Error
	offset               int
	asText               bool
}

func (it *item) encode(w *op.Writer) {
	w.Int(it.word)
	if it.err != nil {
		w.Any([]string{it.err.Code, it.err.Reason})
		w.Int(it.offset)
	} else {
		op.Latin1(it.target).Encode(w)
		op.Latin1(it.fields).Encode(w)
	}
	switch {
	case len(it.body) == 0:
		w.Undefined()
	case it.asText:
		op.Latin1(it.body).Encode(w)
	default:
		net.WriteBuffer(w, it.body)
	}
}

// preferText has a whole message's body cross as a string if it is ASCII, which saves making a Buffer.
func (it *item) preferText() {
	if it.word&hasHead == 0 || it.word&hasEnd == 0 {
		return
	}
	var bits uint64
	rest := it.body
	for ; len(rest) >= 8; rest = rest[8:] {
		bits |= binary.LittleEndian.Uint64(rest)
	}
	for _, c := range rest {
		bits |= uint64(c)
	}
	it.asText = bits&0x8080808080808080 == 0
}

func encodeItems(w *op.Writer, items []item) {
	w.Array(cellsPerItem * len(items))
	for i := range items {
		items[i].encode(w)
	}
}

// A batch is what one input held. It is encoded before the next input, so a runtime needs only one.
type batch struct {
	items []item
	text  []byte
}

var batches = op.NewLocal(func(*op.Env) *batch { return &batch{} })

// Encode implements op.Encoder.
func (b *batch) Encode(w *op.Writer) {
	encodeItems(w, b.items)
	b.clear()
}

func (b *batch) clear() {
	clear(b.items)
	b.items, b.text = b.items[:0], b.text[:0]
}

// keep copies what the parser may overwrite before the batch is encoded.
func (b *batch) keep(text []byte) []byte {
	b.text = append(b.text, text...)
	return b.text[len(b.text)-len(text):]
}

// open returns the last item if it can take more, and otherwise a new one.
func (b *batch) open(fits func(*item) bool) *item {
	if last := len(b.items) - 1; last < 0 || !fits(&b.items[last]) {
		b.items = append(b.items, item{})
	}
	return &b.items[len(b.items)-1]
}

func (b *batch) record(p *http1.Parser, event http1.Event, input []byte, offset int) {
	switch event {
	case http1.Head:
		b.items = append(b.items, item{word: describe(&p.Message), target: b.keep(p.Target), fields: b.keep(p.Data)})
	case http1.Body:
		b.open(func(last *item) bool { return last.body == nil }).body = p.Data
	case http1.End:
		it := b.open(func(last *item) bool { return len(p.Data) == 0 || last.word&hasHead == 0 })
		it.word |= hasEnd
		if len(p.Data) > 0 {
			it.fields = b.keep(p.Data)
		}
	case http1.Failed:
		b.items = append(b.items, item{word: failure, err: p.Err, offset: offset, body: input})
	}
}

func (b *batch) noteProgress(inMessage bool) {
	b.open(func(*item) bool { return true }).word |= when(inMessage, midMessage)
}

func when(holds bool, bit int) int {
	if holds {
		return bit
	}
	return 0
}

func describe(m *http1.Message) int {
	return hasHead | (m.Status+int(m.Method))<<codeShift | int(m.Major)<<majorShift | int(m.Minor)<<minorShift |
		when(m.KeepAlive, keepAlive) | when(m.Upgrade, upgrade) |
		when(m.Has&http1.Host != 0, hasHost) | when(m.Has&http1.Expect != 0, hasExpect) |
		when(m.Has&(http1.ContentLength|http1.TransferEncoding) != 0, declaresBody)
}
