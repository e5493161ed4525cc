package test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

var (
	soakFor     = flag.Duration("soak", 0, "how long TestSoak runs; zero is a quick pass that does not judge memory")
	connections = flag.Int("connections", 100, "how many connections TestSoak keeps open")
)

const (
	// The clients together pause so as to make about this many requests a second.
	soakRate = 2000
	// Growth of the least resident memory, from the second third of the run to the last, that counts as flat.
	allowedGrowth = 1.15
	// Handshakes at once, which keeps them within the listener's backlog.
	soakDialers = 64
)

type soak struct {
	ports             struct{ Plain, Secure int }
	dialing           chan struct{}
	responses, resets atomic.Int64
}

// TestSoak keeps HTTP and HTTPS connections busy with requests, resets and slow reads, and checks each response.
func TestSoak(t *testing.T) {
	server := exec.CommandContext(t.Context(), nodus(t), "js/http/fixtures/soak_server.js")
	stdout, err := server.StdoutPipe()
	var stderr bytes.Buffer
	server.Stderr = &stderr
	s := soak{dialing: make(chan struct{}, soakDialers)}
	if err := errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	if err := json.NewDecoder(stdout).Decode(&s.ports); err != nil {
		t.Fatal(err)
	}
	descriptors := func() int {
		entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", server.Process.Pid))
		return len(entries)
	}
	idle := descriptors()

	duration := max(*soakFor, time.Second)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var clients sync.WaitGroup
	for id := range *connections {
		clients.Go(func() {
			random := rand.New(rand.NewPCG(uint64(id), 0))
			for first := true; first || ctx.Err() == nil; first = false {
				if err := s.converse(ctx, random, id%4 == 0); err != nil {
					t.Errorf("client %d: %v", id, err)
					stop()
				}
			}
		})
	}
	var least [3]int
	for third := range least {
		for i := 0; i < 10 && !t.Failed(); i++ {
			time.Sleep(duration / 30)
			if now := residentKiB(server.Process.Pid); least[third] == 0 || now < least[third] {
				least[third] = now
			}
		}
		t.Logf("third %d: at least %d KiB resident, %d descriptors, %d responses, %d resets",
			third+1, least[third], descriptors(), s.responses.Load(), s.resets.Load())
	}
	stop()
	clients.Wait()
	if *soakFor > 0 && float64(least[2]) > allowedGrowth*float64(least[1]) {
		t.Errorf("resident memory grew from %d to %d KiB", least[1], least[2])
	}
	// A few are opened on first use and kept, such as the pool's.
	const lazyDescriptors = 4
	for deadline := time.Now().Add(time.Minute); descriptors() > idle+lazyDescriptors; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("%d descriptors are open with no client, and were %d", descriptors(), idle)
			break
		}
	}
	// Go answers this signal with a list of its goroutines.
	_ = server.Process.Signal(syscall.SIGSEGV)
	_ = server.Wait()
	const workingGoroutines = 32
	goroutines := len(regexp.MustCompile(`(?m)^created by (github|net|crypto)`).FindAll(stderr.Bytes(), -1))
	t.Logf("afterwards: %d goroutines besides Go's own", goroutines)
	if !bytes.HasPrefix(stderr.Bytes(), []byte("SIGSEGV")) || goroutines > workingGoroutines {
		t.Errorf("the server complained, or has %d goroutines left:\n%.4000s", goroutines, stderr.Bytes())
	}
}

func residentKiB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := bytes.Cut(status, []byte("VmRSS:"))
	var size int
	_, _ = fmt.Sscan(string(rest), &size)
	return size
}

func (s *soak) dial(secure bool) (net.Conn, *net.TCPConn, error) {
	s.dialing <- struct{}{}
	defer func() { <-s.dialing }()
	address := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: s.ports.Plain}
	if secure {
		address.Port = s.ports.Secure
	}
	socket, err := net.DialTCP("tcp", nil, address)
	if err != nil || !secure {
		return socket, socket, err
	}
	conn := tls.Client(socket, &tls.Config{InsecureSkipVerify: true})
	return conn, socket, conn.Handshake()
}

// converse makes requests on one connection until it resets it or the soak ends.
func (s *soak) converse(ctx context.Context, random *rand.Rand, secure bool) error {
	conn, socket, err := s.dial(secure)
	if err != nil {
		return err
	}
	defer func() { _ = socket.Close() }()
	reader := bufio.NewReader(conn)
	pause := 2 * time.Duration(*connections) * time.Second / soakRate
	for {
		token, repeats, chance := strconv.FormatUint(random.Uint64(), 16), 1+random.IntN(100), random.IntN(100)
		slow, cutRequest, cutResponse := chance < 2, chance == 2, chance == 3 || chance == 4
		if slow || chance == 3 {
			repeats = 20_000
		}
		_ = conn.SetDeadline(time.Now().Add(programTimeout))
		request := fmt.Sprintf("POST /%d HTTP/1.1\r\nHost: soak\r\nContent-Length: %d\r\n\r\n%s", repeats, len(token), token)
		if cutRequest {
			request = request[:random.IntN(len(request))]
		}
		if _, err := io.WriteString(conn, request); err != nil {
			return err
		}
		if cutRequest || cutResponse {
			s.resets.Add(1)
			return socket.SetLinger(0)
		}
		if err := expectBody(reader, bytes.Repeat([]byte(token), repeats), slow); err != nil {
			return err
		}
		s.responses.Add(1)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Duration(random.Int64N(int64(pause)))):
		}
	}
}

func expectBody(reader *bufio.Reader, want []byte, slowly bool) error {
	response, err := http.ReadResponse(reader, nil)
	if err != nil {
		return err
	}
	var got bytes.Buffer
	for err == nil {
		if _, err = io.CopyN(&got, response.Body, 32<<10); slowly {
			time.Sleep(100 * time.Millisecond)
		}
	}
	if err != io.EOF || response.StatusCode != http.StatusOK || !bytes.Equal(got.Bytes(), want) {
		return fmt.Errorf("got status %d and %d bytes (%.40q), want %d (%.40q): %w", response.StatusCode, got.Len(), got.Bytes(), len(want), want, err)
	}
	return nil
}
