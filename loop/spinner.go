package loop

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// About what it costs two threads to sleep and wake each other once.
	maxSpin = 80 * time.Microsecond
	// After each spin that comes to nothing, twice as many chances are passed over, up to this many.
	maxSpinBackoff = 256
)

// spinner waits for another thread without sleeping, for as long as that keeps paying.
type spinner struct{ backoff, skipping int }

// await watches a flag for a moment. It returns how long that took.
func (s *spinner) await(flag *atomic.Bool) (spent time.Duration) {
	if s.skipping > 0 || runtime.NumCPU() == 1 {
		s.skipping--
		return 0
	}
	for start := time.Now(); spent < maxSpin && !flag.Load(); {
		spent = time.Since(start)
	}
	if flag.Load() {
		s.backoff /= 2
	} else {
		s.backoff = min(2*s.backoff+1, maxSpinBackoff)
		s.skipping = s.backoff
	}
	return spent
}
