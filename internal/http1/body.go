package http1

const maxExtensionsSize = 16 << 10

func (p *Parser) readBody(data []byte) (Event, int) {
	switch p.state {
	case afterHead:
		if p.state = p.bodyState(); p.state == failed {
			p.fail(errNotChunked)
		}
		return NeedMore, 0
	case atEnd:
		return p.end(), 0
	case inSizedBody:
		return p.take(data, atEnd)
	case inChunk:
		return p.take(data, atChunkCR)
	case inEndlessBody:
		p.remaining = uint64(len(data))
		return p.take(data, inEndlessBody)
	}
	for i, c := range data {
		if !p.readChunkFraming(c) {
			return Failed, i
		}
		if p.state == inChunk || p.state == atFirstField {
			return NeedMore, i + 1
		}
	}
	return NeedMore, len(data)
}

func (p *Parser) take(data []byte, next state) (Event, int) {
	if len(data) == 0 {
		return NeedMore, 0
	}
	p.Data = data[:min(uint64(len(data)), p.remaining)]
	if p.remaining -= uint64(len(p.Data)); p.remaining == 0 {
		p.state = next
	}
	return Body, len(p.Data)
}

func (p *Parser) enter(next state) bool {
	p.state = next
	return true
}

// readChunkFraming reads one byte of what surrounds a chunk's data.
func (p *Parser) readChunkFraming(c byte) bool {
	switch p.state {
	case atChunkSize, inChunkSize:
		return p.readChunkSize(c)
	case afterChunkSize:
		return p.endSizeElement(c, errChunkSize)
	case atChunkSizeLF:
		if c != '\n' {
			return p.fail(errChunkSizeLF)
		}
		return p.beginChunk()
	case atChunkCR, atChunkLF:
		return p.endChunk(c)
	}
	if p.extensions++; p.extensions > maxExtensionsSize {
		return p.fail(errLongExtensions)
	}
	return p.readExtension(c)
}

func (p *Parser) readChunkSize(c byte) bool {
	digit, isHex := hexValue(c)
	switch {
	case p.state == atChunkSize && !isHex:
		return p.fail(errChunkSize)
	case p.state == atChunkSize:
		p.remaining, p.extensions = 0, 0
	case !isHex:
		return p.endSizeElement(c, errChunkSize)
	case p.remaining>>60 != 0:
		return p.fail(errHugeChunk)
	}
	p.remaining = p.remaining<<4 | digit
	return p.enter(inChunkSize)
}

// endSizeElement reads the byte that follows a chunk's size or one of its extensions.
func (p *Parser) endSizeElement(c byte, otherwise *Error) bool {
	switch {
	case c == '\r':
		return p.enter(atChunkSizeLF)
	case c == ';':
		return p.enter(atExtension)
	case c == '\n' && p.insecure():
		return p.beginChunk()
	case c == '\n':
		return p.fail(errChunkSizeCR)
	case blankBytes.has(c) && p.insecure():
		return p.enter(afterChunkSize)
	}
	return p.fail(otherwise)
}

func (p *Parser) readExtension(c byte) bool {
	switch {
	case p.state >= inExtensionQuotes:
		return p.readQuoted(c)
	case p.state == atExtension:
		return tokenBytes.has(c) && p.enter(inExtensionName) || p.fail(errExtension)
	case tokenBytes.has(c):
		return true
	case p.state == inExtensionName && c == '=':
		return p.enter(inExtensionValue)
	case p.state == inExtensionValue && c == '"':
		return p.enter(inExtensionQuotes)
	}
	return p.endSizeElement(c, errExtension)
}

func (p *Parser) readQuoted(c byte) bool {
	switch {
	case !valueBytes[Strict].has(c):
		return p.fail(errExtension)
	case p.state == inExtensionEscape:
		return p.enter(inExtensionQuotes)
	case c == '\\':
		return p.enter(inExtensionEscape)
	case c == '"':
		return p.enter(afterChunkSize)
	}
	return true
}

func (p *Parser) beginChunk() bool {
	if p.remaining > 0 {
		return p.enter(inChunk)
	}
	p.beginLines(atFirstField, true)
	return true
}

func (p *Parser) endChunk(c byte) bool {
	switch {
	case c == '\r' && p.state == atChunkCR:
		return p.enter(atChunkLF)
	case c != '\n':
		return p.fail(errChunkLF)
	case p.state == atChunkCR && !p.insecure():
		return p.fail(errChunkCR)
	}
	return p.enter(atChunkSize)
}
