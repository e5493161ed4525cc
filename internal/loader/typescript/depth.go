package typescript

import "github.com/nodus-runtime/nodus/internal/loader/lexer"

// esbuild recurses without a bound, and Go ends the process when a stack passes 1 GB. V8 gives up long before these.
const (
	maxBrackets = 50_000
	maxChain    = 100_000
)

// chain counts the tokens between two brackets that may each have taken esbuild a level deeper.
type chain struct {
	// tokens are those since a statement or an item of a list began.
	tokens int
	// An else joins statements, and the angle brackets of a type hold lists.
	elses, angles int
}

func (c chain) length() int { return c.tokens + c.elses + c.angles }

func nestsTooDeeply(source string) bool {
	if len(source) <= maxBrackets {
		return false
	}
	var outer []chain
	var current chain
	depth := 0
	scanner := lexer.NewScanner(source)
	for previous, token := range scanner.Walk {
		before := current.length()
		switch {
		case token == "(" || token == "[" || token == "{":
			current.tokens++
			outer, current, before = append(outer, current), chain{}, -1
		case (token == ")" || token == "]" || token == "}" && !closesTemplate(&scanner)) && len(outer) > 0:
			depth -= before
			outer, current = outer[:len(outer)-1], outer[len(outer)-1]
			continue
		case token == "else":
			current.elses++
		case token == "<":
			current.angles++
		case token == ">" && current.angles > 0:
			current.angles--
		case previous != "." && endsChain(token):
			current.tokens = 0
			if token != "," {
				current.angles = 0
			}
		case token != "|" && !lexer.IsString(token):
			current.tokens++
		}
		if depth += current.length() - before; depth > maxChain || max(len(outer), len(scanner.Openers)) > maxBrackets {
			return true
		}
	}
	return false
}

func endsChain(token string) bool {
	switch token {
	case ";", ",", "const", "var", "export", "enum", "case":
		return true
	}
	return false
}

func closesTemplate(s *lexer.Scanner) bool {
	return len(s.Openers) > 0 && s.Openers[len(s.Openers)-1] == "${"
}
