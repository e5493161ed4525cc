// Package lexer splits JavaScript or TypeScript into tokens, just well enough to step over comments, strings,
// templates and regular expressions. It accepts any text.
package lexer

import "strings"

// Scanner is a place in a source. A copy of it is a saved position.
type Scanner struct {
	// Openers holds the token before each open round or curly bracket, or "${" for a template's.
	Openers []string

	source string
	at     int
}

// NewScanner starts after any shebang.
func NewScanner(source string) Scanner {
	s := Scanner{source: source}
	if strings.HasPrefix(source, "#!") {
		s.skipPast("\n")
	}
	return s
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return table
}()

// IsWord reports whether a token is a name or a number.
func IsWord(token string) bool { return token != "" && wordBytes[token[0]] }

// IsName reports whether a token is an identifier or a keyword.
func IsName(token string) bool { return IsWord(token) && (token[0] < '0' || token[0] > '9') }

// IsString reports whether a token is a whole string in quotes.
func IsString(token string) bool {
	return len(token) > 1 && (token[0] == '"' || token[0] == '\'') && token[len(token)-1] == token[0]
}

// Next returns a word, a quoted string or one other byte, and "" at the end.
func (s *Scanner) Next() string {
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
func (s *Scanner) step() byte {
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

func (s *Scanner) skipBlank() {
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

func (s *Scanner) skipPast(end string) {
	_, after, _ := strings.Cut(s.source[s.at:], end)
	s.at = len(s.source) - len(after)
}

// skipTemplate steps over the text of a template, and reports whether it stopped at "${".
func (s *Scanner) skipTemplate() bool {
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
func (s *Scanner) skipRegExp() {
	for inClass := false; s.at < len(s.source); {
		switch c := s.step(); {
		case c == '\n' || c == '/' && !inClass:
			return
		case c == '[' || c == ']':
			inClass = c == '['
		}
	}
}

// Take steps over those tokens if they all come next.
func (s *Scanner) Take(tokens ...string) bool {
	ahead := *s
	for _, token := range tokens {
		if ahead.Next() != token {
			return false
		}
	}
	*s = ahead
	return true
}

// TakeIf returns the next token if it passes the test, and otherwise "".
func (s *Scanner) TakeIf(test func(string) bool) string {
	ahead := *s
	token := ahead.Next()
	if !test(token) {
		return ""
	}
	*s = ahead
	return token
}
