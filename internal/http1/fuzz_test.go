package http1

import (
	"bufio"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func FuzzSplitting(f *testing.F) {
	for _, tt := range examples {
		f.Add(tt.input, tt.options.Responses, uint8(tt.options.Leniency), uint8(2))
	}
	f.Fuzz(func(t *testing.T, input string, responses bool, leniency, pieceSize uint8) {
		options := Options{Responses: responses, MaxHeadSize: 100, MaxFields: 5, Leniency: Leniency(leniency % 3)}
		whole, wholeCode := parse(options, input, len(input)+1)
		split, splitCode := parse(options, input, int(pieceSize)+1)
		if !reflect.DeepEqual(whole, split) || wholeCode != splitCode {
			t.Errorf("whole: %s\nsplit: %s", summary(whole, wholeCode), summary(split, splitCode))
		}
	})
}

// Either parser may refuse what the other takes, but both must read a message that they take alike.
func FuzzAgainstNetHTTP(f *testing.F) {
	for _, tt := range examples {
		f.Add(tt.input, tt.options.Responses)
	}
	f.Fuzz(func(t *testing.T, input string, responses bool) {
		messages, _ := parse(Options{Responses: responses, MaxHeadSize: 16 << 10}, input, len(input)+1)
		reader := bufio.NewReader(strings.NewReader(input))
		for _, ours := range messages {
			// net/http ignores Transfer-Encoding before HTTP/1.1, and reads a body after CONNECT. Node does neither.
			if !ours.complete || ours.Upgrade || ours.Has&TransferEncoding != 0 && ours.Major*10+ours.Minor < 11 {
				return
			}
			theirs, err := readWithNetHTTP(reader, responses)
			if err != nil {
				return
			}
			got := reading{status: ours.Status, body: ours.body}
			if !responses {
				got.method, got.target = Methods[ours.Method], string(ours.Target)
			}
			if got != theirs {
				t.Fatalf("got %+v, net/http got %+v", got, theirs)
			}
		}
	})
}

type reading struct {
	method, target, body string
	status               int
}

func readWithNetHTTP(reader *bufio.Reader, response bool) (reading, error) {
	if response {
		r, err := http.ReadResponse(reader, nil)
		if err != nil {
			return reading{}, err
		}
		body, err := io.ReadAll(r.Body)
		return reading{status: r.StatusCode, body: string(body)}, err
	}
	r, err := http.ReadRequest(reader)
	if err != nil {
		return reading{}, err
	}
	body, err := io.ReadAll(r.Body)
	return reading{method: r.Method, target: r.RequestURI, body: string(body)}, err
}
