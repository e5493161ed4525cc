package cjsexports

import "strings"

// scanner splits JavaScript into tokens, just well enough to step over comments, strings and regular expressions.
// A copy of it is a saved position.
type scanner struct {
	source string
	at     int
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return table
}()

func isWord(token string) bool { return token != "" && wordBytes[token[0]] }

func isName(token string) bool { return isWord(token) && (token[0] < '0' || token[0] > '9') }

func isString(token string) bool {
	return len(token) > 1 && (token[0] == '"' || token[0] == '\'') && token[len(token)-1] == token[0]
}

// next returns a word, a quoted string or one other byte, and "" at the end.
func (s *scanner) next() string {
	s.skipBlank()
	start := s.at
	if start >= len(s.source) {
		return ""
	}
	s.at++
	switch c := s.source[start]; {
	case wordBytes[c]:
		for s.at < len(s.source) && wordBytes[s.source[s.at]] {
			s.at++
		}
	case c == '"' || c == '\'':
		for s.at < len(s.source) {
			if last := s.step(); last == c || last == '\n' {
				break
			}
		}
	}
	return s.source[start:s.at]
}

// step returns the next byte, or zero for an escape.
func (s *scanner) step() byte {
	c := s.source[s.at]
	s.at++
	if c != '\\' {
		return c
	}
	s.at = min(s.at+1, len(s.source))
	if s.at < len(s.source) && s.source[s.at-1] == '\r' && s.source[s.at] == '\n' {
		s.at++
	}
	return 0
}

func (s *scanner) skipBlank() {
	for s.at < len(s.source) {
		switch rest := s.source[s.at:]; {
		case rest[0] <= ' ':
			s.at++
		case rest[0] != '/' && rest[0] != 0xc2:
			return
		case strings.HasPrefix(rest, "\u00a0"):
			s.at += len("\u00a0")
		case strings.HasPrefix(rest, "//"):
			s.skipPast("\n")
		case strings.HasPrefix(rest, "/*"):
			s.at += len("/*")
			s.skipPast("*/")
		default:
			return
		}
	}
}

func (s *scanner) skipPast(end string) {
	_, after, _ := strings.Cut(s.source[s.at:], end)
	s.at = len(s.source) - len(after)
}

// skipTemplate steps over the text of a template, and reports whether it stopped at "${".
func (s *scanner) skipTemplate() bool {
	for s.at < len(s.source) {
		c := s.step()
		if c == '`' {
			break
		}
		if c == '$' && strings.HasPrefix(s.source[s.at:], "{") {
			s.at++
			return true
		}
	}
	return false
}

// skipRegExp steps over what follows an opening slash. A wrong guess costs at most the rest of the line.
func (s *scanner) skipRegExp() {
	for inClass := false; s.at < len(s.source); {
		switch c := s.step(); {
		case c == '\n' || c == '/' && !inClass:
			return
		case c == '[' || c == ']':
			inClass = c == '['
		}
	}
}

// take steps over those tokens if they all come next.
func (s *scanner) take(tokens ...string) bool {
	ahead := *s
	for _, token := range tokens {
		if ahead.next() != token {
			return false
		}
	}
	*s = ahead
	return true
}

// takeIf returns the next token if it passes the test, and otherwise "".
func (s *scanner) takeIf(test func(string) bool) string {
	ahead := *s
	token := ahead.next()
	if !test(token) {
		return ""
	}
	*s = ahead
	return token
}
