package resolver

import (
	"encoding/hex"
	"net/netip"
	"strconv"
	"strings"

	"github.com/miekg/dns"
)

// Record is one of this file's structs. They have the fields of Node's resolveAny.
type Record any

type addressRecord struct {
	Address string
	TTL     uint32 `js:"ttl"`
	Type    string
}

type nameRecord struct{ Value, Type string }

type mailRecord struct {
	Exchange string
	Priority uint16
	Type     string
}

type textRecord struct {
	Entries []string
	Type    string
}

type serviceRecord struct {
	Name                   string
	Port, Priority, Weight uint16
	Type                   string
}

type authorityRecord struct {
	Nsname, Hostmaster                     string
	Serial, Refresh, Retry, Expire, Minttl uint32
	Type                                   string
}

type rewriteRecord struct {
	Flags, Service, Regexp, Replacement string
	Order, Preference                   uint16
	Type                                string
}

type certificateRecord struct {
	CertUsage, Selector, Match uint8
	Data                       []byte
	Type                       string
}

// describe returns nil for a type that Node does not report.
func describe(answer dns.RR) Record {
	kind := dns.TypeToString[answer.Header().Rrtype]
	switch r := answer.(type) {
	case *dns.A:
		return addressRecord{r.A.String(), r.Hdr.Ttl, kind}
	case *dns.AAAA:
		// net.IP would show a mapped address as IPv4.
		address, _ := netip.AddrFromSlice(r.AAAA)
		return addressRecord{address.String(), r.Hdr.Ttl, kind}
	case *dns.CNAME:
		return nameRecord{relative(r.Target), kind}
	case *dns.NS:
		return nameRecord{relative(r.Ns), kind}
	case *dns.PTR:
		return nameRecord{relative(r.Ptr), kind}
	case *dns.MX:
		return mailRecord{relative(r.Mx), r.Preference, kind}
	case *dns.SRV:
		return serviceRecord{relative(r.Target), r.Port, r.Priority, r.Weight, kind}
	case *dns.SOA:
		return authorityRecord{relative(r.Ns), relative(r.Mbox), r.Serial, r.Refresh, r.Retry, r.Expire, r.Minttl, kind}
	case *dns.NAPTR:
		return rewriteRecord{unescape(r.Flags), unescape(r.Service), unescape(r.Regexp), relative(r.Replacement), r.Order, r.Preference, kind}
	case *dns.CAA:
		return map[string]any{r.Tag: r.Value, "critical": r.Flag, "type": kind}
	case *dns.TLSA:
		data, _ := hex.DecodeString(r.Certificate)
		return certificateRecord{r.Usage, r.Selector, r.MatchingType, data, kind}
	case *dns.TXT:
		entries := make([]string, len(r.Txt))
		for i, text := range r.Txt {
			entries[i] = unescape(text)
		}
		return textRecord{entries, kind}
	default:
		return nil
	}
}

func relative(name string) string { return strings.TrimSuffix(name, ".") }

// unescape undoes the \X and \DDD of a zone file. Each byte becomes one character, as in Node.
func unescape(text string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		character := text[i]
		if character == '\\' && i+1 < len(text) {
			i++
			character = text[i]
			if code, err := strconv.ParseUint(text[i:min(i+3, len(text))], 10, 8); err == nil {
				character, i = byte(code), i+2
			}
		}
		plain.WriteRune(rune(character))
	}
	return plain.String()
}
