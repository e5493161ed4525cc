package loop

import "time"

const (
	// Jobs that usually take less than this wait for no device.
	briefJob = 60 * time.Microsecond
	// How long a job that was expected to be brief may hold others back, within a factor of two.
	stallLimit = 2 * time.Millisecond
	// While a backlog lasts, the loop hears of finished jobs after this much work.
	reportInterval = maxSpin / 2
	// With this many brief jobs waiting, the loop sleeps rather than spins, and one more worker runs on its core.
	longBacklog = 32
	// The loop is then told less often, since waking it interrupts that worker.
	borrowedReportInterval = time.Millisecond
)

// pace is what a pool has learnt of its jobs. Brief ones get only as many workers as there are cores beside the
// loop's, since more would take turns with it.
type pace struct {
	spareCores  int
	borrowed    int // 1 while the loop has lent its core
	usualLength time.Duration
	unreported  time.Duration // the work done since the loop was last told

	begun        uint64
	begunAtWatch uint64
	begunAtStall uint64
	trusted      int // running jobs that began after the last stall
}

func (p *pace) isBrief() bool { return p.usualLength < briefJob }

// isFull reports whether a further job should wait for a running one.
func (p *pace) isFull() bool { return p.isBrief() && p.trusted >= p.spareCores+p.borrowed }

func (p *pace) isReportDue() bool {
	return p.unreported >= reportInterval && p.borrowed == 0 || p.unreported >= borrowedReportInterval
}

// begin returns the job's number.
func (p *pace) begin() uint64 {
	p.trusted++
	p.begun++
	return p.begun
}

func (p *pace) end(number uint64, length time.Duration) {
	if number > p.begunAtStall {
		p.trusted--
	}
	p.unreported += length
	// The cap keeps one job that lost its core from outweighing the rest.
	p.usualLength += (min(length, 4*briefJob) - p.usualLength) / 8
}

func (p *pace) beginWatch() { p.begunAtWatch = p.begun }

// endWatch stops counting on the running jobs if none has begun since beginWatch.
func (p *pace) endWatch() {
	if p.begun == p.begunAtWatch {
		p.begunAtStall, p.trusted, p.usualLength = p.begun, 0, 2*briefJob
	}
}
