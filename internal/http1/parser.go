// Package http1 parses HTTP/1 messages as their bytes arrive. It does no I/O and knows no JavaScript.
//
// A Parser allocates only to keep a head that spans two inputs, and what it reports does not depend on
// how the input is split. It refuses any message whose length two readers could disagree on.
package http1

// Options says what a Parser reads.
type Options struct {
	// Responses makes the parser read responses and not requests.
	Responses bool
	// MaxHeadSize limits the target, field names and field values of a head, or of trailers, taken together.
	MaxHeadSize int
	// MaxFields limits their number of fields, unless it is zero.
	MaxFields int
	Leniency  Leniency
	// Expect is what the request implies about its response.
	Expect Expectation
}

// Leniency is how much of the grammar is enforced.
type Leniency uint8

// The levels of leniency.
const (
	Strict Leniency = iota
	// Relaxed allows any byte in a field value but NUL, CR and LF.
	Relaxed
	// Insecure also allows bare line feeds, folded fields and ambiguous framing.
	Insecure
)

// Expectation overrides what a head says of its body.
type Expectation uint8

// The expectations.
const (
	AsFramed Expectation = iota
	NoBody               // the answer to HEAD
	Tunnel               // the answer to CONNECT
)

// Event is what a call to Next found.
type Event uint8

// The events. A message is Head, any number of Body, then End.
const (
	NeedMore Event = iota
	Head           // Message is set, and Data holds the field lines
	Body           // Data holds part of the body, which is always part of the input
	End            // Data holds the trailers' field lines
	Failed         // Err is set, and stays so
)

// Message describes the latest head.
type Message struct {
	Method       Method
	Status       int
	Major, Minor uint8
	// Target is a request's target or a response's reason. It is valid for as long as Data.
	Target    []byte
	KeepAlive bool
	// Upgrade says that the peer means what follows the message to be another protocol.
	Upgrade bool
	Has     Facts
}

// Facts is a set of things that a head's fields say.
type Facts uint16

// The facts.
const (
	Host Facts = 1 << iota
	Expect
	ContentLength
	TransferEncoding
	chunked
	upgradeField
	connectionClose
	connectionKeepAlive
	connectionUpgrade
)

type state uint8

const (
	betweenMessages state = iota
	closed
	failed

	inMethod
	beforeTarget
	inTarget
	inRequestVersion
	inStatusLine
	inReason
	atFirstField
	atField
	inName
	beforeValue
	inValue

	afterHead
	inSizedBody
	inEndlessBody
	atChunkSize
	inChunkSize
	afterChunkSize
	atExtension
	inExtensionName
	inExtensionValue
	inExtensionQuotes
	inExtensionEscape
	atChunkSizeLF
	inChunk
	atChunkCR
	atChunkLF
	atEnd
)

// Parser reads a sequence of messages.
type Parser struct {
	Options
	Message
	// Data belongs to the latest event, and is valid until the next call or until the input changes.
	Data []byte
	Err  *Error

	state      state
	inTrailers bool
	remaining  uint64 // of the body or the chunk
	extensions int    // bytes of this chunk's extensions

	// A head, or trailers, is scanned in place, or in held once it spans inputs. These are offsets in it.
	held                          []byte
	pos, mark, fieldCount         int
	targetStart, targetEnd        int
	fieldsStart, fieldsEnd        int
	nameStart, nameEnd, headBytes int
}

// Reset readies the parser for a new connection.
func (p *Parser) Reset(options Options) { *p = Parser{Options: options, held: p.held[:0]} }

// InMessage reports whether part of a message has been read.
func (p *Parser) InMessage() bool { return p.state > failed }

// BodyLeft returns how much of a body of declared length has yet to be read, and zero anywhere else.
func (p *Parser) BodyLeft() uint64 {
	if p.state != inSizedBody {
		return 0
	}
	return p.remaining
}

// Next reads up to one event and returns how much of data it used. Call it again with the rest, even
// if that is empty, until it returns NeedMore or Failed. On failure the count is where the fault lies.
func (p *Parser) Next(data []byte) (event Event, used int) {
	p.Data = nil
	for event == NeedMore {
		before, n := p.state, 0
		switch rest := data[used:]; {
		case p.state == failed:
			return Failed, used
		case p.state <= closed:
			n = p.begin(rest)
		case p.state < afterHead:
			event, n = p.readHead(rest)
		default:
			event, n = p.readBody(rest)
		}
		used += n
		if n == 0 && p.state == before {
			break
		}
	}
	return event, used
}

// Finish says that the input has ended. It returns End if that completes a message, Failed if it cuts
// one short, and otherwise NeedMore.
func (p *Parser) Finish() Event {
	p.Data = nil
	switch {
	case p.state == inEndlessBody:
		p.state = closed
		return End
	case p.InMessage():
		p.fail(errEarlyEnd)
		return Failed
	}
	return NeedMore
}

// begin skips the blank lines that may come before a message.
func (p *Parser) begin(data []byte) int {
	for i, c := range data {
		switch {
		case c == '\r' || c == '\n':
			continue
		case p.state == closed:
			p.fail(errAfterClose)
		case p.Responses:
			p.Message = Message{}
			p.beginLines(inStatusLine, false)
		default:
			p.Message = Message{}
			p.beginLines(inMethod, false)
		}
		return i
	}
	return len(data)
}

func (p *Parser) end() Event {
	p.state = closed
	if p.KeepAlive || p.Upgrade || p.insecure() || p.interim() {
		p.state = betweenMessages
	}
	return End
}

func (p *Parser) interim() bool { return p.Status/100 == 1 }

func (p *Parser) insecure() bool { return p.Leniency == Insecure }

// fail returns false, which is what a step that cannot go on returns.
func (p *Parser) fail(err *Error) bool {
	p.state, p.Err = failed, err
	return false
}
