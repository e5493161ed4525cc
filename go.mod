module github.com/nodus-runtime/nodus

go 1.26.0

require golang.org/x/sys v0.51.0

require (
	github.com/evanw/esbuild v0.28.2 // indirect
	github.com/miekg/dns v1.1.74 // indirect
	github.com/tidwall/gjson v1.22.1 // indirect
	github.com/tidwall/match v1.2.2 // indirect
	github.com/tidwall/pretty v1.3.2 // indirect
	github.com/zeebo/xxh3 v1.2.1 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/crypto/x509roots/fallback v0.0.0-20261202032733-168022f7de66 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
	software.sslmate.com/src/go-pkcs12 v0.7.4 // indirect
)
