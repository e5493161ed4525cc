package http1

// Method is an index in Methods.
type Method uint8

// Methods lists the methods that a request may have, in the order that Node numbers them.
var Methods = [...]string{
	"DELETE", "GET", "HEAD", "POST", "PUT", "CONNECT", "OPTIONS", "TRACE", "COPY", "LOCK", "MKCOL", "MOVE",
	"PROPFIND", "PROPPATCH", "SEARCH", "UNLOCK", "BIND", "REBIND", "UNBIND", "ACL", "REPORT", "MKACTIVITY",
	"CHECKOUT", "MERGE", "M-SEARCH", "NOTIFY", "SUBSCRIBE", "UNSUBSCRIBE", "PATCH", "PURGE", "MKCALENDAR",
	"LINK", "UNLINK", "SOURCE", "QUERY",
}

const connect Method = 5

// otherProtocols lists methods that HTTP/2 and RTSP begin with.
var otherProtocols = [...]struct {
	method string
	err    *Error
}{{"PRI", errHTTP2}, {"ANNOUNCE", errRTSP}, {"DESCRIBE", errRTSP}, {"FLUSH", errRTSP}, {"PLAY", errRTSP}, {"SETUP", errRTSP}, {"TEARDOWN", errRTSP}}

// A byteSet has one bit for each byte.
type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

// span returns the index of the first byte of data, at or after from, that is not in the set.
func (s *byteSet) span(data []byte, from int) int {
	for from < len(data) && s.has(data[from]) {
		from++
	}
	return from
}

const (
	all      = 1<<64 - 1
	controls = 1<<' ' - 1
	del      = 1 << (0x7f - 64)
	letters  = (1<<26-1)<<('A'-64) | (1<<26-1)<<('a'-64)
	newlines = 1<<'\r' | 1<<'\n'
)

var (
	tokenBytes = byteSet{
		(1<<10-1)<<'0' | 1<<'!' | 1<<'#' | 1<<'$' | 1<<'%' | 1<<'&' | 1<<'\'' | 1<<'*' | 1<<'+' | 1<<'-' | 1<<'.',
		letters | 1<<('^'-64) | 1<<('_'-64) | 1<<('`'-64) | 1<<('|'-64) | 1<<('~'-64),
	}
	letterBytes = byteSet{0, letters}
	blankBytes  = byteSet{1<<' ' | 1<<'\t'}
	spaceBytes  = byteSet{1 << ' '}
	targetBytes = byteSet{all &^ controls &^ (1 << ' '), all &^ del}
	// valueBytes is by Leniency.
	valueBytes = [...]byteSet{
		Strict:   {all&^controls | 1<<'\t', all &^ del, all, all},
		Relaxed:  {all &^ newlines &^ 1, all, all, all},
		Insecure: {all &^ newlines, all, all, all},
	}
)

// is compares text with a word in lower case, ignoring the case of ASCII letters only.
func is(text []byte, word string) bool {
	if len(text) != len(word) {
		return false
	}
	for i, c := range text {
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		if c != word[i] {
			return false
		}
	}
	return true
}

func trimBlanks(text []byte) []byte {
	text = text[blankBytes.span(text, 0):]
	for len(text) > 0 && blankBytes.has(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func isDigit(c byte) bool { return c-'0' < 10 }

func hexValue(c byte) (value uint64, ok bool) {
	if isDigit(c) {
		return uint64(c - '0'), true
	}
	letter := c | 0x20 - 'a'
	return uint64(letter) + 10, letter < 6
}
