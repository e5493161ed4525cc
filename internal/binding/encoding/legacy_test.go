package encoding

import "testing"

func decodeISO2022JP(pieces ...string) (text string) {
	d := decoder{transformer: newISO2022JP()}
	for _, piece := range pieces {
		text += string(d.write([]byte(piece), false))
	}
	return text + string(d.write(nil, true))
}

func TestISO2022JP(t *testing.T) {
	for _, tt := range []struct{ name, bytes, want string }{
		{"reads each set", "\\\x1b(J\\\x1b(I1\x1b$B$\"\x1b(B~", `\¥ｱあ~`},
		{"refuses an escape after an escape", "<\x1b$B\x1b(Ba", "<\ufffda"},
		{"refuses shifts", "\x0e\x0f", "\ufffd\ufffd"},
		{"returns to ASCII at a line break", "\x1b$B\n$", "\n$"},
		{"refuses JIS X 0212", "\x1b$(D", "\ufffd$(D"},
		{"refuses half a pair", "\x1b$B$\x1b(Ba\x1b$B$", "\ufffda\ufffd"},
	} {
		if got := decodeISO2022JP(tt.bytes); got != tt.want {
			t.Errorf("%s: %q = %q, want %q", tt.name, tt.bytes, got, tt.want)
		}
	}
}

func FuzzISO2022JP(f *testing.F) {
	f.Add("a\x1b$", "B$\"\x1b(I1")
	f.Fuzz(func(t *testing.T, first, second string) {
		if got, want := decodeISO2022JP(first, second), decodeISO2022JP(first+second); got != want {
			t.Errorf("%q then %q = %q, want %q", first, second, got, want)
		}
	})
}
