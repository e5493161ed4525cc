package cert

import (
	"cmp"
	"encoding/asn1"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Name is a distinguished name.
type Name struct {
	Raw []byte
	// Text has a line for each part.
	Text  string
	Parts [][]Attribute
}

// Attribute is one field of a name.
type Attribute struct {
	OID   string `js:"oid"`
	Label string
	Value string
}

// GeneralName is an entry of subjectAltName or authorityInfoAccess.
type GeneralName struct {
	// Kind is as in "DNS" or "OCSP - URI".
	Kind  string
	Value string
	// Text is the value as it stands in a list: a JSON string if it might be misread there.
	Text string
}

// encoding/asn1 knows a SET by the end of its type's name.
type attributeSET []struct {
	Type  asn1.ObjectIdentifier
	Value asn1.RawValue
}

func (n *Name) parse(der []byte) bool {
	var sets []attributeSET
	if !decodes(der, &sets) {
		return false
	}
	for _, set := range sets {
		var part []Attribute
		for _, a := range set {
			part = append(part, Attribute{a.Type.String(), nameOf(a.Type.String()), textOf(a.Value)})
		}
		n.Parts = append(n.Parts, part)
	}
	n.Raw, n.Text = der, joinParts(n.Parts, "\n", " + ", true)
	return true
}

func textOf(value asn1.RawValue) string {
	const universalString = 28
	var letters []rune
	switch value.Tag {
	case asn1.TagUTF8String:
		return strings.ToValidUTF8(string(value.Bytes), string(utf8.RuneError))
	case asn1.TagBMPString:
		units := make([]uint16, len(value.Bytes)/2)
		_, _ = binary.Decode(value.Bytes, binary.BigEndian, units)
		letters = utf16.Decode(units)
	case universalString:
		letters = make([]rune, len(value.Bytes)/4)
		_, _ = binary.Decode(value.Bytes, binary.BigEndian, letters)
	default:
		for _, b := range value.Bytes {
			letters = append(letters, rune(b))
		}
	}
	return string(letters)
}

// joinParts escapes values as RFC 2253 does.
func joinParts(parts [][]Attribute, betweenParts, withinPart string, escapeControls bool) string {
	var text strings.Builder
	for i, part := range parts {
		for j, a := range part {
			if j > 0 {
				text.WriteString(withinPart)
			} else if i > 0 {
				text.WriteString(betweenParts)
			}
			text.WriteString(a.Label + "=")
			for at, letter := range a.Value {
				atEdge := at == 0 && (letter == '#' || letter == ' ') || at == len(a.Value)-1 && letter == ' '
				switch {
				case escapeControls && (letter < ' ' || letter == 0x7f):
					fmt.Fprintf(&text, `\%02X`, letter)
				case atEdge || strings.ContainsRune(`,+"\<>;`, letter):
					text.WriteString(`\` + string(letter))
				default:
					text.WriteRune(letter)
				}
			}
		}
	}
	return text.String()
}

// quoted returns text as a JSON string without commas, unless it is harmless in a list.
func quoted(text string, unicodeIsPlain bool) string {
	unusual := func(r rune) bool { return r < ' ' || r == ',' || r == 0x7f || r > 0x7f && !unicodeIsPlain }
	if !strings.ContainsFunc(text, unusual) && !strings.ContainsAny(text, `"\'`) {
		return text
	}
	var out strings.Builder
	for _, letter := range text {
		switch {
		case unusual(letter):
			fmt.Fprintf(&out, `\u%04x`, letter)
		case letter == '"' || letter == '\\':
			out.WriteString(`\` + string(letter))
		default:
			out.WriteRune(letter)
		}
	}
	return `"` + out.String() + `"`
}

const unsupported = "<unsupported>"

func readGeneralName(value asn1.RawValue) GeneralName {
	kinds := [...]string{"othername", "email", "DNS", "X400Name", "DirName", "EdiPartyName", "URI", "IP Address", "Registered ID"}
	if value.Class != asn1.ClassContextSpecific || value.Tag >= len(kinds) {
		return GeneralName{"othername", unsupported, unsupported}
	}
	kind, text, isUnicode := kinds[value.Tag], unsupported, false
	switch kind {
	case "othername":
		text, isUnicode = otherNameText(value.FullBytes)
	case "email", "DNS", "URI":
		text = textOf(value)
	case "DirName":
		if name := new(Name); name.parse(value.Bytes) {
			slices.Reverse(name.Parts)
			text, isUnicode = joinParts(name.Parts, ",", "+", false), true
		}
	case "IP Address":
		text = addressText(value.Bytes)
	case "Registered ID":
		var id asn1.ObjectIdentifier
		if _, err := asn1.UnmarshalWithParams(value.FullBytes, &id, "tag:8"); err == nil {
			text = id.String()
		}
	}
	return GeneralName{kind, text, quoted(text, isUnicode)}
}

func addressText(raw []byte) string {
	address, ok := netip.AddrFromSlice(raw)
	if !ok {
		return fmt.Sprintf("<invalid length=%d>", len(raw))
	}
	if address.Is4() {
		return address.String()
	}
	var groups []string
	for pair := range slices.Chunk(raw, 2) {
		groups = append(groups, fmt.Sprintf("%X", binary.BigEndian.Uint16(pair)))
	}
	return strings.Join(groups, ":")
}

// CanonicalAddress returns an IP address as a GeneralName shows it, or "" if it is not one.
func CanonicalAddress(text string) string {
	address, err := netip.ParseAddr(text)
	if err != nil || address.Zone() != "" {
		return ""
	}
	return addressText(address.AsSlice())
}

func otherNameText(der []byte) (text string, isUnicode bool) {
	var other struct {
		Type    asn1.ObjectIdentifier
		Wrapped asn1.RawValue
	}
	var value asn1.RawValue
	if _, err := asn1.UnmarshalWithParams(der, &other, "tag:0"); err != nil || !decodes(other.Wrapped.Bytes, &value) {
		return unsupported, false
	}
	label := map[string]string{
		"1.3.6.1.5.5.7.8.5": "XmppAddr", "1.3.6.1.5.5.7.8.7": "SRVName", "1.3.6.1.5.5.7.8.8": "NAIRealm",
		"1.3.6.1.5.5.7.8.9": "SmtpUTF8Mailbox", "1.3.6.1.4.1.311.20.2.3": "UPN",
	}[other.Type.String()]
	wantedTag := asn1.TagUTF8String
	if label == "SRVName" {
		wantedTag = asn1.TagIA5String
	}
	if label == "" || value.Tag != wantedTag {
		return unsupported, false
	}
	return label + ":" + textOf(value), wantedTag == asn1.TagUTF8String
}

var labels = [...]struct{ oid, label string }{
	{"2.5.4.3", "CN"}, {"2.5.4.4", "SN"}, {"2.5.4.5", "serialNumber"}, {"2.5.4.6", "C"}, {"2.5.4.7", "L"},
	{"2.5.4.8", "ST"}, {"2.5.4.9", "street"}, {"2.5.4.10", "O"}, {"2.5.4.11", "OU"}, {"2.5.4.12", "title"},
	{"2.5.4.13", "description"}, {"2.5.4.15", "businessCategory"}, {"2.5.4.17", "postalCode"}, {"2.5.4.41", "name"},
	{"2.5.4.42", "GN"}, {"2.5.4.43", "initials"}, {"2.5.4.44", "generationQualifier"}, {"2.5.4.46", "dnQualifier"},
	{"2.5.4.65", "pseudonym"}, {"2.5.4.97", "organizationIdentifier"},
	{"1.2.840.113549.1.9.1", "emailAddress"}, {"1.2.840.113549.1.9.2", "unstructuredName"},
	{"0.9.2342.19200300.100.1.1", "UID"}, {"0.9.2342.19200300.100.1.25", "DC"},
	{"1.3.6.1.4.1.311.60.2.1.1", "jurisdictionL"}, {"1.3.6.1.4.1.311.60.2.1.2", "jurisdictionST"},
	{"1.3.6.1.4.1.311.60.2.1.3", "jurisdictionC"},
	{"1.3.6.1.5.5.7.48.1", "OCSP"}, {"1.3.6.1.5.5.7.48.2", "CA Issuers"},
}

// nameOf returns OpenSSL's name for an attribute or an access method, or else the OID.
func nameOf(oid string) string {
	var label string
	for _, known := range labels {
		if known.oid == oid {
			label = known.label
		}
	}
	return cmp.Or(label, oid)
}
