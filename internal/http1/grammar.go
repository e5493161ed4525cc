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

// A byteSet says of each byte whether it is a member.
type byteSet [256]bool

func (s *byteSet) has(c byte) bool { return s[c] }

// span returns the index of the first byte of data, at or after from, that is not in the set.
func (s *byteSet) span(data []byte, from int) int {
	for i, c := range data[from:] {
		if !s[c] {
			return from + i
		}
	}
	return len(data)
}

// ranges makes a set from the first and last byte of each range, in turn.
func ranges(ends string) (set byteSet) {
	for i := 0; i < len(ends); i += 2 {
		for c := int(ends[i]); c <= int(ends[i+1]); c++ {
			set[c] = true
		}
	}
	return set
}

var (
	tokenBytes  = ranges("!!" + "#'" + "*+" + "-." + "09" + "AZ" + "^z" + "||" + "~~")
	letterBytes = ranges("AZ" + "az")
	blankBytes  = ranges("\t\t" + "  ")
	spaceBytes  = ranges("  ")
	targetBytes = ranges("!~")
	// valueBytes is by Leniency.
	valueBytes = [...]byteSet{
		Strict:   ranges("\t\t" + " ~" + "\x80\xff"),
		Relaxed:  ranges("\x01\t" + "\v\f" + "\x0e\xff"),
		Insecure: ranges("\x00\t" + "\v\f" + "\x0e\xff"),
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
