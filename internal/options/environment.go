package options

import (
	"errors"
	"strings"
)

// switches are the variables that stand for a flag when they are "1".
var switches = []struct {
	variable, flag string
	value          bool
}{
	{"NODE_NO_WARNINGS", "--warnings", false},
	{"NODE_PENDING_DEPRECATION", "--pending-deprecation", true},
	{"NODE_PRESERVE_SYMLINKS", "--preserve-symlinks", true},
	{"NODE_PRESERVE_SYMLINKS_MAIN", "--preserve-symlinks-main", true},
	{"NODE_USE_ENV_PROXY", "--use-env-proxy", true},
	{"NODE_USE_SYSTEM_CA", "--use-system-ca", true},
}

func (o *Options) readEnvironment(lookup func(string) (string, bool)) error {
	for _, s := range switches {
		if value, _ := lookup(s.variable); value == "1" {
			o.Flags[s.flag] = s.value
		}
	}
	if path, _ := lookup("NODE_REDIRECT_WARNINGS"); path != "" {
		o.Flags["--redirect-warnings"] = path
	}
	line, _ := lookup("NODE_OPTIONS")
	words, err := splitWords(line)
	if err != nil {
		return err
	}
	p := parser{Options: o, rest: words, fromEnvironment: true}
	return p.readFlags()
}

// splitWords splits at spaces outside double quotes. Inside them, a backslash escapes the next byte.
func splitWords(line string) ([]string, error) {
	var words []string
	var word strings.Builder
	endWord := func() {
		if word.Len() > 0 {
			words = append(words, word.String())
			word.Reset()
		}
	}
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case c == ' ' && !quoted:
			endWord()
		case c == '\\' && quoted:
			if i++; i == len(line) {
				return nil, errors.New("invalid value for NODE_OPTIONS (invalid escape)")
			}
			word.WriteByte(line[i])
		default:
			word.WriteByte(c)
		}
	}
	if quoted {
		return nil, errors.New("invalid value for NODE_OPTIONS (unterminated string)")
	}
	endWord()
	return words, nil
}
