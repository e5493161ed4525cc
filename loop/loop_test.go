package loop_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nodus-runtime/nodus/loop"
)

func openLoop(t testing.TB) *loop.Loop {
	t.Helper()
	l, err := loop.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Shutdown)
	return l
}

// readablePoll returns a handle for a pipe that has a byte to read.
func readablePoll(t *testing.T, l *loop.Loop) *loop.Poll {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	if _, err := w.WriteString("x"); err != nil {
		t.Fatal(err)
	}
	poll, err := l.NewPoll(int(r.Fd()))
	if err != nil {
		t.Fatal(err)
	}
	return poll
}

func TestPhasesRunInOrder(t *testing.T) {
	l := openLoop(t)
	var got []string
	note := func(name string) { got = append(got, name) }
	for name, watcher := range map[string]*loop.Watcher{"idle": l.NewIdle(), "prepare": l.NewPrepare(), "check": l.NewCheck()} {
		watcher.Start(func() { note(name); watcher.Stop() })
	}
	timer := l.NewTimer()
	timer.Start(0, 0, func() {
		note("timer")
		timer.Start(0, 0, func() { note("timer") })
	})
	l.Defer(func() { note("pending") })
	poll := readablePoll(t, l)
	err := poll.Start(loop.Readable, func(loop.Events) {
		note("poll")
		l.Defer(func() { note("pending") })
		poll.Close(func() { note("close") })
	})
	if err != nil {
		t.Fatal(err)
	}
	l.Run(loop.RunDefault)
	if got, want := strings.Join(got, " "), "timer pending idle prepare poll pending check close timer"; got != want {
		t.Errorf("order = %q, want %q", got, want)
	}
}

func TestTimeout(t *testing.T) {
	second := func(l *loop.Loop) *loop.Timer {
		timer := l.NewTimer()
		timer.Start(time.Second, 0, func() {})
		return timer
	}
	for _, tt := range []struct {
		name  string
		setUp func(*loop.Loop)
		want  time.Duration
	}{
		{"an empty loop does not sleep", func(*loop.Loop) {}, 0},
		{"sleeps until the next timer", func(l *loop.Loop) { second(l) }, time.Second},
		{"sleeps without limit when only I/O can wake it", func(l *loop.Loop) { l.Hold() }, loop.Forever},
		{"an unreferenced timer still ends a sleep", func(l *loop.Loop) { l.Hold(); second(l).Unref() }, time.Second},
		{"an idle handle forbids sleep", func(l *loop.Loop) { second(l); l.NewIdle().Start(func() {}) }, 0},
		{"a closing handle forbids sleep", func(l *loop.Loop) { second(l); l.NewTimer().Close(nil) }, 0},
		{"a stopped loop does not sleep", func(l *loop.Loop) { second(l); l.Stop() }, 0},
	} {
		l := openLoop(t)
		tt.setUp(l)
		if got := l.Timeout(); got != tt.want {
			t.Errorf("%s: Timeout() = %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestOnceWaitsForATimerAndNoWaitDoesNot(t *testing.T) {
	l := openLoop(t)
	fired := false
	timer := l.NewTimer()
	timer.Start(time.Hour, 0, func() { fired = true })
	if alive := l.Run(loop.RunNoWait); !alive || fired {
		t.Fatalf("RunNoWait: alive = %v, fired = %v, want true, false", alive, fired)
	}
	timer.Start(3*time.Millisecond, 0, func() { fired = true })
	if alive := l.Run(loop.RunOnce); alive || !fired {
		t.Fatalf("RunOnce: alive = %v, fired = %v, want false, true", alive, fired)
	}
}

func TestStopEndsTheRunAfterItsTurn(t *testing.T) {
	l := openLoop(t)
	idles, checks := 0, 0
	l.NewIdle().Start(func() {
		if idles++; idles == 3 {
			l.Stop()
		}
	})
	l.NewCheck().Start(func() { checks++ })
	if alive := l.Run(loop.RunDefault); !alive || checks != 3 {
		t.Errorf("alive = %v, checks = %d, want true, 3", alive, checks)
	}
}

func TestAPollClosedEarlierInThePhaseGetsNoEvent(t *testing.T) {
	l := openLoop(t)
	polls := []*loop.Poll{readablePoll(t, l), readablePoll(t, l)}
	calls := 0
	for _, poll := range polls {
		err := poll.Start(loop.Readable, func(loop.Events) {
			calls++
			polls[0].Close(nil)
			polls[1].Close(nil)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	l.Run(loop.RunDefault)
	if calls != 1 {
		t.Errorf("%d calls, want 1", calls)
	}
}

func TestAsyncLosesNoWakeUp(t *testing.T) {
	const rounds = 2000
	l := openLoop(t)
	answered := make(chan int, 1)
	count := 0
	var async *loop.Async
	async = l.NewAsync(func() {
		if count++; count == rounds {
			async.Close(nil)
		}
		answered <- count
	})
	var sender sync.WaitGroup
	sender.Go(func() {
		for range rounds {
			async.Send()
			<-answered
		}
	})
	l.Run(loop.RunDefault)
	sender.Wait()
	if err := l.Close(); err != nil || count != rounds {
		t.Errorf("Close() = %v after %d calls, want nil after %d", err, count, rounds)
	}
}

func TestWorkIsBoundedAndAllCompletes(t *testing.T) {
	const jobs, limit = 200, 3
	l := openLoop(t)
	l.SetWorkers(limit)
	var running atomic.Int32
	var done []int
	for i := range jobs {
		l.Work(func() {
			if now := running.Add(1); now > limit {
				t.Errorf("%d jobs ran at once, want at most %d", now, limit)
			}
			time.Sleep(50 * time.Microsecond)
			running.Add(-1)
		}, func() { done = append(done, i) })
	}
	l.Run(loop.RunDefault)
	slices.Sort(done)
	if got := len(slices.Compact(done)); got != jobs {
		t.Errorf("%d jobs completed, want %d", got, jobs)
	}
}

func TestSignalReachesTheLoop(t *testing.T) {
	l := openLoop(t)
	signal := l.NewSignal()
	if err := signal.Start(syscall.SIGKILL, nil); !errors.Is(err, syscall.EINVAL) {
		t.Errorf("Start(SIGKILL) = %v, want EINVAL", err)
	}
	received := false
	if err := signal.Start(syscall.SIGUSR2, func() { received = true; signal.Close(nil) }); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGUSR2); err != nil {
		t.Fatal(err)
	}
	l.Run(loop.RunDefault)
	if !received {
		t.Error("the callback did not run")
	}
}

func TestCloseRefusesALoopWithHandles(t *testing.T) {
	l := openLoop(t)
	timer := l.NewTimer()
	if err := l.Close(); !errors.Is(err, loop.ErrBusy) {
		t.Fatalf("Close() = %v, want ErrBusy", err)
	}
	timer.Close(nil)
	l.Run(loop.RunDefault)
	if err := l.Close(); err != nil {
		t.Fatal(err)
	}
	if l.Post(func() {}) {
		t.Error("a closed loop accepted a Post")
	}
}

func TestAJobThatBlocksHoldsUpNoOther(t *testing.T) {
	l := openLoop(t)
	left := 300
	var round func()
	round = func() {
		if left--; left == 0 {
			return
		}
		// Some rounds find the workers spinning, and some asleep.
		time.Sleep(time.Duration(left%3) * 30 * time.Microsecond)
		gate := make(chan struct{})
		l.Work(func() { <-gate }, round)
		l.Work(func() { close(gate) }, func() {})
	}
	round()
	l.Run(loop.RunDefault)
	if left != 0 {
		t.Errorf("%d rounds were left, want 0", left)
	}
}
