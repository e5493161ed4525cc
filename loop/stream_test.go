package loop_test

import (
	"bytes"
	"errors"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/nodus-runtime/nodus/loop"
)

// connectedPair returns the two ends of a TCP connection.
func connectedPair(l *loop.Loop) (client, server *loop.Stream) {
	listener := l.NewTCP()
	check(listener.Bind(netip.MustParseAddrPort("127.0.0.1:0"), 0))
	check(listener.Listen(1, func(connection *loop.Stream, err error) {
		check(err)
		server = connection
		listener.Close(nil)
	}))
	address, err := listener.LocalAddr()
	check(err)
	client = l.NewTCP()
	check(client.Connect(address, check))
	l.Run(loop.RunDefault)
	return client, server
}

// collect reads a stream to its end, and closes it.
func collect(s *loop.Stream, into *[]byte, end *error) {
	check(s.ReadStart(func(data []byte, err error) {
		if *into, *end = append(*into, data...), err; err != nil {
			s.Close(nil)
		}
	}))
}

func TestWritesArriveAndFinishInOrder(t *testing.T) {
	l := openLoop(t)
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 100, 5000, 200_000}), 1, 10).Draw(t, "sizes")
		client, server := connectedPair(l)
		check(client.SetOption(syscall.SOL_SOCKET, syscall.SO_SNDBUF, 32<<10))
		var sent, got []byte
		var finished []int
		var end error
		for i, size := range sizes {
			piece := bytes.Repeat([]byte{byte(i)}, size)
			sent = append(sent, piece...)
			check(client.Write(piece, func(err error) { check(err); finished = append(finished, i) }))
		}
		check(client.Shutdown(func(err error) { check(err); client.Close(nil) }))
		collect(server, &got, &end)
		l.Run(loop.RunDefault)
		if !bytes.Equal(got, sent) || end != io.EOF || len(finished) != len(sizes) || !slices.IsSorted(finished) {
			t.Fatalf("read %d of %d bytes, then %v; writes finished as %v", len(got), len(sent), end, finished)
		}
	})
}

func TestCloseCancelsRequestsBeforeItsOwnCallback(t *testing.T) {
	l := openLoop(t)
	client, _ := connectedPair(l)
	var got []error
	record := func(err error) { got = append(got, err) }
	check(client.Write(make([]byte, 32<<20), record))
	check(client.Shutdown(record))
	client.Close(func() { record(nil) })
	l.Run(loop.RunDefault)
	if want := []error{syscall.ECANCELED, syscall.ECANCELED, nil}; !slices.Equal(got, want) {
		t.Errorf("callbacks got %v, want %v", got, want)
	}
}

func TestResetReachesThePeer(t *testing.T) {
	l := openLoop(t)
	client, server := connectedPair(l)
	check(client.ResetOnClose())
	client.Close(nil)
	var end error
	collect(server, new([]byte), &end)
	l.Run(loop.RunDefault)
	if end != syscall.ECONNRESET {
		t.Errorf("reading ended with %v, want ECONNRESET", end)
	}
}

func TestUnixSocketCarriesDataAndRemovesItsFile(t *testing.T) {
	l := openLoop(t)
	path := filepath.Join(t.TempDir(), "é s")
	var got []byte
	listener, client := l.NewPipe(), l.NewPipe()
	check(listener.BindPath(path))
	check(listener.Listen(1, func(connection *loop.Stream, err error) {
		check(err)
		collect(connection, &got, new(error))
		listener.Close(nil)
	}))
	check(client.ConnectPath(path, check))
	check(client.Write([]byte("local"), func(error) { client.Close(nil) }))
	l.Run(loop.RunDefault)
	if _, err := os.Stat(path); string(got) != "local" || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("read %q, and the file's status is %v", got, err)
	}
}

func TestPipeCarriesMoreThanItHolds(t *testing.T) {
	l := openLoop(t)
	var ends [2]int
	check(syscall.Pipe2(ends[:], syscall.O_CLOEXEC))
	reader, writer := l.NewPipe(), l.NewPipe()
	check(reader.Open(ends[0]))
	check(writer.Open(ends[1]))
	sent := bytes.Repeat([]byte("0123456789"), 100_000)
	check(writer.Write(sent, func(error) { writer.Close(nil) }))
	var got []byte
	collect(reader, &got, new(error))
	l.Run(loop.RunDefault)
	if !bytes.Equal(got, sent) {
		t.Errorf("read %d bytes, want %d", len(got), len(sent))
	}
}
