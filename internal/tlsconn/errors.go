package tlsconn

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"reflect"
	"strings"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// Error is a failure under the number and reason that OpenSSL's TLS gives it, which programs test for.
type Error struct {
	Number int
	Reason string
	// Detail is the account of crypto/tls, if it has one.
	Detail string
}

func (e *Error) Error() string {
	return strings.TrimSuffix(ossl.SSL.Reason(e.Number, e.Reason).Error()+":"+e.Detail, ":")
}

// ErrorCode returns Node's code for the failure, and the properties that go with it.
func (e *Error) ErrorCode() (code string, properties map[string]any) {
	code, properties = ossl.SSL.Reason(e.Number, e.Reason).ErrorCode()
	return strings.Replace(code, "OSSL_", "", 1), properties
}

func malformedCertificate() error { return ossl.PEM.Reason(0x8000D, "ASN1 lib") }

func noSharedCipher() *Error { return &Error{Number: 193, Reason: "no shared cipher"} }

// OpenSSL numbers a peer's alert this far above the alert's own number.
const alertOffset = 1000

var alertReasons = [...]string{
	10: "ssl/tls alert unexpected message", 20: "ssl/tls alert bad record mac", 22: "tlsv1 alert record overflow",
	40: "ssl/tls alert handshake failure", 42: "ssl/tls alert bad certificate",
	43: "ssl/tls alert unsupported certificate", 44: "ssl/tls alert certificate revoked",
	45: "ssl/tls alert certificate expired", 46: "ssl/tls alert certificate unknown",
	47: "ssl/tls alert illegal parameter", 48: "tlsv1 alert unknown ca", 49: "tlsv1 alert access denied",
	50: "tlsv1 alert decode error", 51: "tlsv1 alert decrypt error", 70: "tlsv1 alert protocol version",
	71: "tlsv1 alert insufficient security", 80: "tlsv1 alert internal error",
	86: "tlsv1 alert inappropriate fallback", 90: "tlsv1 alert user cancelled", 100: "tlsv1 alert no renegotiation",
	109: "tlsv13 alert missing extension", 110: "tlsv1 unsupported extension", 112: "tlsv1 unrecognized name",
	116: "tlsv13 alert certificate required", 120: "tlsv1 alert no application protocol",
}

// crypto/tls has no types for these, so they are known by their words.
var localReasons = [...]struct {
	words  string
	number int
	reason string
}{
	{"unsupported versions", 258, "unsupported protocol"},
	{"unsupported protocol version", 258, "unsupported protocol"},
	{"no supported versions satisfy", 191, "no protocols available"},
	{"no cipher suite supported", 193, "no shared cipher"},
	{"no key exchanges supported", 101, "no suitable key share"},
	{"unsupported application protocols", 235, "no application protocol"},
	{"didn't provide a certificate", 199, "peer did not return a certificate"},
	{"oversized record", 198, "packet length too long"},
	{"SSLv2 handshake", 252, "unknown protocol"},
	{"bad record MAC", 281, "decryption failed or bad record mac"},
	{"unexpected", 244, "unexpected message"},
	{"no renegotiation", 339, "no renegotiation"},
	{"signature", 123, "bad signature"},
}

func describe(err error) *Error {
	if remote, ok := errors.AsType[*net.OpError](err); ok && remote.Op == "remote error" {
		if alert := reflect.ValueOf(remote.Err); alert.CanUint() {
			return describeAlert(int(alert.Uint()))
		}
	}
	detail := strings.TrimPrefix(err.Error(), "tls: ")
	for _, known := range localReasons {
		if strings.Contains(detail, known.words) {
			return &Error{Number: known.number, Reason: known.reason, Detail: detail}
		}
	}
	header, ok := errors.AsType[tls.RecordHeaderError](err)
	switch start := string(header.RecordHeader[:4]); {
	case !ok:
		return &Error{Number: 229, Reason: "ssl handshake failure", Detail: detail}
	case start == "GET " || start == "POST" || start == "HEAD" || start == "PUT ":
		return &Error{Number: 156, Reason: "http request", Detail: detail}
	default:
		return &Error{Number: 267, Reason: "wrong version number", Detail: detail}
	}
}

func describeAlert(number int) *Error {
	reason := "unknown alert type"
	if number < len(alertReasons) {
		reason = cmp.Or(alertReasons[number], reason)
	}
	return &Error{Number: alertOffset + number, Reason: reason, Detail: fmt.Sprint("SSL alert number ", number)}
}
