// Package resolver finds names and addresses: through the C library, or by asking DNS servers.
// It knows nothing of JavaScript. Its functions block, and any goroutine may call them.
package resolver

import (
	"context"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/miekg/dns"
	"golang.org/x/net/idna"
)

const (
	maxNameLength     = 255
	answerCountOffset = 6
)

// Error is a failed query, by the code that Node gives it.
type Error string

func (e Error) Error() string { return string(e) }

// The ways in which a query fails.
const (
	ErrBadName        Error = "EBADNAME"
	ErrBadResponse    Error = "EBADRESP"
	ErrCancelled      Error = "ECANCELLED"
	ErrUnreachable    Error = "ECONNREFUSED"
	ErrFormat         Error = "EFORMERR"
	ErrNoData         Error = "ENODATA"
	ErrNoServer       Error = "ENOSERVER"
	ErrNotFound       Error = "ENOTFOUND"
	ErrNotImplemented Error = "ENOTIMP"
	ErrRefused        Error = "EREFUSED"
	ErrServerFailed   Error = "ESERVFAIL"
	ErrTimeout        Error = "ETIMEOUT"
)

// Client asks its servers in turn, Tries times over. The wait doubles with each round, up to MaxTimeout if that is set.
type Client struct {
	Servers             []netip.AddrPort
	Timeout, MaxTimeout time.Duration
	Tries               int
	// Local holds the address to send from, for each family that has one.
	Local []netip.Addr
}

// toASCII refuses a name with a NUL, which C would read as a shorter one.
func toASCII(name string) (string, bool) {
	if strings.ContainsRune(name, 0) {
		return "", false
	}
	if utf8.RuneCountInString(name) == len(name) {
		return name, true
	}
	encoded, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false)).ToASCII(name)
	return encoded, err == nil
}

// Query returns the records of one type, such as "MX", or of every type that Record has for "ANY".
func (c Client) Query(ctx context.Context, name, recordType string) ([]Record, error) {
	name, ok := toASCII(name)
	name = dns.Fqdn(name)
	if _, isName := dns.IsDomainName(name); !ok || !isName || strings.ContainsAny(name, " \t\r\n") {
		return nil, ErrBadName
	}
	// RFC 7686: these names must not leak to the DNS.
	if dns.IsSubDomain("onion.", name) {
		return nil, ErrNotFound
	}
	wanted := dns.StringToType[recordType]
	// Like Node's, a query has no EDNS record: a long answer comes over TCP.
	answers, err := c.ask(ctx, new(dns.Msg).SetQuestion(name, wanted))
	if err != nil {
		return nil, err
	}
	var records []Record
	for _, answer := range answers {
		if record := describe(answer); record != nil && (wanted == dns.TypeANY || wanted == answer.Header().Rrtype) {
			records = append(records, record)
		}
	}
	if len(records) == 0 {
		return nil, ErrNoData
	}
	return records, nil
}

// Reverse returns the names of an address, from the hosts file or else from the servers.
func (c Client) Reverse(ctx context.Context, address netip.Addr) ([]string, error) {
	names := HostNames(address)
	if len(names) > 0 {
		return names, nil
	}
	pointer, _ := dns.ReverseAddr(address.WithZone("").String())
	records, err := c.Query(ctx, pointer, "PTR")
	if err != nil && err != ErrCancelled {
		err = ErrNotFound
	}
	for _, record := range records {
		names = append(names, record.(nameRecord).Value)
	}
	return names, err
}

func (c Client) ask(ctx context.Context, query *dns.Msg) (answers []dns.RR, err error) {
	err = ErrNoServer
	wait := c.Timeout
	for round := 0; round < c.Tries && len(c.Servers) > 0; round++ {
		if c.MaxTimeout > 0 {
			wait = min(wait, c.MaxTimeout)
		}
		for _, server := range c.Servers {
			answers, err = c.askServer(ctx, query, server, wait)
			if ctx.Err() != nil {
				return nil, ErrCancelled
			}
			if err == nil || err == ErrNotFound || err == ErrBadResponse {
				return answers, err
			}
		}
		wait = min(2*wait, time.Hour)
	}
	return nil, err
}

func (c Client) askServer(ctx context.Context, query *dns.Msg, server netip.AddrPort, wait time.Duration) ([]dns.RR, error) {
	reply, err := c.exchange(ctx, query, "udp", server, wait)
	if err == nil && reply.Truncated {
		reply, err = c.exchange(ctx, query, "tcp", server, wait)
	}
	if err != nil {
		return nil, err
	}
	switch reply.Rcode {
	case dns.RcodeSuccess:
		return reply.Answer, nil
	case dns.RcodeNameError:
		return nil, ErrNotFound
	case dns.RcodeFormatError:
		return nil, ErrFormat
	case dns.RcodeNotImplemented:
		return nil, ErrNotImplemented
	case dns.RcodeRefused:
		return nil, ErrRefused
	default:
		return nil, ErrServerFailed
	}
}

func (c Client) dial(ctx context.Context, network string, server netip.AddrPort, deadline time.Time) (net.Conn, error) {
	var local netip.AddrPort
	for _, address := range c.Local {
		if address.Is4() == server.Addr().Is4() {
			local = netip.AddrPortFrom(address, 0)
		}
	}
	dialer := net.Dialer{Deadline: deadline}
	if network == "tcp" {
		return dialer.DialTCP(ctx, network, local, server)
	}
	return dialer.DialUDP(ctx, network, local, server)
}

// exchange ignores replies to other questions, which anyone could have sent.
func (c Client) exchange(ctx context.Context, query *dns.Msg, network string, server netip.AddrPort, wait time.Duration) (*dns.Msg, error) {
	deadline := time.Now().Add(wait)
	socket, err := c.dial(ctx, network, server, deadline)
	if err != nil {
		return nil, networkError(err)
	}
	conn := &dns.Conn{Conn: socket, UDPSize: dns.DefaultMsgSize}
	hangUp := func() { _ = conn.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	err = errors.Join(conn.SetDeadline(deadline), conn.WriteMsg(query))
	for err == nil {
		var packet []byte
		if packet, err = conn.ReadMsgHeader(nil); err != nil || binary.BigEndian.Uint16(packet) != query.Id {
			continue
		}
		reply, ok := unpack(packet)
		if !ok {
			return nil, ErrBadResponse
		}
		if isReplyTo(query, reply) {
			return reply, nil
		}
	}
	return nil, networkError(err)
}

// unpack refuses what the library lets pass: fewer answers than were announced, and answers without data.
// A reply that says it was cut short may be malformed, since it will be asked for again.
func unpack(packet []byte) (reply *dns.Msg, ok bool) {
	reply = new(dns.Msg)
	isWhole := reply.Unpack(packet) == nil && len(reply.Answer) == int(binary.BigEndian.Uint16(packet[answerCountOffset:])) &&
		!slices.ContainsFunc(reply.Answer, func(answer dns.RR) bool { return answer.Header().Rdlength == 0 })
	if !isWhole {
		reply.Answer = nil
	}
	return reply, isWhole || reply.Truncated
}

func isReplyTo(query, reply *dns.Msg) bool {
	if len(reply.Question) != 1 {
		return reply.Truncated || reply.Rcode == dns.RcodeFormatError
	}
	asked, answered := query.Question[0], reply.Question[0]
	return asked.Qtype == answered.Qtype && strings.EqualFold(asked.Name, answered.Name)
}

func networkError(err error) error {
	if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded) {
		return ErrTimeout
	}
	if errors.Is(err, dns.ErrShortRead) {
		return ErrBadResponse
	}
	return ErrUnreachable
}
