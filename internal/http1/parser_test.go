package http1

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	get         = "GET / HTTP/1.1\r\n"
	ok          = "HTTP/1.1 200 OK\r\n"
	chunkedHead = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
)

var (
	requests  = Options{MaxHeadSize: 200}
	responses = Options{MaxHeadSize: 200, Responses: true}
)

type message struct {
	Message
	fields, body, trailers string
	complete               bool
}

// parse feeds the input in pieces of that size, then ends it.
func parse(options Options, input string, pieceSize int) (messages []message, code string) {
	var p Parser
	p.Reset(options)
	record := func(event Event) {
		switch event {
		case Head:
			messages = append(messages, message{Message: p.Message, fields: string(p.Data)})
			messages[len(messages)-1].Target = slices.Clone(p.Target)
		case Body:
			messages[len(messages)-1].body += string(p.Data)
		case End:
			messages[len(messages)-1].trailers = string(p.Data)
			messages[len(messages)-1].complete = true
		case Failed:
			code = p.Err.Code
		}
	}
	for piece := range slices.Chunk([]byte(input), pieceSize) {
		for event := Head; event != NeedMore && code == ""; {
			var used int
			event, used = p.Next(piece)
			record(event)
			// The caller may reuse what the parser has consumed.
			clear(piece[:used])
			piece = piece[used:]
		}
	}
	record(p.Finish())
	return messages, code
}

func summary(messages []message, code string) string {
	var parts []string
	for _, m := range messages {
		first := fmt.Sprint(m.Status)
		if m.Status == 0 {
			first = Methods[m.Method]
		}
		parts = append(parts, fmt.Sprintf("%s %s %d.%d", first, m.Target, m.Major, m.Minor))
		for _, note := range []struct {
			text  string
			holds bool
		}{
			{"close", !m.KeepAlive}, {"upgrade", m.Upgrade}, {"<" + m.body + ">", m.body != ""},
			{strings.TrimSpace(m.trailers), m.trailers != ""}, {"end", m.complete},
		} {
			if note.holds {
				parts = append(parts, note.text)
			}
		}
	}
	return strings.TrimSpace(strings.Join(append(parts, code), " "))
}

var examples = []struct {
	name        string
	options     Options
	input, want string
}{
	{"pipelined requests", requests, get + "\r\n\r\nPUT /a HTTP/1.1\r\ncontent-LENGTH: 2 \r\n\r\nab", "GET / 1.1 end PUT /a 1.1 <ab> end"},
	{"1.0 closes", requests, "GET / HTTP/1.0\r\n\r\n", "GET / 1.0 close end"},
	{"1.0 can persist", requests, "GET / HTTP/1.0\r\nConnection: x, Keep-Alive\r\n\r\n", "GET / 1.0 end"},
	{"nothing may follow close", requests, get + "Connection: close\r\n\r\n" + get, "GET / 1.1 close end HPE_CLOSED_CONNECTION"},
	{"absolute target", requests, "GET http://a/b HTTP/1.1\r\n\r\n", "GET http://a/b 1.1 end"},
	{"upgrade", requests, get + "Connection: upgrade\r\nUpgrade: ws\r\n\r\n", "GET / 1.1 upgrade end"},
	{"CONNECT has no body", requests, "CONNECT a:1 HTTP/1.1\r\nContent-Length: 2\r\n\r\n", "CONNECT a:1 1.1 upgrade end"},
	{"chunks", requests, chunkedHead + "1;a=b;c=\"\\\" \"\r\nx\r\nA\r\n0123456789\r\n0\r\nT: 1\r\n\r\n", "POST / 1.1 <x0123456789> T: 1 end"},

	{"unknown method", requests, "FOO", "HPE_INVALID_METHOD"},
	{"HTTP/2 preface", requests, "PRI * HTTP/2.0\r\n", "HPE_PAUSED_H2_UPGRADE"},
	{"relative target", requests, "GET a HTTP/1.1\r\n", "HPE_INVALID_URL"},
	{"control in the target", requests, "GET /\x01", "HPE_INVALID_URL"},
	{"unknown version", requests, "GET / HTTP/1.2", "HPE_INVALID_VERSION"},
	{"space before a colon", requests, get + "A : b\r\n", "HPE_INVALID_HEADER_TOKEN"},
	{"folded field", requests, get + "A: b\r\n c\r\n", "HPE_INVALID_HEADER_TOKEN"},
	{"NUL in a value", requests, get + "A: \x00", "HPE_INVALID_HEADER_TOKEN"},
	{"bare LF", requests, get + "A: b\n", "HPE_CR_EXPECTED"},
	{"bare CR", requests, get + "A: b\rc", "HPE_LF_EXPECTED"},
	{"long value", requests, get + "A: " + strings.Repeat("a", 198), "HPE_HEADER_OVERFLOW"},
	{"endless padding", requests, get + "A:" + strings.Repeat(" ", 2000), "HPE_HEADER_OVERFLOW"},
	{"cut short", requests, get, "HPE_INVALID_EOF_STATE"},
	{"two lengths", requests, get + "Content-Length: 1\r\nContent-Length: 1\r\n", "HPE_UNEXPECTED_CONTENT_LENGTH"},
	{"signed length", requests, get + "Content-Length: +1\r\n", "HPE_INVALID_CONTENT_LENGTH"},
	{"huge length", requests, get + "Content-Length: 18446744073709551616\r\n", "HPE_INVALID_CONTENT_LENGTH"},
	{"length then coding", requests, get + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n", "HPE_INVALID_TRANSFER_ENCODING"},
	{"coding then length", requests, get + "Transfer-Encoding: chunked\r\nContent-Length: 1\r\n", "HPE_INVALID_CONTENT_LENGTH"},
	{"chunked is not last", requests, get + "Transfer-Encoding: chunked, gzip\r\n", "HPE_INVALID_TRANSFER_ENCODING"},
	{"not chunked", requests, get + "Transfer-Encoding: gzip\r\n\r\n", "GET / 1.1 HPE_INVALID_TRANSFER_ENCODING"},
	{"bad chunk size", requests, chunkedHead + "g", "POST / 1.1 HPE_INVALID_CHUNK_SIZE"},
	{"huge chunk", requests, chunkedHead + strings.Repeat("f", 17), "POST / 1.1 HPE_INVALID_CHUNK_SIZE"},
	{"overlong chunk", requests, chunkedHead + "1\r\nab", "POST / 1.1 <a> HPE_STRICT"},
	{"LF in an extension", requests, chunkedHead + "1;a\n", "POST / 1.1 HPE_CR_EXPECTED"},
	{"long extension", requests, chunkedHead + "1;" + strings.Repeat("a", 17000), "POST / 1.1 HPE_CHUNK_EXTENSIONS_OVERFLOW"},

	{"body until the end", responses, ok + "\r\nabc", "200 OK 1.1 close <abc> end"},
	{"no reason", responses, "HTTP/1.1 204\r\n\r\n", "204  1.1 end"},
	{"interim response", responses, "HTTP/1.1 100 Go\r\n\r\n" + ok + "Content-Length: 0\r\n\r\n", "100 Go 1.1 end 200 OK 1.1 end"},
	{"304 has no body", responses, "HTTP/1.1 304 x\r\nContent-Length: 3\r\n\r\n", "304 x 1.1 end"},
	{"truncated body", responses, ok + "Content-Length: 3\r\n\r\na", "200 OK 1.1 <a> HPE_INVALID_EOF_STATE"},
	{"short status", responses, "HTTP/1.1 20 ", "HPE_INVALID_STATUS"},
	{"not HTTP", responses, "bad", "HPE_INVALID_CONSTANT"},
	{"answer to HEAD", Options{Responses: true, MaxHeadSize: 200, Expect: NoBody}, ok + "Content-Length: 3\r\n\r\n", "200 OK 1.1 end"},
	{"answer to CONNECT", Options{Responses: true, MaxHeadSize: 200, Expect: Tunnel}, ok + "\r\n", "200 OK 1.1 upgrade end"},
	{"too many fields", Options{MaxHeadSize: 200, MaxFields: 1}, "GET / HTTP/1.1\r\nA:\r\nB:\r\n\r\n", "HPE_HEADER_OVERFLOW"},
	{"relaxed value", Options{MaxHeadSize: 200, Leniency: Relaxed}, get + "A: \x01\r\n\r\n", "GET / 1.1 end"},
	{"insecure lines", Options{MaxHeadSize: 200, Leniency: Insecure}, "GET / HTTP/1.1\nA: \x00\n b\n\n", "GET / 1.1 end"},
}

func TestExamples(t *testing.T) {
	for _, tt := range examples {
		for _, pieceSize := range []int{1, 2, 7, len(tt.input)} {
			if got := summary(parse(tt.options, tt.input, pieceSize)); got != tt.want {
				t.Errorf("%s, in pieces of %d: got %q, want %q", tt.name, pieceSize, got, tt.want)
			}
		}
	}
}

func TestParsingAllocatesNothing(t *testing.T) {
	input := []byte(get + "Host: a\r\nConnection: keep-alive\r\n\r\n" + chunkedHead + "1\r\nx\r\n0\r\nT: 1\r\n\r\n")
	var p Parser
	p.Reset(requests)
	ends := 0
	allocations := testing.AllocsPerRun(10, func() {
		for _, data := range [...][]byte{input[:20], input[20:]} {
			for event, used := p.Next(data); event != NeedMore; event, used = p.Next(data) {
				if data = data[used:]; event == End {
					ends++
				}
			}
		}
	})
	if allocations != 0 || ends != 22 {
		t.Errorf("%v allocations and %d messages, want 0 and 22", allocations, ends)
	}
}
