package weburl

import "testing"

func TestParseHost(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"maps and encodes a name", "B%C3%BCcher.Example", "xn--bcher-kva.example"},
		{"keeps an underscore", "_a.b", "_a.b"},
		{"reads numbers in three bases", "0x7f.010.1.", "127.8.0.1"},
		{"reads one number as a whole address", "4294967295", "255.255.255.255"},
		{"refuses a number too large for its place", "1.256.1", ""},
		{"refuses a name that ends in a number", "a.1", ""},
		{"refuses Go's other ways to write numbers", "0b1.1_0.1", ""},
		{"shortens an IPv6 address", "[0:0:0:0:0:0:0:01]", "[::1]"},
		{"writes a mapped address in hex", "[::ffff:1.2.3.4]", "[::ffff:102:304]"},
		{"refuses a zone", "[fe80::1%eth0]", ""},
		{"refuses an escaped delimiter", "a%2Fb", ""},
		{"refuses bytes that are not UTF-8", "%FF", ""},
	} {
		if got := parseHost(tt.text); got != tt.want {
			t.Errorf("%s: parseHost(%q) = %q, want %q", tt.name, tt.text, got, tt.want)
		}
	}
}

func FuzzParseHost(f *testing.F) {
	for _, seed := range []string{"é.example", "0x1.2", "[::1.2.3.4]", "%41"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if host := parseHost(text); host != "" && parseHost(host) != host {
			t.Errorf("parseHost(%q) = %q, which parses to %q", text, host, parseHost(host))
		}
	})
}
