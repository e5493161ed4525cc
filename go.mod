module github.com/nodus-runtime/nodus

go 1.26.0

// Node programs may use RSA keys of under 1024 bits.
godebug rsa1024min=0

// OpenSSL accepts a certificate whose serial number is negative.
godebug x509negativeserial=1

require (
	filippo.io/bigmod v0.1.0
	github.com/ProtonMail/go-crypto v1.5.2
	github.com/cloudflare/circl v1.6.5
	github.com/decred/dcrd/dcrec/secp256k1/v4 v4.4.1
	github.com/evanw/esbuild v0.28.2
	github.com/miekg/dns v1.1.74
	github.com/pion/dtls/v3 v3.1.16
	github.com/tidwall/gjson v1.22.1
	github.com/zeebo/xxh3 v1.2.1
	golang.org/x/crypto v0.62.0
	golang.org/x/crypto/x509roots/fallback v0.0.0-20261202032733-168022f7de66
	golang.org/x/net v0.65.0
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
	pgregory.net/rapid v1.3.0
	software.sslmate.com/src/go-pkcs12 v0.8.0
)

require (
	github.com/tidwall/match v1.2.2 // indirect
	github.com/tidwall/pretty v1.3.2 // indirect
)
