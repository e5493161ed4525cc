// Package url parses and edits the URLs that are not already in canonical form. A URL crosses as its href.
package url

import (
	"golang.org/x/net/idna"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// A parser holds only its options.
var parser = whatwg.NewParser(whatwg.WithPathPercentEncodeSet(whatwg.PathPercentEncodeSet.Set('^')))

// parse returns the href of input, or "" if it is no URL. The base, if not empty, is an href.
//
//op:sync
func parse(input, base string) string {
	parsed, err := parser.ParseRef(base, input)
	if err != nil {
		return ""
	}
	return parsed.Href(false)
}

// edit returns an href after an assignment to one of its parts.
//
//op:sync
func edit(href, part, value string) string {
	parsed, err := parser.Parse(href)
	if err != nil {
		return href
	}
	switch part {
	case "protocol":
		parsed.SetProtocol(value)
	case "username":
		parsed.SetUsername(value)
	case "password":
		parsed.SetPassword(value)
	case "host":
		parsed.SetHost(value)
	case "hostname":
		parsed.SetHostname(value)
	case "port":
		parsed.SetPort(value)
	case "pathname":
		parsed.SetPathname(value)
	}
	return parsed.Href(false)
}

// toUnicode decodes the Punycode labels of a canonical host name.
//
//op:sync
func toUnicode(hostname string) string {
	decoded, _ := idna.Punycode.ToUnicode(hostname) // A label that does not decode stays as it is.
	return decoded
}

// encodeLabel returns the Punycode form of a label that is not ASCII, prefix included, or "" if it overflows.
//
//op:sync
func encodeLabel(label string) string {
	encoded, err := idna.Punycode.ToASCII(label)
	if err != nil {
		return ""
	}
	return encoded
}
