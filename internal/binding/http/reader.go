// Package http joins the HTTP/1 parser to JavaScript and to streams. All that one read holds crosses
// in one call, as the items that lib/internal/http/reader.js takes apart.
package http

import (
	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/http1"
	"github.com/nodus-runtime/nodus/internal/op"
)

const maxHeadSize = 1 << 30

type reader struct {
	op.Resource
	parser http1.Parser
	batch  *batch

	// A halted reader passes bytes on unparsed, as only JavaScript knows what they are.
	halted, haltsAtHead bool

	stream      *net.Stream
	deliver     op.Callback
	maxTextSize int

	// While a body is gathered: its memory, and the part of that still to fill.
	whole op.Pinned
	room  []byte
}

//op:sync
func newReader(env *op.Env) *reader { return &reader{batch: batches.Of(env)} }

//op:sync
func methods() []string { return http1.Methods[:] }

//op:sync
func (r *reader) reset(responses bool, headSize, fieldCount float64, leniency, expect uint8, haltsAtHead bool) {
	r.parser.Reset(http1.Options{
		Responses:   responses,
		MaxHeadSize: int(max(min(headSize, maxHeadSize), 0)),
		MaxFields:   int(max(min(fieldCount, maxHeadSize), 0)),
		Leniency:    min(http1.Leniency(leniency), http1.Insecure),
		Expect:      http1.Expectation(expect),
	})
	r.stopGathering()
	r.halted, r.haltsAtHead = false, haltsAtHead
}

//op:sync
func (r *reader) expect(expect uint8) { r.parser.Expect = http1.Expectation(expect) }

//op:sync
func (r *reader) execute(data []byte) *batch {
	r.halted = false
	return r.parse(data)
}

//op:sync
func (r *reader) finish() *batch {
	r.batch.clear()
	if event := r.parser.Finish(); event != http1.NeedMore {
		r.batch.record(&r.parser, event, nil, 0)
	}
	return r.batch
}

// attach makes the reader take a stream's data. Each read is then a call to deliver, with the first
// item's cells and an array of any others.
//
//op:sync
func (r *reader) attach(stream *net.Stream, maxTextSize int, deliver op.Callback) {
	r.detach()
	r.stream, r.maxTextSize, r.deliver = stream, maxTextSize, deliver
	stream.SetConsumer(r)
	if socket := stream.Socket(); socket != nil {
		socket.BatchReads()
	}
}

//op:sync
func (r *reader) detach() {
	r.stopGathering()
	if r.stream != nil {
		r.stream.SetConsumer(nil)
		r.deliver.ReleaseLater()
		r.stream = nil
	}
}

// Dispose lets the stream go.
func (r *reader) Dispose() { r.detach() }

// Consume implements net.Consumer.
func (r *reader) Consume(data []byte) {
	if r.room != nil {
		var complete bool
		if data, complete = r.fill(data); !complete {
			return
		}
	}
	items := r.parse(data).items
	if len(items[0].body) <= r.maxTextSize {
		items[0].preferText()
	}
	if len(items) == 1 {
		items[0].encode(r.deliver.Begin(cellsPerItem))
	} else {
		args := r.deliver.Begin(cellsPerItem + 1)
		items[0].encode(args)
		encodeItems(args, items[1:])
	}
	r.batch.clear()
}

// End implements net.Consumer.
func (r *reader) End(error) bool { return true }

// parse returns at least one item.
func (r *reader) parse(data []byte) *batch {
	b, p := r.batch, &r.parser
	b.clear()
	at := 0
	for !r.halted {
		event, used := p.Next(data[at:])
		at += used
		if event == http1.NeedMore {
			b.noteProgress(p.InMessage())
			return b
		}
		b.record(p, event, data, at)
		if event == http1.Failed {
			return b
		}
		r.halted = event == http1.End && p.Upgrade || event == http1.Head && r.haltsAtHead
	}
	b.items = append(b.items, item{word: unparsed, body: data[at:]})
	return b
}
