package weburl

import (
	"bytes"
	"fmt"
	"math"
	"net/netip"
	neturl "net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// The URL standard's lenient settings for UTS 46.
var domains = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// AppendHost appends the canonical form of a host, and reports whether it is valid.
// Under a scheme that is not special, a name is only percent-encoded.
func AppendHost(href, host []byte, special bool) ([]byte, bool) {
	if !special && !bytes.HasPrefix(host, []byte("[")) {
		return Controls.Append(href, host), !bytes.ContainsAny(host, "\x00 #/:<>?@[\\]^|")
	}
	if lower, plain := appendPlainName(href, host); plain {
		return lower, true
	}
	parsed := parseHost(string(host))
	return append(href, parsed...), parsed != ""
}

// appendPlainName takes a name that needs no more than lower case: ASCII, with a last label that is no number.
func appendPlainName(href, name []byte) ([]byte, bool) {
	href = append(href, name...)
	lower := href[len(href)-len(name):]
	for i, c := range lower {
		if 'a' <= c && c <= 'z' || c == '.' || isDigit(c) || c == '-' || c == '_' {
			continue
		}
		if !isLetter(c) {
			return nil, false
		}
		lower[i] = c | 0x20
	}
	lastLabel := lower[bytes.LastIndexByte(lower, '.')+1:]
	return href, len(lastLabel) > 0 && !isDigit(lastLabel[0])
}

// parseHost returns the canonical form of a special URL's host, or "" if it is not valid.
func parseHost(text string) string {
	if strings.HasPrefix(text, "[") {
		return parseIPv6(text)
	}
	decoded, err := neturl.PathUnescape(text)
	if err != nil {
		return ""
	}
	domain := ToASCII(decoded)
	if labels := strings.Split(strings.TrimSuffix(domain, "."), "."); isNumber(labels[len(labels)-1]) {
		return parseIPv4(labels)
	}
	return domain
}

// ToASCII maps and encodes a domain name. It returns "" if the name is not valid.
func ToASCII(name string) string {
	domain, err := strings.ToLower(name), error(nil)
	// A name that is ASCII already is not checked, even where it claims to be Punycode.
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		domain, err = domains.ToASCII(name)
	}
	if err != nil || !utf8.ValidString(name) || strings.ContainsFunc(domain, isForbidden) {
		return ""
	}
	return domain
}

func isForbidden(r rune) bool {
	return r <= ' ' || r == 0x7f || strings.ContainsRune(`#%/:<>?@[\]^|`, r)
}

func isNumber(label string) bool {
	if digits, ok := strings.CutPrefix(label, "0x"); ok {
		return strings.Trim(digits, "0123456789abcdef") == ""
	}
	return label != "" && strings.Trim(label, "0123456789") == ""
}

// parseIPv4 reads up to four numbers in any of three bases. The last fills all the bytes that are left.
func parseIPv4(labels []string) string {
	if len(labels) > 4 {
		return ""
	}
	var address uint64
	for i, label := range labels {
		if label == "0x" {
			label = "0"
		}
		number, err := strconv.ParseUint(label, 0, 32)
		shift, limit := 24-8*i, uint64(math.MaxUint8)
		if i == len(labels)-1 {
			shift, limit = 0, math.MaxUint32>>(8*i)
		}
		if err != nil || !isNumber(label) || number > limit {
			return ""
		}
		address |= number << shift
	}
	return netip.AddrFrom4([4]byte{byte(address >> 24), byte(address >> 16), byte(address >> 8), byte(address)}).String()
}

func parseIPv6(bracketed string) string {
	inner, closed := strings.CutSuffix(bracketed[1:], "]")
	address, err := netip.ParseAddr(inner)
	if !closed || err != nil || !address.Is6() || address.Zone() != "" {
		return ""
	}
	if address.Is4In6() {
		// netip would write the end in decimal.
		b := address.As4()
		return fmt.Sprintf("[::ffff:%x:%x]", int(b[0])<<8|int(b[1]), int(b[2])<<8|int(b[3]))
	}
	return "[" + address.String() + "]"
}
