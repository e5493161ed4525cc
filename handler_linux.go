package nodus

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"strconv"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// peerHeader tells lib/internal/embed/http.js who the client is. It is removed before the handler runs.
const peerHeader = "Nodus-Peer"

const maxIdleConnections = 1024

// Handler serves requests with a JavaScript request listener, such as an Express app, or with an
// http.Server that is not listening. It needs no grant. Bodies stream both ways, and upgrades work.
// When the runtime has ended, requests get status 502.
func Handler(listener Value) http.Handler {
	return proxyTo(func() (Value, error) { return listener, nil })
}

// Handler is like the function Handler, and spreads connections over the entries of all the runtimes.
func (p *Pool) Handler() http.Handler {
	var turn atomic.Uint64
	return proxyTo(func() (Value, error) {
		_, entry, err := p.live(p.members[turn.Add(1)%uint64(len(p.members))])
		return entry, err
	})
}

// Requests cross as HTTP over socket pairs, so that JavaScript gets real requests and responses.
func proxyTo(pick func() (Value, error)) http.Handler {
	proxy := &httputil.ReverseProxy{
		Rewrite: forwardAsIs,
		Transport: &http.Transport{
			DialContext: func(context.Context, string, string) (net.Conn, error) {
				listener, err := pick()
				if err != nil {
					return nil, err
				}
				return connect(listener)
			},
			DisableCompression:  true,
			MaxIdleConnsPerHost: maxIdleConnections,
		},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A handler may answer while it still reads. HTTP/2 needs no asking.
		_ = http.NewResponseController(w).EnableFullDuplex()
		proxy.ServeHTTP(w, r)
	})
}

// forwardAsIs undoes what ReverseProxy does for a proxy's sake.
func forwardAsIs(r *httputil.ProxyRequest) {
	r.Out.URL.Scheme, r.Out.URL.Host, r.Out.URL.RawQuery = "http", "nodus", r.In.URL.RawQuery
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values := r.In.Header[name]; values != nil {
			r.Out.Header[name] = values
		}
	}
	address, port, _ := net.SplitHostPort(r.In.RemoteAddr)
	r.Out.Header.Set(peerHeader, strconv.FormatBool(r.In.TLS != nil)+","+address+","+port)
}

func connect(listener Value) (net.Conn, error) {
	if listener.isPrimitive() {
		return nil, cannotConvert("a handler must be a function or a server")
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	ours := os.NewFile(uintptr(pair[0]), "nodus")
	defer func() { _ = ours.Close() }()
	rt, handedOver := listener.rt, false
	err = rt.do(context.Background(), func() error {
		handedOver = true
		rt.env.Host.Adopt(pair[1])
		_, err := rt.invoke("serve", listener, pair[1])
		return err
	})
	if !handedOver {
		_ = unix.Close(pair[1])
	}
	if err != nil {
		return nil, err
	}
	return net.FileConn(ours)
}
