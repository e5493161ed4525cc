package test

import (
	"fmt"
	"net"
	"os/exec"
	"strings"
	"testing"

	"github.com/miekg/dns"
)

const testZone = `
site.test. 60 A 192.0.2.1
site.test. 60 AAAA 2001:db8::1
site.test. 60 CAA 0 issue "ca.test"
site.test. 60 MX 10 mail.test.
site.test. 60 NAPTR 1 2 "u" "sip" "!a!b!" x.test.
site.test. 60 NS ns.test.
site.test. 60 SOA ns.test. admin.test. 1 2 3 4 5
site.test. 60 SRV 1 2 5060 sip.test.
site.test. 60 TXT "say \"hi\"" "twice"
alias.test. 60 CNAME site.test.
xn--bcher-kva.test. 60 A 192.0.2.2
1.2.0.192.in-addr.arpa. 60 PTR site.test.
$GENERATE 1-200 many.test. 60 A 198.51.100.$
`

func answerFromZone(w dns.ResponseWriter, query *dns.Msg) {
	question := query.Question[0]
	reply := new(dns.Msg).SetRcode(query, dns.RcodeNameError)
	zone := dns.NewZoneParser(strings.NewReader(testZone), ".", "")
	for record, ok := zone.Next(); ok; record, ok = zone.Next() {
		if header := record.Header(); strings.EqualFold(header.Name, question.Name) {
			if reply.Rcode = dns.RcodeSuccess; header.Rrtype == question.Qtype {
				reply.Answer = append(reply.Answer, record)
			}
		}
	}
	switch question.Name {
	case "silent.test.":
		return
	case "broken.test.":
		reply.Rcode = dns.RcodeServerFailure
	}
	if w.LocalAddr().Network() == "udp" {
		reply.Truncate(dns.MinMsgSize)
	}
	_ = w.WriteMsg(reply)
}

// serveZone returns the address of a server that answers over both UDP and TCP.
func serveZone() (address string, stop func(), err error) {
	for range 10 {
		var listener net.Listener
		var socket net.PacketConn
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			break
		}
		if socket, err = net.ListenPacket("udp", listener.Addr().String()); err != nil {
			_ = listener.Close()
			continue
		}
		go func() { _ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(answerFromZone)) }()
		go func() { _ = dns.ActivateAndServe(nil, socket, dns.HandlerFunc(answerFromZone)) }()
		return listener.Addr().String(), func() { _, _ = listener.Close(), socket.Close() }, nil
	}
	return "", nil, fmt.Errorf("no port is free for both protocols: %w", err)
}

func TestResolverAgainstAServer(t *testing.T) {
	t.Parallel()
	address, stop, err := serveZone()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	command := exec.CommandContext(t.Context(), nodus(t), "js/net/fixtures/resolve.js", address)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
