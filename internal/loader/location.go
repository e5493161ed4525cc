package loader

import (
	"net/url"
	"strings"
)

// Location is where a specifier leads.
type Location struct {
	// Path is a file's path. It is empty when Builtin is not.
	Path string
	// Suffix is the query and fragment, which make another module of the same file.
	Suffix  string
	Builtin string
}

// URL returns the location as a file: or node: URL.
func (l Location) URL() string {
	if l.Builtin != "" {
		return "node:" + l.Builtin
	}
	return "file://" + escape(l.Path, "\"#%<>?[\\]^`{|}~") + escape(l.Suffix, `"<>`)
}

func escape(text, reserved string) string {
	const hex = "0123456789ABCDEF"
	escaped := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c <= ' ' || c > '~' || strings.IndexByte(reserved, c) >= 0 {
			escaped = append(escaped, '%', hex[c>>4], hex[c&15])
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}

// unescape leaves text alone if it is not well encoded.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// asURLChar treats a character as the URL parser does in a file's path.
func asURLChar(c rune) rune {
	switch c {
	case '\t', '\n', '\r':
		return -1
	case '\\':
		return '/'
	}
	return c
}

// join resolves a relative URL against a folder.
func (s search) join(dir, reference string) (Location, error) {
	var suffix string
	reference = strings.TrimRight(reference, " ")
	if at := strings.IndexAny(reference, "?#"); at >= 0 {
		reference, suffix = reference[:at], strings.TrimSuffix(reference[at:], "#")
		if query, fragment, _ := strings.Cut(suffix, "#"); query == "?" {
			suffix = strings.TrimSuffix("#"+fragment, "#")
		}
	}
	reference = strings.Map(asURLChar, reference)
	joined := strings.TrimSuffix(dir, "/")
	if rest, absolute := strings.CutPrefix(reference, "/"); absolute {
		joined, reference = "", rest
	}
	segment, smuggled := "", false
	for segment = range strings.SplitSeq(reference, "/") {
		switch decoded := unescape(segment); {
		case decoded == "..":
			joined, segment = joined[:max(0, strings.LastIndexByte(joined, '/'))], "."
		case decoded == ".":
			segment = "."
		case strings.ContainsAny(decoded, `/\`):
			joined, smuggled = joined+"/"+segment, true
		default:
			joined += "/" + decoded
		}
	}
	if segment == "." {
		joined += "/"
	}
	if smuggled {
		return Location{}, s.invalidSpecifier(joined, `must not include encoded "/" or "\" characters`)
	}
	return Location{Path: joined, Suffix: suffix}, nil
}
