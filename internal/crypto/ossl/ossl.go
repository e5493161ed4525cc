// Package ossl words failures as OpenSSL does, since Node programs test those codes and messages.
// No OpenSSL code is involved.
package ossl

import (
	"fmt"
	"strings"
)

// Library is one of OpenSSL's sources of errors.
type Library struct {
	number int
	name   string
	prefix string
}

// The libraries that nodus's failures fall under.
var (
	BigNum   = Library{3, "bignum routines", "BN_"}
	RSA      = Library{4, "rsa routines", "RSA_"}
	DH       = Library{5, "Diffie-Hellman routines", "DH_"}
	EVP      = Library{6, "digital envelope routines", "EVP_"}
	PEM      = Library{9, "PEM routines", "PEM_"}
	DSA      = Library{10, "dsa routines", "DSA_"}
	X509     = Library{11, "x509 certificate routines", "X509_"}
	ASN1     = Library{13, "asn1 encoding routines", "ASN1_"}
	Common   = Library{15, "common libcrypto routines", "CRYPTO_"}
	EC       = Library{16, "elliptic curve routines", "EC_"}
	SSL      = Library{20, "SSL routines", "SSL_"}
	PKCS12   = Library{35, "PKCS12 routines", "PKCS12_"}
	Provider = Library{57, "Provider routines", ""}
	Decoder  = Library{60, "DECODER routines", ""}
)

// Error is a failure with one of OpenSSL's reasons.
type Error struct {
	Library Library
	Number  int
	Reason  string
}

func (e Error) Error() string {
	return fmt.Sprintf("error:%08X:%s::%s", e.Library.number<<23|e.Number, e.Library.name, e.Reason)
}

// ErrorCode returns the code and properties that Node gives the error.
func (e Error) ErrorCode() (string, map[string]any) {
	code := "ERR_OSSL_" + e.Library.prefix + strings.ToUpper(strings.ReplaceAll(e.Reason, " ", "_"))
	return code, map[string]any{"library": e.Library.name, "reason": e.Reason}
}

// Reason returns the library's error with that number and text.
func (l Library) Reason(number int, text string) Error { return Error{l, number, text} }

// NodeError is a failure that Node words itself.
type NodeError struct{ Code, Message string }

func (e NodeError) Error() string { return e.Message }

// ErrorCode returns the code.
func (e NodeError) ErrorCode() (string, map[string]any) { return e.Code, nil }

// Failed returns Node's error for an operation that failed.
func Failed(message string) NodeError { return NodeError{"ERR_CRYPTO_OPERATION_FAILED", message} }
