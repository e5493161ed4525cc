package loop

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// busyStreams runs a turn in which answer gets the data of many streams, and returns what each peer then reads.
func busyStreams(t *testing.T, useRing bool, answer func(s *Stream, data []byte)) []string {
	t.Helper()
	l, err := New()
	if err != nil {
		t.Fatal(err)
	}
	defer l.Shutdown()
	l.batch.ring.tried = !useRing
	peers := make([]int, ringSize+5)
	for i := range peers {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			t.Fatal(err)
		}
		s := l.NewPipe()
		peers[i], s.readsLittle = pair[1], true
		_ = s.Open(pair[0])
		s.BatchReads()
		_ = s.ReadStart(func(data []byte, _ error) {
			// However slow the machine is, no write is late.
			l.batch.lastSent = l.Age() + time.Hour
			answer(s, data)
		})
		_, _ = unix.Write(pair[1], fmt.Append(nil, i))
	}
	defer closeAll(peers)
	l.Run(RunNoWait)
	var answers []string
	buffer := make([]byte, 64)
	for _, peer := range peers {
		count, _ := unix.Read(peer, buffer)
		answers = append(answers, string(buffer[:max(count, 0)]))
	}
	return answers
}

func TestPostponedWritesGoInOrder(t *testing.T) {
	for _, tt := range []struct {
		name, suffix string
		then         func(*Stream)
	}{
		{"at the end of the phase", "", func(*Stream) {}},
		{"before a later write", "!", func(s *Stream) { _ = s.Write([]byte("!"), nil) }},
		{"before a close", "", func(s *Stream) { s.Close(nil) }},
	} {
		for _, useRing := range []bool{true, false} {
			sent := 0
			answers := busyStreams(t, useRing, func(s *Stream, data []byte) {
				s.Postpone(func(rest []byte, err error) {
					if len(rest) == 0 && err == nil {
						sent++
					}
				}, []byte("re "), data)
				tt.then(s)
			})
			for i, got := range answers {
				if want := fmt.Sprint("re ", i, tt.suffix); got != want || sent != len(answers) {
					t.Fatalf("%s, ring %v: got %q and %d sent, want %q and %d", tt.name, useRing, got, sent, want, len(answers))
				}
			}
		}
	}
}

func TestPostponedWriteToFullSocketComesBack(t *testing.T) {
	for _, useRing := range []bool{true, false} {
		returned := 0
		answers := busyStreams(t, useRing, func(s *Stream, _ []byte) {
			_ = s.SetOption(unix.SOL_SOCKET, unix.SO_SNDBUF, 1)
			for count := 1; count > 0; {
				count, _ = s.TryWrite(make([]byte, 1024))
			}
			s.Postpone(func(rest []byte, err error) {
				if bytes.Equal(rest, []byte("late")) && err == nil {
					returned++
				}
			}, []byte("late"))
		})
		if returned != len(answers) {
			t.Errorf("ring %v: %d writes came back, want %d", useRing, returned, len(answers))
		}
	}
}
