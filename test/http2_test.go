package test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

func onlyHTTP2() *http.Protocols {
	protocols := &http.Protocols{}
	protocols.SetHTTP2(true)
	protocols.SetUnencryptedHTTP2(true)
	return protocols
}

// The bodies outgrow the windows, and all share one connection.
func TestNetHTTPAgainstOurHTTP2Server(t *testing.T) {
	withEchoPeers(t, func(t *testing.T, peer echoPeer) {
		t.Helper()
		origin := peer.startOurs(t, "--http2")
		peer.Client().Transport.(*http.Transport).Protocols = onlyHTTP2()
		var clients sync.WaitGroup
		for client := range 16 {
			clients.Go(func() {
				for turn := range 12 {
					body := bytes.Repeat(fmt.Appendf(nil, "%d.%d ", client, turn), turn*turn*turn*20)
					if err := peer.checkEcho(origin, []string{"/whole", "/stream"}[(client+turn)%2], body); err != nil {
						t.Error(err)
						return
					}
				}
			})
		}
		clients.Wait()
	})
}

func TestCurlAgainstOurHTTP2Server(t *testing.T) {
	if features, _ := exec.CommandContext(t.Context(), "curl", "--version").Output(); !bytes.Contains(features, []byte("HTTP2")) {
		t.Skip("curl with HTTP/2 is not installed")
	}
	withEchoPeers(t, func(t *testing.T, peer echoPeer) {
		t.Helper()
		origin, body := peer.startOurs(t, "--http2"), strings.Repeat("text ", 400_000)
		curl := exec.CommandContext(t.Context(), "curl", "-sS", "--noproxy", "*", "--http2-prior-knowledge",
			"--write-out", "%{http_version}", "--data-binary", "@-", origin)
		curl.Stdin, curl.Env = strings.NewReader(body), append(os.Environ(), "CURL_CA_BUNDLE="+peer.certFile)
		if output, err := curl.CombinedOutput(); err != nil || string(output) != body+"2" {
			t.Errorf("got %d bytes, want %d: %v: %.200s", len(output), len(body)+1, err, output)
		}
	})
}

func TestOurHTTP2ClientAgainstNetHTTP(t *testing.T) {
	for _, secure := range []bool{false, true} {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			w.Header().Set("Long", r.Header.Get("Long"))
			w.Header().Set(http.TrailerPrefix+"Done", "yes")
			_, _ = w.Write(body)
		}))
		server.Config.Protocols, server.EnableHTTP2 = onlyHTTP2(), true
		server.Config.HTTP2 = &http.HTTP2Config{MaxConcurrentStreams: 4}
		environment := os.Environ()
		if secure {
			server.StartTLS()
			environment = append(environment, "NODE_EXTRA_CA_CERTS="+savePEM(t, "CERTIFICATE", server.Certificate().Raw))
		} else {
			server.Start()
		}
		command := exec.CommandContext(t.Context(), nodus(t), "js/http2/fixtures/echo_client.js", server.URL)
		command.Env = environment
		if output, err := command.CombinedOutput(); err != nil || string(output) != "........" {
			t.Errorf("%s: got %q, want a dot for each of 8 bodies: %v", server.URL, output, err)
		}
		server.Close()
	}
}
