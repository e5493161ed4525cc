package weburl

import "bytes"

// AppendPath appends the canonical form of a path that is empty or opens with a slash, under a scheme such as "http:".
func AppendPath(href, path, schemeName []byte) []byte {
	u := URL{Href: href, scheme: schemeNamed(schemeName), pathStart: len(href)}
	u.appendPath(path)
	return u.Href
}

func (u *URL) appendPath(path []byte) {
	if len(path) > 0 {
		u.appendSegments(path[1:])
	} else if u.scheme.special {
		u.Href = append(u.Href, '/')
	}
}

// appendSegments adds each of the text's segments, and at least one, to the path at the end of the href.
func (u *URL) appendSegments(text []byte) {
	for {
		segment, rest := u.scheme.cut(text)
		dots := dotsIn(segment)
		switch {
		case dots == 2:
			u.dropSegment()
		case dots == 1:
		case u.scheme.file && len(u.Href) == u.pathStart && isDrive(segment):
			u.Href = append(u.Href, '/', segment[0], ':')
		default:
			u.Href = Path.Append(append(u.Href, '/'), segment)
		}
		if len(rest) == 0 {
			if dots > 0 {
				u.Href = append(u.Href, '/')
			}
			return
		}
		text = rest[1:]
	}
}

// dotsIn is 1 for "." and 2 for "..", however they are spelt, and 0 for any other segment.
func dotsIn(segment []byte) (dots int) {
	for ; len(segment) > 0; dots++ {
		switch {
		case dots == 2:
			return 0
		case segment[0] == '.':
			segment = segment[1:]
		case len(segment) >= 3 && segment[0] == '%' && segment[1] == '2' && segment[2]|0x20 == 'e':
			segment = segment[3:]
		default:
			return 0
		}
	}
	return dots
}

func (u *URL) dropSegment() {
	path := u.Href[u.pathStart:]
	if len(path) > 0 && (!u.scheme.file || !isDrive(path[1:])) {
		u.Href = u.Href[:u.pathStart+bytes.LastIndexByte(path, '/')]
	}
}

func (u *URL) inheritFolder(base *URL) {
	u.Href = append(u.Href, base.Href[base.pathStart:base.pathEnd]...)
	u.dropSegment()
}

func (u *URL) appendOpaquePath(text []byte) {
	u.pathStart = len(u.Href)
	u.Href = Controls.Append(u.Href, text)
	// A space that ends the path is escaped, or removing the query would lose it.
	if rest, found := bytes.CutSuffix(u.Href, []byte(" ")); found {
		u.Href = append(rest, "%20"...)
	}
}

// isDrive reports whether a segment names a drive of Windows, which file: URLs treat as their root.
func isDrive(segment []byte) bool {
	return len(segment) == 2 && isLetter(segment[0]) && (segment[1] == ':' || segment[1] == '|')
}

func (u *URL) appendFilePlace(text []byte, base *URL) bool {
	slashes := min(u.scheme.slashes(text), 2)
	text = text[slashes:]
	first, rest := u.scheme.cut(text)
	if slashes == 2 || base == nil {
		base = &URL{Href: []byte("//"), hasHost: true, pathStart: 2, pathEnd: 2}
	}
	u.inheritHost(base)
	switch {
	case isDrive(first):
	case slashes == 2:
		if len(first) > 0 && !u.appendHost(first) {
			return false
		}
		if string(u.Href[u.pathStart:]) == "localhost" {
			u.Href = u.Href[:u.pathStart]
		}
		u.pathStart = len(u.Href)
		u.appendPath(rest)
		return true
	case slashes == 0:
		u.inheritFolder(base)
	case base.pathEnd > base.pathStart:
		if drive, _ := u.scheme.cut(base.Href[base.pathStart+1 : base.pathEnd]); isDrive(drive) {
			u.Href = append(append(u.Href, '/'), drive...)
		}
	}
	u.appendSegments(text)
	return true
}
