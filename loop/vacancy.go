package loop

import "time"

// Vacancy returns the Age until which more turns would run nothing but one idle and one check watcher, unless
// another goroutine posts something. It is zero if the loop has anything else to do, or KeepEveryTurn is set.
//
// The owner of those two watchers may do the work of such turns itself for a moment, and call CountTurns.
func (l *Loop) Vacancy() time.Duration {
	busy := l.requests > 0 || len(l.pending) > 0 || len(l.closing) > 0 || l.inbox.filled.Load() ||
		l.idle.active > 1 || l.prepare.active > 0 || l.check.active > 1
	if busy || l.KeepEveryTurn || l.mode != RunDefault || l.stopped || l.poller.mayHaveEvents() {
		return 0
	}
	if timeout := l.timers.timeout(l.now); timeout != Forever {
		return l.now + timeout
	}
	return 1<<63 - 1
}

// CountTurns adds turns that were done during a vacancy.
func (l *Loop) CountTurns(count uint64) { l.turns += count }
