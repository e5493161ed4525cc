package lexer

// Walk yields each token that is code, with the one before it. A loop that looks ahead must restore the position.
func (s *Scanner) Walk(yield func(previous, token string) bool) {
	previous, regExpNext := "", true
	for token := s.Next(); token != "" && yield(previous, token); previous, token = token, s.Next() {
		regExpNext = s.follow(previous, token, regExpNext)
	}
}

// follow tracks brackets, and reports whether a slash after the token would open a regular expression.
func (s *Scanner) follow(previous, token string, regExpHere bool) bool {
	switch token {
	case "(", "{":
		s.Openers = append(s.Openers, previous)
	case ")", "}":
		return s.closeBracket(token)
	case "`":
		return s.template()
	case "/":
		if regExpHere {
			s.skipRegExp()
		}
		return !regExpHere
	case "+", "-":
		return previous != token
	case "]", ".":
		return false
	case "return", "typeof", "case", "do", "else", "in", "instanceof", "new", "delete", "void", "throw", "yield", "await":
		return previous != "."
	}
	return !IsWord(token) && !IsString(token)
}

func (s *Scanner) closeBracket(token string) (regExpNext bool) {
	if len(s.Openers) == 0 {
		return true
	}
	opener := s.Openers[len(s.Openers)-1]
	s.Openers = s.Openers[:len(s.Openers)-1]
	switch {
	case token == ")":
		return opener == "if" || opener == "while" || opener == "for"
	case opener == "${":
		return s.template()
	}
	return opener != "=" && opener != "(" && opener != ","
}

func (s *Scanner) template() (regExpNext bool) {
	if regExpNext = s.skipTemplate(); regExpNext {
		s.Openers = append(s.Openers, "${")
	}
	return regExpNext
}
