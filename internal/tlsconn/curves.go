package tlsconn

import (
	"crypto/tls"
	"slices"
	"strings"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// parseCurves passes over the groups that only OpenSSL has, provided that one is left.
func parseCurves(text string) (curves []tls.CurveID, err error) {
	if text == "" || text == "auto" {
		return nil, nil
	}
	for name := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == ':' || r == '/' }) {
		switch name = strings.TrimLeft(name, "*"); strings.TrimPrefix(name, "?") {
		case "x25519":
			curves = append(curves, tls.X25519)
		case "p-256", "prime256v1", "secp256r1":
			curves = append(curves, tls.CurveP256)
		case "p-384", "secp384r1":
			curves = append(curves, tls.CurveP384)
		case "p-521", "secp521r1":
			curves = append(curves, tls.CurveP521)
		case "x25519mlkem768":
			curves = append(curves, tls.X25519MLKEM768)
		case "secp256r1mlkem768":
			curves = append(curves, tls.SecP256r1MLKEM768)
		case "secp384r1mlkem1024":
			curves = append(curves, tls.SecP384r1MLKEM1024)
		case "x448", "secp256k1", "ffdhe2048", "ffdhe3072", "ffdhe4096", "ffdhe6144", "ffdhe8192":
		default:
			if !strings.HasPrefix(name, "?") {
				return nil, ossl.Failed("Failed to set ECDH curve")
			}
		}
	}
	if len(curves) == 0 {
		return nil, ossl.Failed("Failed to set ECDH curve")
	}
	return curves, nil
}

// allowsClassicCurve reports whether a key exchange before TLS 1.3 may use the curve.
func (c *Context) allowsClassicCurve(id tls.CurveID) bool {
	isClassic := id == tls.X25519 || id == tls.CurveP256 || id == tls.CurveP384 || id == tls.CurveP521
	return isClassic && (c.curves == nil || slices.Contains(c.curves, id))
}
