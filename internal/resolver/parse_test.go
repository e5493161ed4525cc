package resolver

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/miekg/dns"
)

func TestServers(t *testing.T) {
	for _, tt := range []struct {
		name, config string
		want         []string
	}{
		{"in order, past other lines", "search a.test\nnameserver 192.0.2.1\n# nameserver 192.0.2.9\nnameserver\tfe80::1%eth0", []string{"192.0.2.1", "fe80::1%eth0"}},
		{"a comment may touch the address", "nameserver 192.0.2.1#first\nnameserver 192.0.2.2;second", []string{"192.0.2.1", "192.0.2.2"}},
		{"a BOM and CRLF change nothing", "\ufeffnameserver 192.0.2.1\r\n", []string{"192.0.2.1"}},
		{"with no address, the machine's own", "nameserver ns.test\nnameserver\n", []string{"127.0.0.1"}},
	} {
		if got := serversIn(tt.config); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func FuzzSystemFiles(f *testing.F) {
	f.Add("nameserver ::1 # x\n192.0.2.1 a.test a\r\n")
	f.Fuzz(func(t *testing.T, file string) {
		for _, server := range serversIn(file) {
			if _, err := netip.ParseAddr(server); err != nil {
				t.Error(err)
			}
		}
		names := namesIn(file+"\n192.0.2.1 last.test # comment", netip.MustParseAddr("192.0.2.1"))
		if names[len(names)-1] != "last.test" || strings.ContainsAny(strings.Join(names, ""), "# \t\r\n") {
			t.Errorf("the names are %q", names)
		}
	})
}

func packed(f *testing.F, answers ...dns.RR) []byte {
	reply := new(dns.Msg).SetQuestion("a.test.", dns.TypeANY)
	reply.Id, reply.Answer = 1, answers
	packet, err := reply.Pack()
	if err != nil {
		f.Fatal(err)
	}
	return packet
}

func FuzzReplies(f *testing.F) {
	for _, data := range []string{
		"A 192.0.2.1", "AAAA ::ffff:192.0.2.1", `CAA 0 issue "ca.test"`, "MX 1 b.test.", `NAPTR 1 2 "u" "\255" "!a!b!" b.test.`,
		"PTR b.test.", "SOA a. b. 1 2 3 4 5", "SRV 1 2 3 b.test.", "TLSA 1 1 1 abcd", `TXT "a\"b" "\001"`,
	} {
		answer, err := dns.NewRR("a.test. 60 " + data)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(packed(f, answer))
	}
	f.Add(packed(f, &dns.A{Hdr: dns.RR_Header{Name: "a.test.", Rrtype: dns.TypeA, Class: dns.ClassINET}}))
	f.Fuzz(func(t *testing.T, packet []byte) {
		reply, ok := unpack(packet)
		if !ok {
			return
		}
		for _, answer := range reply.Answer {
			if record, isAddress := describe(answer).(addressRecord); isAddress {
				if address, err := netip.ParseAddr(record.Address); err != nil || address.Is4() != (record.Type == "A") {
					t.Errorf("an answer of type %s has the address %q", record.Type, record.Address)
				}
			}
		}
	})
}

func FuzzTextKeepsItsBytes(f *testing.F) {
	f.Add([]byte("a\\123\"\x00\xff"))
	f.Fuzz(func(t *testing.T, text []byte) {
		text = text[:min(len(text), 254)]
		size := byte(len(text))
		answer, _, err := dns.UnpackRR(append([]byte{0, 0, byte(dns.TypeTXT), 0, 1, 0, 0, 0, 0, 0, size + 1, size}, text...), 0)
		if err != nil {
			t.Fatal(err)
		}
		got := []rune(describe(answer).(textRecord).Entries[0])
		if !slices.EqualFunc(got, text, func(character rune, b byte) bool { return character == rune(b) }) {
			t.Errorf("%q became %q", text, got)
		}
	})
}
