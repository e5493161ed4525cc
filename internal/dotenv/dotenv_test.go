package dotenv

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	type vars = map[string]string
	for _, tt := range []struct {
		name, content string
		want          vars
	}{
		{"trims names and values", " a = b c \n\tx=\t1", vars{"a": "b c", "x": "1"}},
		{"skips comments and lines that set nothing", "# a=1\nword\n=2\nb=3 # note", vars{"b": "3"}},
		{"the last setting wins", "a=1\na=2", vars{"a": "2"}},
		{"drops export", "export  a=1", vars{"a": "1"}},
		{"an empty value ends with its line", "a= \nb=1", vars{"a": "", "b": "1"}},
		{"quotes keep lines and hashes", "a='1\n#2' rest\nb=`x`", vars{"a": "1\n#2", "b": "x"}},
		{"only double quotes expand newlines", `a="1\n2"` + "\n" + `b='1\n2'`, vars{"a": "1\n2", "b": `1\n2`}},
		{"an unclosed quote is text", "a=\"x\nb=2", vars{"a": `"x`, "b": "2"}},
		{"a BOM and CRLF change nothing", "\ufeffa=1\r\nb='2\r\n3'\r\n", vars{"a": "1", "b": "2\n3"}},
		{"a lone CR ends a line", "# note\ra=1\rb=2", vars{"a": "1", "b": "2"}},
		{"UTF-16, as PowerShell writes it", "\xff\xfea\x00=\x00\xe9\x00\r\x00\n\x00", vars{"a": "é"}},
	} {
		if got := Parse(tt.content); !maps.Equal(got, tt.want) {
			t.Errorf("%s: Parse(%q) = %q, want %q", tt.name, tt.content, got, tt.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("export a = 'b\nc' # d\ne=\"")
	f.Fuzz(func(t *testing.T, content string) {
		for name := range Parse(content) {
			if name == "" || strings.ContainsAny(name, "=\n") {
				t.Errorf("Parse(%q) sets %q", content, name)
			}
		}
	})
}
