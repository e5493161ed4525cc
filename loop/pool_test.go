package loop_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/nodus-runtime/nodus/loop"
)

// Each blocking job waits for the callbacks of all the brief ones, so the run ends only if none is held back for good.
func TestBriefJobsAndTheirResultsPassBlockedOnes(t *testing.T) {
	const limit = 4
	rapid.Check(t, func(rt *rapid.T) {
		l := openLoop(t)
		l.SetWorkers(limit)
		release := make(chan struct{})
		brief, blocked := 0, 0
		for _, count := range rapid.SliceOfN(rapid.IntRange(1, 80), 1, limit-1).Draw(rt, "brief jobs before each block") {
			for range count {
				brief++
				l.Work(func() {}, func() {
					if brief--; brief == 0 {
						close(release)
					}
				})
			}
			blocked++
			l.Work(func() { <-release }, func() { blocked-- })
		}
		l.Run(loop.RunDefault)
		if brief != 0 || blocked != 0 {
			rt.Errorf("%d brief and %d blocking jobs did not complete, want none", brief, blocked)
		}
	})
}
