package weburl

// EncodeSet names the bytes that one part of a URL has percent-encoded.
type EncodeSet uint8

// The standard's sets. Each also holds the controls and all that is not ASCII.
const (
	Controls EncodeSet = iota
	Fragment
	Query
	SpecialQuery
	Path
	User
	Form // which writes a space as a plus sign
	SetCount
)

// setsOf has, for each byte, a bit for each set that holds it.
var setsOf = func() (table [256]uint8) {
	for c := range table {
		if c < ' ' || c > '~' {
			table[c] = 0xff
		}
	}
	for set, characters := range [...]string{
		Fragment:     " \"<>`",
		Query:        " \"#<>",
		SpecialQuery: " \"#<>'",
		Path:         " \"#<>?^`{}",
		User:         " \"#<>?^`{}/:;=@[\\]|",
		Form:         " \"#<>?^`{}/:;=@[\\]|$%&+,!'()~",
	} {
		for _, c := range characters {
			table[c] |= 1 << set
		}
	}
	return table
}()

// span counts the bytes that open the text and are not in the set.
func (set EncodeSet) span(text []byte) int {
	bit := uint8(1) << set
	for i, c := range text {
		if setsOf[c]&bit != 0 {
			return i
		}
	}
	return len(text)
}

// Append appends the text, with the bytes of the set encoded.
func (set EncodeSet) Append(href, text []byte) []byte {
	const digits = "0123456789ABCDEF"
	for len(text) > 0 {
		plain := set.span(text)
		if href = append(href, text[:plain]...); plain == len(text) {
			break
		}
		if c := text[plain]; c == ' ' && set == Form {
			href = append(href, '+')
		} else {
			href = append(href, '%', digits[c>>4], digits[c&15])
		}
		text = text[plain+1:]
	}
	return href
}
