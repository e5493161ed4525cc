package test

import (
	"bufio"
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// An echoPeer is Go's echo server, whose certificate and client also serve with ours.
type echoPeer struct {
	*httptest.Server
	keyFile, certFile string
}

func withEchoPeers(t *testing.T, run func(*testing.T, echoPeer)) {
	t.Helper()
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	})
	for name, start := range map[string]func(http.Handler) *httptest.Server{"http": httptest.NewServer, "https": httptest.NewTLSServer} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			peer := echoPeer{Server: start(echo)}
			defer peer.Close()
			if peer.TLS != nil {
				key, err := x509.MarshalPKCS8PrivateKey(peer.TLS.Certificates[0].PrivateKey)
				if err != nil {
					t.Fatal(err)
				}
				peer.keyFile, peer.certFile = savePEM(t, "PRIVATE KEY", key), savePEM(t, "CERTIFICATE", peer.Certificate().Raw)
			}
			run(t, peer)
		})
	}
}

func savePEM(t *testing.T, kind string, der []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.pem")
	if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// startOurs runs our echo server with the peer's scheme, and returns its origin.
func (peer echoPeer) startOurs(t *testing.T, flags ...string) string {
	t.Helper()
	scheme, args := "http", []string{"js/http/fixtures/echo_server.js"}
	if peer.TLS != nil {
		scheme, args = "https", append(args, peer.keyFile, peer.certFile)
	}
	command := exec.CommandContext(t.Context(), nodus(t), append(args, flags...)...)
	command.Stderr = os.Stderr
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	port, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return scheme + "://127.0.0.1:" + strings.TrimSpace(port)
}

func (peer echoPeer) checkEcho(origin, path string, body []byte) error {
	response, err := peer.Client().Post(origin+path, "text/plain", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	echo, err := io.ReadAll(response.Body)
	if seen := response.Header.Get("Seen"); err != nil || seen != "POST "+path || !bytes.Equal(echo, body) {
		return fmt.Errorf("%s: got %q and %d bytes, want %d bytes: %w", path, seen, len(echo), len(body), err)
	}
	if path == "/stream" && len(body) > 0 && response.Trailer.Get("Done") != "yes" {
		return fmt.Errorf("%s: got trailers %v, want Done", path, response.Trailer)
	}
	return nil
}

// Many clients at once make the server batch its reads and writes.
func TestNetHTTPAgainstOurServer(t *testing.T) {
	withEchoPeers(t, func(t *testing.T, peer echoPeer) {
		t.Helper()
		origin := peer.startOurs(t)
		peer.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 32
		var clients sync.WaitGroup
		for client := range 32 {
			clients.Go(func() {
				for turn := range 30 {
					body := bytes.Repeat(fmt.Appendf(nil, "%d.%d ", client, turn), turn*turn*turn)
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

func TestCurlAgainstOurServer(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not installed")
	}
	withEchoPeers(t, func(t *testing.T, peer echoPeer) {
		t.Helper()
		origin, body := peer.startOurs(t), strings.Repeat("text ", 400_000)
		for _, option := range []string{"--http1.0", "--http1.1", "-HTransfer-Encoding: chunked"} {
			curl := exec.CommandContext(t.Context(), "curl", "-sS", "--no-alpn", "--noproxy", "*", option, "--data-binary", "@-", origin)
			curl.Stdin, curl.Env = strings.NewReader(body), append(os.Environ(), "CURL_CA_BUNDLE="+peer.certFile)
			if output, err := curl.CombinedOutput(); err != nil || string(output) != body {
				t.Errorf("%s: got %d bytes, want %d: %v: %.200s", option, len(output), len(body), err, output)
			}
		}
	})
}

func TestOurHTTPClientsAgainstNetHTTP(t *testing.T) {
	withEchoPeers(t, func(t *testing.T, peer echoPeer) {
		t.Helper()
		command := exec.CommandContext(t.Context(), nodus(t), "js/http/fixtures/echo_client.js", peer.URL)
		command.Env = append(os.Environ(), "NODE_EXTRA_CA_CERTS="+peer.certFile)
		if output, err := command.CombinedOutput(); err != nil || string(output) != "........" {
			t.Errorf("got %q, want a dot for each of 8 bodies: %v", output, err)
		}
	})
}
