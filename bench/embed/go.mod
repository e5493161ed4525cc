// A module of its own, so that goja is no dependency of nodus.
module github.com/nodus-runtime/nodus/bench/embed

go 1.26.0

require (
	github.com/dop251/goja v0.0.0-20261118204651-8dfece3d1e1d
	github.com/evanw/esbuild v0.28.2
	github.com/nodus-runtime/nodus v0.0.0
)

require (
	filippo.io/bigmod v0.1.0 // indirect
	github.com/ProtonMail/go-crypto v1.5.2 // indirect
	github.com/cloudflare/circl v1.6.5 // indirect
	github.com/decred/dcrd/dcrec/secp256k1/v4 v4.4.1 // indirect
	github.com/dlclark/regexp2/v2 v2.11.0 // indirect
	github.com/go-sourcemap/sourcemap v2.1.3+incompatible // indirect
	github.com/google/pprof v0.0.0-20230207041349-798e818bf904 // indirect
	github.com/miekg/dns v1.1.74 // indirect
	github.com/pion/dtls/v3 v3.1.16 // indirect
	github.com/tidwall/gjson v1.22.1 // indirect
	github.com/tidwall/match v1.2.2 // indirect
	github.com/tidwall/pretty v1.3.2 // indirect
	github.com/zeebo/xxh3 v1.2.1 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/crypto/x509roots/fallback v0.0.0-20261202032733-168022f7de66 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	software.sslmate.com/src/go-pkcs12 v0.8.0 // indirect
)

replace github.com/nodus-runtime/nodus => ../..
