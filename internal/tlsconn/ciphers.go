package tlsconn

import (
	"crypto/tls"
	"slices"
	"strings"
)

const defaultSecurityLevel = 2

type suite struct {
	id      uint16
	version uint16 // the first that has it
	name    string // OpenSSL's
	bits    int
	groups  string // the aliases that select it, each between spaces
}

const (
	ecdhe   = " ECDHE EECDH kEECDH kECDHE ECDH"
	byECDSA = ecdhe + " ECDSA aECDSA"
	byRSA   = ecdhe + " aRSA"
	onlyRSA = " RSA kRSA aRSA"
	gcm128  = " AES AES128 AESGCM TLSv1.2 "
	gcm256  = " AES AES256 AESGCM TLSv1.2 "
	chacha  = " CHACHA20 TLSv1.2 "
	cbcSHA2 = " AES AES128 CBC SHA256 TLSv1.2 "
	cbc128  = " AES AES128 CBC SHA SHA1 "
	cbc256  = " AES AES256 CBC SHA SHA1 "
)

// The suites that both OpenSSL's defaults and Go have, in OpenSSL's order.
var suites = [...]suite{
	{tls.TLS_AES_256_GCM_SHA384, tls.VersionTLS13, "TLS_AES_256_GCM_SHA384", 256, ""},
	{tls.TLS_CHACHA20_POLY1305_SHA256, tls.VersionTLS13, "TLS_CHACHA20_POLY1305_SHA256", 256, ""},
	{tls.TLS_AES_128_GCM_SHA256, tls.VersionTLS13, "TLS_AES_128_GCM_SHA256", 128, ""},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384, tls.VersionTLS12, "ECDHE-ECDSA-AES256-GCM-SHA384", 256, byECDSA + gcm256},
	{tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384, tls.VersionTLS12, "ECDHE-RSA-AES256-GCM-SHA384", 256, byRSA + gcm256},
	{tls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, tls.VersionTLS12, "ECDHE-ECDSA-CHACHA20-POLY1305", 256, byECDSA + chacha},
	{tls.TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256, tls.VersionTLS12, "ECDHE-RSA-CHACHA20-POLY1305", 256, byRSA + chacha},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tls.VersionTLS12, "ECDHE-ECDSA-AES128-GCM-SHA256", 128, byECDSA + gcm128},
	{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, tls.VersionTLS12, "ECDHE-RSA-AES128-GCM-SHA256", 128, byRSA + gcm128},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256, tls.VersionTLS12, "ECDHE-ECDSA-AES128-SHA256", 128, byECDSA + cbcSHA2},
	{tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256, tls.VersionTLS12, "ECDHE-RSA-AES128-SHA256", 128, byRSA + cbcSHA2},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA, tls.VersionTLS10, "ECDHE-ECDSA-AES256-SHA", 256, byECDSA + cbc256 + "TLSv1 "},
	{tls.TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA, tls.VersionTLS10, "ECDHE-RSA-AES256-SHA", 256, byRSA + cbc256 + "TLSv1 "},
	{tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA, tls.VersionTLS10, "ECDHE-ECDSA-AES128-SHA", 128, byECDSA + cbc128 + "TLSv1 "},
	{tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA, tls.VersionTLS10, "ECDHE-RSA-AES128-SHA", 128, byRSA + cbc128 + "TLSv1 "},
	{tls.TLS_RSA_WITH_AES_256_GCM_SHA384, tls.VersionTLS12, "AES256-GCM-SHA384", 256, onlyRSA + gcm256},
	{tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.VersionTLS12, "AES128-GCM-SHA256", 128, onlyRSA + gcm128},
	{tls.TLS_RSA_WITH_AES_128_CBC_SHA256, tls.VersionTLS12, "AES128-SHA256", 128, onlyRSA + cbcSHA2},
	{tls.TLS_RSA_WITH_AES_256_CBC_SHA, tls.VersionTLS10, "AES256-SHA", 256, onlyRSA + cbc256 + "SSLv3 "},
	{tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.VersionTLS10, "AES128-SHA", 128, onlyRSA + cbc128 + "SSLv3 "},
}

func suiteByID(id uint16) *suite {
	for i := range suites {
		if suites[i].id == id {
			return &suites[i]
		}
	}
	return nil
}

// CipherNames returns OpenSSL's names for the supported suites.
func CipherNames() []string {
	names := make([]string, len(suites))
	for i, s := range suites {
		names[i] = s.name
	}
	return names
}

// Cipher returns OpenSSL's name for the connection's suite, and the first version of TLS that had it.
func (s *Summary) Cipher() (name string, since uint16) {
	found := suiteByID(s.CipherSuite)
	return found.name, found.version
}

func (s *suite) has(group string) bool { return strings.Contains(s.groups, " "+group+" ") }

// matches takes a suite's name, or aliases joined by "+". Aliases never select a suite of TLS 1.3.
func (s *suite) matches(selector string) bool {
	if selector == s.name {
		return true
	}
	for group := range strings.SplitSeq(selector, "+") {
		if s.groups == "" || group != "ALL" && group != "DEFAULT" && group != "HIGH" && !s.has(group) {
			return false
		}
	}
	return true
}

// cipherList holds suites by preference: those of TLS 1.3, and the older ones.
type cipherList struct {
	modern, legacy []uint16
	securityLevel  int
}

// parseCiphers reads OpenSSL's cipher list format, mixed with the names of TLS 1.3 suites. Like OpenSSL, it
// passes over what it does not know.
func parseCiphers(text string) (cipherList, error) {
	list := cipherList{legacy: []uint16{}, securityLevel: defaultSecurityLevel}
	var chosen []*suite
	var banned []string
	namesModern, namesLegacy := false, false
	isSeparator := func(r rune) bool { return strings.ContainsRune(":, ;", r) }
	for rule := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "@", ":@"), isSeparator) {
		selector := strings.TrimLeft(rule, "!+-")
		selected := func(s *suite) bool { return s.matches(selector) }
		isModern := strings.HasPrefix(selector, "TLS_")
		switch level, setsLevel := strings.CutPrefix(rule, "@SECLEVEL="); {
		case setsLevel && len(level) == 1 && level >= "0" && level <= "5":
			list.securityLevel = int(level[0] - '0')
		case rule == "@STRENGTH":
			slices.SortStableFunc(chosen, func(a, b *suite) int { return b.bits - a.bits })
		case rule[0] == '!':
			banned = append(banned, selector)
		case rule[0] == '-':
			chosen = slices.DeleteFunc(chosen, selected)
		case rule[0] == '+':
			moved := slices.DeleteFunc(slices.Clone(chosen), func(s *suite) bool { return !selected(s) })
			chosen = append(slices.DeleteFunc(chosen, selected), moved...)
		default:
			namesModern, namesLegacy = namesModern || isModern, namesLegacy || !isModern
			chosen = addSuites(chosen, selected)
		}
	}
	if !namesModern {
		chosen = addSuites(chosen, func(s *suite) bool { return s.version == tls.VersionTLS13 })
	}
	for _, s := range chosen {
		switch {
		case slices.ContainsFunc(banned, s.matches):
		case s.version == tls.VersionTLS13:
			list.modern = append(list.modern, s.id)
		default:
			list.legacy = append(list.legacy, s.id)
		}
	}
	if namesModern && len(list.modern) == 0 || namesLegacy && len(list.legacy) == 0 {
		return list, &Error{Number: 185, Reason: "no cipher match"}
	}
	return list, nil
}

func addSuites(chosen []*suite, selected func(*suite) bool) []*suite {
	for i := range suites {
		if s := &suites[i]; selected(s) && !slices.Contains(chosen, s) {
			chosen = append(chosen, s)
		}
	}
	return chosen
}
