package loop_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/nodus-runtime/nodus/loop"
)

// Runs are seeded unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	check(flag.Set("rapid.seed", "1"))
	check(flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

const modelTimers = 12

// action is something done to a timer, from outside the loop or from another timer's callback.
type action struct {
	Verb          string
	Timer         int
	Delay, Repeat time.Duration
}

var actions = rapid.Custom(func(t *rapid.T) action {
	return action{
		Verb:   rapid.SampledFrom([]string{"start", "start", "start", "stop", "again", "ref", "unref", "close"}).Draw(t, "verb"),
		Timer:  rapid.IntRange(0, modelTimers-1).Draw(t, "timer"),
		Delay:  time.Duration(rapid.IntRange(0, 6).Draw(t, "delay")) * time.Millisecond,
		Repeat: time.Duration(rapid.SampledFrom([]int{0, 0, 1, 3}).Draw(t, "repeat")) * time.Millisecond,
	}
})

type modelTimer struct {
	active, unreferenced, closed bool
	deadline, repeat             time.Duration
	order                        int
}

// model is the rules of the loop in their plainest form.
type model struct {
	timers    [modelTimers]modelTimer
	reactions []action
	now       time.Duration
	starts    int
	closing   []int
	log       []string
}

func (m *model) do(a action) {
	timer := &m.timers[a.Timer]
	switch a.Verb {
	case "start":
		if !timer.closed {
			m.starts++
			timer.active, timer.deadline, timer.repeat, timer.order = true, m.now+a.Delay, a.Repeat, m.starts
		}
	case "again":
		if timer.repeat > 0 {
			m.do(action{"start", a.Timer, timer.repeat, timer.repeat})
		}
	case "stop":
		timer.active = false
	case "ref", "unref":
		timer.unreferenced = a.Verb == "unref"
	case "close":
		if !timer.closed {
			timer.active, timer.closed = false, true
			m.closing = append(m.closing, a.Timer)
		}
	}
}

func (m *model) alive() bool {
	return len(m.closing) > 0 || slices.ContainsFunc(m.timers[:], func(t modelTimer) bool { return t.active && !t.unreferenced })
}

func (m *model) timeout() time.Duration {
	if !m.alive() || len(m.closing) > 0 {
		return 0
	}
	least := time.Hour
	for _, timer := range m.timers {
		if timer.active {
			least = min(least, max(timer.deadline-m.now, 0))
		}
	}
	return least
}

func (m *model) turn(now time.Duration) {
	if m.now = now; !m.alive() {
		return
	}
	for _, id := range slices.Backward(m.closing) {
		m.log = append(m.log, fmt.Sprint("closed ", id))
	}
	m.closing = nil
	var due []int
	before := m.timers
	for id, timer := range before {
		if timer.active && timer.deadline <= now {
			due = append(due, id)
		}
	}
	slices.SortFunc(due, func(a, b int) int {
		return cmp.Or(cmp.Compare(before[a].deadline, before[b].deadline), before[a].order-before[b].order)
	})
	for _, id := range due {
		// An earlier callback may have stopped or restarted it.
		if m.timers[id].active && m.timers[id].order == before[id].order {
			m.do(action{Verb: "stop", Timer: id})
			m.do(action{Verb: "again", Timer: id})
			m.log = append(m.log, fmt.Sprint("fired ", id))
			m.do(m.reactions[id])
		}
	}
}

// subject does the same to a real loop.
type subject struct {
	timers    [modelTimers]*loop.Timer
	reactions []action
	log       []string
}

func (s *subject) do(a action) {
	switch timer := s.timers[a.Timer]; a.Verb {
	case "start":
		timer.Start(a.Delay, a.Repeat, func() {
			s.log = append(s.log, fmt.Sprint("fired ", a.Timer))
			s.do(s.reactions[a.Timer])
		})
	case "again":
		timer.Again()
	case "stop":
		timer.Stop()
	case "ref":
		timer.Ref()
	case "unref":
		timer.Unref()
	case "close":
		timer.Close(func() { s.log = append(s.log, fmt.Sprint("closed ", a.Timer)) })
	}
}

// The bubble's clock moves only when the test sleeps.
func TestTimersLivenessAndClosingFollowTheModel(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		reactions := rapid.SliceOfN(actions, modelTimers, modelTimers).Draw(rt, "reactions")
		turns := rapid.SliceOfN(rapid.SliceOfN(actions, 0, 8), 5, 30).Draw(rt, "turns")
		pauses := rapid.SliceOfN(rapid.IntRange(0, 4), len(turns), len(turns)).Draw(rt, "pauses")
		var fault string
		synctest.Test(t, func(t *testing.T) { fault = compareWithModel(openLoop(t), reactions, turns, pauses) })
		if fault != "" {
			rt.Fatal(fault)
		}
	})
}

func compareWithModel(l *loop.Loop, reactions []action, turns [][]action, pauses []int) string {
	m, s := &model{reactions: reactions}, &subject{reactions: reactions}
	for i := range s.timers {
		s.timers[i] = l.NewTimer()
	}
	for i, turn := range turns {
		for _, a := range turn {
			m.do(a)
			s.do(a)
		}
		if l.Alive() != m.alive() || l.Timeout() != m.timeout() {
			return fmt.Sprintf("before turn %d: alive %v with timeout %v, want %v and %v", i, l.Alive(), l.Timeout(), m.alive(), m.timeout())
		}
		time.Sleep(time.Duration(pauses[i]) * time.Millisecond)
		m.turn(l.Age())
		if alive := l.Run(loop.RunNoWait); alive != m.alive() || !slices.Equal(s.log, m.log) {
			return fmt.Sprintf("turn %d: alive %v after %q, want %v after %q", i, alive, s.log, m.alive(), m.log)
		}
	}
	return ""
}

func TestManyTimersFireInOrderWhateverIsStopped(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		delays := rapid.SliceOfN(rapid.IntRange(0, 40), 50, 400).Draw(rt, "delays")
		stopped := rapid.SliceOf(rapid.IntRange(0, len(delays)-1)).Draw(rt, "stopped")
		var got, want []int
		synctest.Test(t, func(t *testing.T) {
			l := openLoop(t)
			timers := make([]*loop.Timer, len(delays))
			for i, delay := range delays {
				timers[i] = l.NewTimer()
				timers[i].Start(time.Duration(delay)*time.Millisecond, 0, func() { got = append(got, i) })
				if !slices.Contains(stopped, i) {
					want = append(want, i)
				}
			}
			for _, i := range stopped {
				timers[i].Stop()
			}
			time.Sleep(time.Second)
			l.Run(loop.RunNoWait)
		})
		slices.SortStableFunc(want, func(a, b int) int { return delays[a] - delays[b] })
		if !slices.Equal(got, want) {
			rt.Fatalf("fired %v, want %v", got, want)
		}
	})
}
