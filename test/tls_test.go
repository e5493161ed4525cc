package test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"testing"
)

// tlsPeer is a running js/net/fixtures/tls_peer.js.
type tlsPeer struct {
	Key, Cert, CA string
	Port          int
	orders        io.Writer
	reports       *json.Decoder
}

type tlsReport struct {
	Protocol        string
	Resumed, Echoed bool
}

func startTLSPeer(t *testing.T, keyType string) (*tlsPeer, *tls.Config) {
	t.Helper()
	command := exec.CommandContext(t.Context(), nodus(t), "js/net/fixtures/tls_peer.js", keyType)
	command.Stderr = os.Stderr
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	peer := &tlsPeer{orders: stdin, reports: json.NewDecoder(stdout)}
	readErr := peer.reports.Decode(peer)
	identity, err := tls.X509KeyPair([]byte(peer.Cert), []byte(peer.Key))
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(peer.CA))
	return peer, &tls.Config{
		Certificates: []tls.Certificate{identity}, RootCAs: roots, ClientCAs: roots, NextProtos: []string{"echo"},
		ClientAuth: tls.RequireAndVerifyClientCert, ClientSessionCache: tls.NewLRUClientSessionCache(1),
	}
}

func (p *tlsPeer) call(config *tls.Config) (report tlsReport, err error) {
	conn, err := tls.Dial("tcp", fmt.Sprint("127.0.0.1:", p.Port), config)
	if err != nil {
		return report, err
	}
	defer func() { _ = conn.Close() }()
	data := bytes.Repeat([]byte("0123456789"), 100_000)
	go func() { _, _ = conn.Write(data); _ = conn.CloseWrite() }()
	echoed, err := io.ReadAll(conn)
	state := conn.ConnectionState()
	return tlsReport{state.NegotiatedProtocol, state.DidResume, bytes.Equal(echoed, data)}, err
}

func (p *tlsPeer) beCalled(config *tls.Config) (report tlsReport, err error) {
	listener, err := tls.Listen("tcp", "127.0.0.1:0", config)
	if err != nil {
		return report, err
	}
	defer func() { _ = listener.Close() }()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = io.Copy(conn, conn)
			_ = conn.Close()
		}
	}()
	_, err = fmt.Fprintln(p.orders, listener.Addr().(*net.TCPAddr).Port)
	err = errors.Join(err, p.reports.Decode(&report))
	return report, err
}

func TestTLSAgainstGo(t *testing.T) {
	for _, keyType := range []string{"ec", "rsa", "ed25519"} {
		t.Run(keyType, func(t *testing.T) {
			t.Parallel()
			peer, common := startTLSPeer(t, keyType)
			for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
				config := common.Clone()
				config.MaxVersion = version
				for role, exchange := range map[string]func(*tls.Config) (tlsReport, error){"server": peer.call, "client": peer.beCalled} {
					for _, resumed := range []bool{false, true} {
						want := tlsReport{"echo", resumed, true}
						if got, err := exchange(config); got != want || err != nil {
							t.Errorf("our %s under %s: got %+v, %v; want %+v", role, tls.VersionName(version), got, err, want)
						}
					}
				}
			}
		})
	}
}
