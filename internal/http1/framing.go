package http1

import (
	"bytes"
	"math"
)

// noteField records what a field says of the message's length and of the connection.
func (p *Parser) noteField(name, value []byte) *Error {
	switch {
	case is(name, "content-length"):
		return p.noteLength(trimBlanks(value))
	case is(name, "transfer-encoding"):
		return p.noteCodings(value)
	case p.inTrailers:
	case is(name, "host"):
		p.Has |= Host
	case is(name, "connection"), is(name, "proxy-connection"):
		p.noteConnection(value)
	case is(name, "expect"):
		p.Has |= Expect
	case is(name, "upgrade") && len(value) > 0:
		p.Has |= upgradeField
	}
	return nil
}

func (p *Parser) noteLength(digits []byte) *Error {
	switch {
	case p.Has&TransferEncoding != 0 && !p.insecure():
		return errLengthAfterCoding
	case p.Has&ContentLength != 0:
		return errSecondLength
	case len(digits) == 0:
		return errEmptyLength
	}
	p.Has |= ContentLength
	for _, c := range digits {
		if !isDigit(c) {
			return errLength
		}
		digit := uint64(c - '0')
		if p.remaining > (math.MaxUint64-digit)/10 {
			return errHugeLength
		}
		p.remaining = p.remaining*10 + digit
	}
	return nil
}

func cutItem(list []byte) (item, rest []byte, more bool) {
	item, rest, more = bytes.Cut(list, []byte{','})
	return trimBlanks(item), rest, more
}

func (p *Parser) noteCodings(list []byte) *Error {
	switch {
	case p.Has&ContentLength != 0 && !p.insecure():
		return errCodingAfterLength
	case len(list) == 0:
		return errEmptyCoding
	}
	p.Has |= TransferEncoding
	for more := true; more; {
		if p.Has&chunked != 0 && !p.Responses && !p.insecure() {
			return errAfterChunked
		}
		var coding []byte
		coding, list, more = cutItem(list)
		p.Has &^= chunked
		if is(coding, "chunked") {
			p.Has |= chunked
		}
	}
	return nil
}

func (p *Parser) noteConnection(list []byte) {
	for more := true; more; {
		var option []byte
		option, list, more = cutItem(list)
		switch {
		case is(option, "keep-alive"):
			p.Has |= connectionKeepAlive
		case is(option, "close"):
			p.Has |= connectionClose
		case is(option, "upgrade"):
			p.Has |= connectionUpgrade
		}
	}
}

func (p *Parser) isTunnel() bool { return p.Method == connect || p.Expect == Tunnel }

func (p *Parser) asksToUpgrade() bool {
	const both = upgradeField | connectionUpgrade
	return p.isTunnel() || p.Has&both == both && (!p.Responses || p.Status == 101)
}

func (p *Parser) persists() bool {
	switch {
	case p.Has&connectionClose != 0 || p.bodyState() == inEndlessBody:
		return false
	case p.Major > 0 && p.Minor > 0:
		return true
	}
	return p.Has&connectionKeepAlive != 0
}

// bodyState returns the state that follows the head.
func (p *Parser) bodyState() state {
	switch {
	case p.isTunnel(), p.Expect == NoBody, p.interim(), p.Status == 204, p.Status == 304:
		return atEnd
	case p.Has&chunked != 0:
		return atChunkSize
	case p.Has&TransferEncoding != 0 && !p.Responses && !p.insecure():
		return failed
	case p.Has&TransferEncoding != 0, p.Responses && p.Has&ContentLength == 0:
		return inEndlessBody
	case p.remaining > 0:
		return inSizedBody
	}
	return atEnd
}
