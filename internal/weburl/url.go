// Package weburl puts URLs in the canonical form of the WHATWG URL standard. It knows nothing of JavaScript.
//
// It cuts text at its delimiters and writes the result in one pass, into memory that the caller may reuse.
package weburl

import (
	"bytes"
	"slices"
	"strconv"
)

// URL is an href, and where those of its parts lie that a relative URL may inherit.
type URL struct {
	Href []byte

	scheme                                  scheme
	hasHost                                 bool
	schemeEnd, pathStart, pathEnd, queryEnd int
}

// scheme is what the standard says of a scheme: it has rules of its own for a few "special" ones.
type scheme struct {
	special, file bool
	defaultPort   int
}

func schemeNamed(name []byte) scheme {
	switch string(name) {
	case "http:", "ws:":
		return scheme{special: true, defaultPort: 80}
	case "https:", "wss:":
		return scheme{special: true, defaultPort: 443}
	case "ftp:":
		return scheme{special: true, defaultPort: 21}
	case "file:":
		return scheme{special: true, file: true}
	}
	return scheme{defaultPort: -1}
}

func (s scheme) isSlash(c byte) bool { return c == '/' || c == '\\' && s.special }

// slashes counts those that open the text.
func (s scheme) slashes(text []byte) (count int) {
	for count < len(text) && s.isSlash(text[count]) {
		count++
	}
	return count
}

// cut splits the text before its first slash.
func (s scheme) cut(text []byte) (before, rest []byte) {
	for i, c := range text {
		if s.isSlash(c) {
			return text[:i], text[i:]
		}
	}
	return text, nil
}

// Parse replaces u with the URL that input stands for, and reports whether it is one. base may be nil.
func (u *URL) Parse(input []byte, base *URL) bool {
	text := u.takeScheme(tidy(input))
	text, fragment := cutBefore(text, '#')
	place, query := cutBefore(text, '?')
	if len(u.Href) == 0 {
		if base == nil || base.isOpaque() && (len(text) > 0 || len(fragment) == 0) {
			return false
		}
		u.Href, u.scheme = append(u.Href, base.Href[:base.schemeEnd]...), base.scheme
	} else if base != nil && (!u.scheme.special || !bytes.Equal(u.Href, base.Href[:base.schemeEnd])) {
		base = nil
	}
	u.schemeEnd = len(u.Href)

	if base != nil && len(place) == 0 {
		u.hasHost, u.pathStart = base.hasHost, base.pathStart
		u.Href = append(u.Href, base.Href[base.schemeEnd:base.pathEnd]...)
		if len(query) == 0 {
			query = base.Href[base.pathEnd:base.queryEnd]
		}
	} else if !u.appendPlace(place, base) {
		return false
	}
	u.pathEnd = len(u.Href)
	if u.scheme.special {
		u.Href = SpecialQuery.Append(u.Href, query)
	} else {
		u.Href = Query.Append(u.Href, query)
	}
	u.queryEnd = len(u.Href)
	u.Href = Fragment.Append(u.Href, fragment)
	return true
}

// isOpaque reports whether the path is one string, as in a data: URL, and not a list of segments.
func (u *URL) isOpaque() bool {
	return !u.hasHost && (u.pathEnd == u.schemeEnd || u.Href[u.schemeEnd] != '/')
}

func tidy(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	if bytes.IndexByte(text, '\t') < 0 && bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return slices.DeleteFunc(slices.Clone(text), func(c byte) bool { return c == '\t' || c == '\n' || c == '\r' })
}

// cutBefore leaves the mark at the start of the rest.
func cutBefore(text []byte, mark byte) (before, rest []byte) {
	if at := bytes.IndexByte(text, mark); at >= 0 {
		return text[:at], text[at:]
	}
	return text, nil
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// takeScheme starts the href afresh, with the scheme that opens the text if one does. It returns what follows.
func (u *URL) takeScheme(text []byte) []byte {
	href := u.Href[:0]
	*u = URL{Href: href}
	for i, c := range text {
		switch {
		case isLetter(c), i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
			href = append(href, c|0x20)
		case i > 0 && c == ':':
			u.Href = append(href, ':')
			u.scheme = schemeNamed(u.Href)
			return text[i+1:]
		default:
			return text
		}
	}
	return text
}

// appendPlace takes the text between the scheme and the query. A base is one that the text is relative to.
func (u *URL) appendPlace(text []byte, base *URL) bool {
	slashes := u.scheme.slashes(text)
	switch {
	case u.scheme.file:
		return u.appendFilePlace(text, base)
	case u.scheme.special && (slashes >= 2 || base == nil):
		return u.appendAuthorityAndPath(text[slashes:])
	case slashes >= 2:
		return u.appendAuthorityAndPath(text[2:])
	case slashes == 1:
		u.inheritHost(base)
		u.appendSegments(text[1:])
	case base != nil:
		u.inheritHost(base)
		u.inheritFolder(base)
		u.appendSegments(text)
	default:
		u.appendOpaquePath(text)
	}
	// The dot keeps a path that begins with two slashes from reading as a host.
	if !u.hasHost && bytes.HasPrefix(u.Href[u.pathStart:], []byte("//")) {
		u.Href = slices.Insert(u.Href, u.pathStart, '/', '.')
		u.pathStart += 2
	}
	return true
}

// inheritHost takes the credentials and the port too.
func (u *URL) inheritHost(base *URL) {
	if u.hasHost = base != nil && base.hasHost; u.hasHost {
		u.Href = append(u.Href, base.Href[base.schemeEnd:base.pathStart]...)
	}
	u.pathStart = len(u.Href)
}

func (u *URL) appendAuthorityAndPath(text []byte) bool {
	authority, path := u.scheme.cut(text)
	u.Href, u.hasHost = append(u.Href, "//"...), true
	host := authority
	if bytes.IndexByte(authority, '@') >= 0 {
		at := bytes.LastIndexByte(authority, '@')
		u.appendCredentials(authority[:at])
		host = authority[at+1:]
	}
	// An IPv6 address has colons of its own.
	bracketed := 0
	if len(host) > 0 && host[0] == '[' {
		bracketed = max(bytes.IndexByte(host, ']'), 0)
	}
	_, port := cutBefore(host[bracketed:], ':')
	host = host[:len(host)-len(port)]
	if len(host) == 0 && len(authority) > 0 || !u.appendHost(host) || len(port) > 1 && !u.appendPort(port[1:]) {
		return false
	}
	u.pathStart = len(u.Href)
	u.appendPath(path)
	return true
}

func (u *URL) appendCredentials(text []byte) {
	username, password := cutBefore(text, ':')
	u.Href = User.Append(u.Href, username)
	if len(password) > 1 {
		u.Href = User.Append(append(u.Href, ':'), password[1:])
	}
	if len(username) > 0 || len(password) > 1 {
		u.Href = append(u.Href, '@')
	}
}

func (u *URL) appendHost(text []byte) (valid bool) {
	u.Href, valid = AppendHost(u.Href, text, u.scheme.special)
	return valid
}

func (u *URL) appendPort(digits []byte) bool {
	port := 0
	for _, c := range digits {
		if port = port*10 + int(c-'0'); !isDigit(c) || port > 65535 {
			return false
		}
	}
	if port != u.scheme.defaultPort {
		u.Href = strconv.AppendInt(append(u.Href, ':'), int64(port), 10)
	}
	return true
}
