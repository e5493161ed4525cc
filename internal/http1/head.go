package http1

import "bytes"

// Blanks and line ends do not count towards MaxHeadSize. With them, a head may be this many times as long.
const paddingFactor = 5

func (p *Parser) beginLines(first state, trailers bool) {
	p.state, p.inTrailers = first, trailers
	p.held = p.held[:0]
	p.pos, p.mark, p.headBytes, p.fieldsStart, p.remaining, p.fieldCount = 0, 0, 0, 0, 0, 0
}

// readHead reads a head or trailers.
func (p *Parser) readHead(data []byte) (Event, int) {
	earlier, room := len(p.held), p.MaxHeadSize*paddingFactor+64
	head := data[:min(len(data), room-earlier)]
	if earlier > 0 {
		p.held = append(p.held, head...)
		head = p.held
	}
	for p.state < afterHead && p.step(head) {
	}
	switch {
	case p.state == failed:
		return Failed, max(p.pos-earlier, 0)
	case p.state == afterHead:
		return p.finishHead(head), p.pos - earlier
	case len(head) == room:
		p.fail(errOverflow)
		return Failed, room - earlier
	case earlier == 0:
		p.held = append(p.held, head...)
	}
	return NeedMore, len(data)
}

// step reads one element of the head. It returns false if it fails or needs more, and can then be repeated
// at a cost that does not grow with what it has read.
func (p *Parser) step(head []byte) bool {
	switch p.state {
	case inMethod:
		return p.readMethod(head)
	case beforeTarget:
		return p.skip(head, &spaceBytes, inTarget)
	case inTarget:
		return p.readTarget(head)
	case inRequestVersion:
		return p.readRequestVersion(head)
	case inStatusLine:
		return p.readStatus(head)
	case inReason:
		return p.readReason(head)
	case atFirstField, atField:
		return p.beginField(head)
	case inName:
		return p.readName(head)
	case beforeValue:
		return p.skip(head, &blankBytes, inValue)
	default:
		return p.readValue(head)
	}
}

func (p *Parser) advance(next state, pos int) bool {
	p.state, p.pos, p.mark = next, pos, pos
	return true
}

func (p *Parser) failAt(pos int, err *Error) bool {
	p.pos = pos
	return p.fail(err)
}

func (p *Parser) skip(head []byte, set *byteSet, next state) bool {
	p.pos = set.span(head, p.pos)
	return p.pos < len(head) && p.advance(next, p.pos)
}

// scan extends the element that began at mark, and reports whether the byte after it has arrived.
func (p *Parser) scan(head []byte, set *byteSet) bool {
	end := set.span(head, p.pos)
	p.headBytes += end - p.pos
	p.pos = end
	if p.headBytes >= p.MaxHeadSize {
		return p.fail(errOverflow)
	}
	return end < len(head)
}

// lineEnd reads the end of a line at head[at], and returns where the next begins.
func (p *Parser) lineEnd(head []byte, at int, noCR, noLF *Error) (next int, ok bool) {
	switch {
	case at == len(head):
		return 0, false
	case head[at] == '\n' && p.insecure():
		return at + 1, true
	case head[at] != '\r':
		return 0, p.failAt(at, noCR)
	case at+1 == len(head):
		return 0, false
	case head[at+1] != '\n':
		return 0, p.failAt(at+1, noLF)
	}
	return at + 2, true
}

func commonPrefix(text []byte, word string) int {
	n := 0
	for n < len(text) && n < len(word) && text[n] == word[n] {
		n++
	}
	return n
}

func (p *Parser) readMethod(head []byte) bool {
	longest := 0
	for i, name := range &Methods {
		n := commonPrefix(head, name)
		longest = max(longest, n)
		if n < len(name) || n == len(head) {
			continue
		}
		if head[n] != ' ' {
			return p.failAt(n, errAfterMethod)
		}
		p.Method = Method(i)
		return p.advance(beforeTarget, n)
	}
	for _, other := range &otherProtocols {
		n := commonPrefix(head, other.method)
		if n == len(other.method) {
			return p.failAt(n, other.err)
		}
		longest = max(longest, n)
	}
	return longest < len(head) && p.failAt(longest, errMethod)
}

func (p *Parser) readTarget(head []byte) bool {
	if !p.scan(head, &targetBytes) {
		return false
	}
	p.targetStart, p.targetEnd = p.mark, p.pos
	after := head[p.pos]
	switch {
	case after != ' ' && after != '\r' && after != '\n':
		return p.fail(errTargetByte)
	case !p.validTarget(head[p.mark:p.pos]):
		return p.fail(errTarget)
	case after == ' ':
		return p.advance(inRequestVersion, p.pos)
	}
	p.Major, p.Minor = 0, 9
	return p.endStartLine(head, p.pos, errVersionCR, errVersionLF)
}

func (p *Parser) validTarget(target []byte) bool {
	if len(target) == 0 {
		return false
	}
	if target[0] == '/' || target[0] == '*' || p.Method == connect {
		return true
	}
	scheme := letterBytes.span(target, 0)
	return scheme > 0 && bytes.HasPrefix(target[scheme:], []byte("://"))
}

func (p *Parser) endStartLine(head []byte, at int, noCR, noLF *Error) bool {
	next, ok := p.lineEnd(head, at, noCR, noLF)
	p.fieldsStart = next
	return ok && p.advance(atFirstField, next)
}

const versionSize = len("HTTP/1.1")

// readVersion reads the version at pos, and leaves pos there.
func (p *Parser) readVersion(head []byte) bool {
	text := head[p.pos:]
	switch n := commonPrefix(text, "HTTP/"); {
	case n < min(5, len(text)):
		return p.failAt(p.pos+n, errProtocol)
	case len(text) > 5 && !isDigit(text[5]):
		return p.failAt(p.pos+5, errMajor)
	case len(text) > 6 && text[6] != '.':
		return p.failAt(p.pos+6, errDot)
	case len(text) < versionSize:
		return false
	case !isDigit(text[7]):
		return p.failAt(p.pos+7, errMinor)
	}
	p.Major, p.Minor = text[5]-'0', text[7]-'0'
	switch p.Major*10 + p.Minor {
	case 9, 10, 11, 20:
		return true
	}
	return p.insecure() || p.failAt(p.pos+versionSize, errVersion)
}

func (p *Parser) readRequestVersion(head []byte) bool {
	p.pos = spaceBytes.span(head, p.pos)
	return p.readVersion(head) && p.endStartLine(head, p.pos+versionSize, errVersionCR, errVersionLF)
}

func (p *Parser) readStatus(head []byte) bool {
	if !p.readVersion(head) || len(head) == versionSize {
		return false
	}
	if head[versionSize] != ' ' {
		return p.failAt(versionSize, errVersionSpace)
	}
	const codeEnd = versionSize + 4
	p.Status = 0
	for i := versionSize + 1; i < min(codeEnd, len(head)); i++ {
		if !isDigit(head[i]) {
			return p.failAt(i, errStatus)
		}
		p.Status = p.Status*10 + int(head[i]-'0')
	}
	if len(head) <= codeEnd {
		return false
	}
	switch head[codeEnd] {
	case ' ':
		return p.advance(inReason, codeEnd+1)
	case '\r', '\n':
		return p.advance(inReason, codeEnd)
	}
	return p.failAt(codeEnd, errAfterStatus)
}

func (p *Parser) readReason(head []byte) bool {
	if !p.scan(head, &valueBytes[Insecure]) {
		return false
	}
	p.targetStart, p.targetEnd = p.mark, p.pos
	return p.endStartLine(head, p.pos, errReasonCR, errReasonLF)
}

func (p *Parser) beginField(head []byte) bool {
	if p.pos == len(head) {
		return false
	}
	switch c := head[p.pos]; {
	case c == '\r' || c == '\n':
		p.fieldsEnd = p.pos
		next, ok := p.lineEnd(head, p.pos, errFieldsCR, errFieldsLF)
		return ok && p.advance(afterHead, next)
	case !blankBytes.has(c):
		return p.advance(inName, p.pos)
	case p.state == atFirstField:
		return p.fail(errLeadingSpace)
	case !p.insecure():
		return p.fail(errFolded)
	}
	// The line continues the value of the same field.
	return p.advance(beforeValue, p.pos)
}

func (p *Parser) readName(head []byte) bool {
	if !p.scan(head, &tokenBytes) {
		return false
	}
	if head[p.pos] != ':' || p.pos == p.mark {
		return p.fail(errName)
	}
	if p.fieldCount++; p.MaxFields > 0 && p.fieldCount > p.MaxFields {
		return p.fail(errOverflow)
	}
	p.nameStart, p.nameEnd = p.mark, p.pos
	return p.advance(beforeValue, p.pos+1)
}

func (p *Parser) readValue(head []byte) bool {
	if !p.scan(head, &valueBytes[p.Leniency]) {
		return false
	}
	noCR := errValue
	if head[p.pos] == '\n' && p.pos > p.mark {
		noCR = errValueCR
	}
	next, ok := p.lineEnd(head, p.pos, noCR, errValueLF)
	if !ok {
		return false
	}
	if err := p.noteField(head[p.nameStart:p.nameEnd], head[p.mark:p.pos]); err != nil {
		return p.failAt(p.mark, err)
	}
	return p.advance(atField, next)
}

func (p *Parser) finishHead(head []byte) Event {
	p.Data = head[p.fieldsStart:p.fieldsEnd]
	if p.inTrailers {
		return p.end()
	}
	p.Target = head[p.targetStart:p.targetEnd]
	p.Upgrade = p.asksToUpgrade()
	p.KeepAlive = p.persists()
	return Head
}
