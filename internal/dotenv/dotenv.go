// Package dotenv reads the .env format, for util.parseEnv and --env-file.
package dotenv

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const blanks = " \t"

// Parse returns the variables that content sets; the last setting of a name wins.
// The format has no errors: a line that sets nothing is skipped.
func Parse(content string) map[string]string {
	variables := map[string]string{}
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), content) // it replaces what it cannot read
	rest := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for rest != "" {
		line, following, _ := strings.Cut(rest, "\n")
		left, _, sets := strings.Cut(line, "=")
		name := strings.Trim(left, blanks)
		if !sets || name == "" || name[0] == '#' {
			rest = following
			continue
		}
		name = strings.TrimLeft(strings.TrimPrefix(name, "export "), blanks)
		variables[name], rest = cutValue(strings.TrimLeft(rest[len(left)+1:], blanks))
	}
	return variables
}

// cutValue splits the value that starts text from the lines after it.
func cutValue(text string) (value, rest string) {
	line, rest, _ := strings.Cut(text, "\n")
	if line == "" || !strings.Contains("\"'`", line[:1]) {
		value, _, _ = strings.Cut(line, "#")
		return strings.TrimRight(value, blanks), rest
	}
	quote := line[:1]
	value, after, closed := strings.Cut(text[1:], quote)
	if !closed {
		return line, rest
	}
	if quote == `"` {
		value = strings.ReplaceAll(value, `\n`, "\n")
	}
	_, rest, _ = strings.Cut(after, "\n")
	return value, rest
}
