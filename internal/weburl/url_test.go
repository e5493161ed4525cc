package weburl

import "testing"

// hrefOf is empty if the input or the base is no URL.
func hrefOf(input, base string) string {
	var u URL
	var parent *URL
	if base != "" {
		if parent = new(URL); !parent.Parse([]byte(base), nil) {
			return ""
		}
	}
	if !u.Parse([]byte(input), parent) {
		return ""
	}
	return string(u.Href)
}

func TestParse(t *testing.T) {
	for _, tt := range []struct{ name, input, base, want string }{
		{"lowers the scheme and host, and drops a default port", "WS://A.b:080", "", "ws://a.b/"},
		{"ignores breaks and outer blanks", " ht\ntp://a/\tb\x00", "", "http://a/b"},
		{"drops empty credentials", "http://:@a", "", "http://a/"},
		{"refuses a port that is no number", "http://a:1x/", "", ""},
		{"reads escaped dots", "http://a/b/c/.%2E/%2e", "", "http://a/b/"},
		{"keeps a backslash under another scheme", `x://h/a\b`, "", `x://h/a\b`},
		{"keeps a path from reading as a host", "..//b", "x:/a/c", "x:/.//b"},
		{"never leaves a drive", "../../b", "file:///C:/a", "file:///C:/b"},
		{"inherits the query only with the whole path", "#f", "http://a/b?q", "http://a/b?q#f"},
		{"takes only a fragment after an opaque path", "?q", "x:a", ""},
	} {
		if got := hrefOf(tt.input, tt.base); got != tt.want {
			t.Errorf("%s: %q against %q = %q, want %q", tt.name, tt.input, tt.base, got, tt.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("https://u:p@é.example:1/a/../b c?q#f", "")
	f.Add("../c|/%2e", "file://h/C:/a")
	f.Add("/.//a ", "x://[::1]/b")
	f.Fuzz(func(t *testing.T, input, base string) {
		if href := hrefOf(input, base); href != "" && hrefOf(href, "") != href {
			t.Errorf("%q against %q = %q, which parses to %q", input, base, href, hrefOf(href, ""))
		}
	})
}
