// Package jsname spells Go's names as JavaScript does.
package jsname

import (
	"strings"
	"unicode"
)

// Of returns an exported name in lower camel case: Name is name, URL is url and TLSVersion is tlsVersion.
func Of(name string) string {
	capitals := strings.IndexFunc(name, unicode.IsLower)
	switch {
	case capitals < 0:
		capitals = len(name)
	case capitals > 1 && name[capitals-1] <= unicode.MaxASCII:
		capitals--
	}
	return strings.ToLower(name[:capitals]) + name[capitals:]
}

// OfField returns a struct field's name and whether its zero value is left out, given its `js` tag.
// The name is "-" for a field that never crosses.
func OfField(name, tag string) (jsName string, omitZero bool) {
	jsName, option, _ := strings.Cut(tag, ",")
	if jsName == "" {
		jsName = Of(name)
	}
	return jsName, option == "omitzero"
}
