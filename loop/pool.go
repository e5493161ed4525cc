package loop

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nodus-runtime/nodus/internal/cores"
)

const (
	// Blocking jobs wait on disks as much as on cores, so even a small machine gets this many workers.
	minWorkers = 4
	// A worker that finds nothing to do for this long gives up its thread.
	workerLinger = 250 * time.Millisecond
)

type job struct{ work, done func() }

// pool runs blocking work on goroutines that exist only while there is some.
type pool struct {
	loop     *Loop
	complete func() // runs the finished jobs' callbacks
	exited   sync.WaitGroup
	bell     bell
	hasWork  atomic.Bool
	loopCore cores.Claim
	spare    []func()

	mu       sync.Mutex
	queue    []job // from head onwards
	head     int
	finished []func()
	limit    int
	workers  int
	running  int
	sleepers int
	called   bool // a sleeper has been woken, and has not yet looked at the queue
	spinning bool
	spinner  spinner // belongs to the worker that is spinning
	pace     pace
	watching bool // endWatch is due
	reported bool // complete has been posted
	closed   bool
}

func (p *pool) init(l *Loop) {
	p.loop, p.limit, p.complete = l, max(minWorkers, cores.Usable()), p.runFinished
	p.pace = pace{spareCores: max(cores.Usable()-1, 1), usualLength: briefJob}
}

// SetWorkers limits how many jobs run at once. The default is the usable cores, and at least 4.
func (l *Loop) SetWorkers(limit int) {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	l.pool.limit = max(limit, 1)
}

// Work runs work on another goroutine, then done in a poll phase. The loop stays alive until then.
func (l *Loop) Work(work, done func()) {
	l.requests++
	p := &l.pool
	p.mu.Lock()
	p.queue = append(p.queue, job{work, done})
	if p.workers == p.sleepers && !p.called && l.rhythm.awaitsGoroutine {
		p.loopCore.Stake()
	}
	p.recruitAndUnlock()
}

// recruitAndUnlock calls at most one worker, which calls the next: a batch costs the loop one wake-up.
func (p *pool) recruitAndUnlock() {
	// A worker that is neither running a job nor asleep is about to look at the queue.
	wanted := p.mayTake() && !p.called && p.workers == p.running+p.sleepers
	wakes := wanted && p.sleepers > 0
	starts := wanted && !wakes
	if starts {
		p.workers++
		p.exited.Go(p.serve)
	}
	p.called = p.called || wakes
	if hasWork := p.waiting() > 0; hasWork != p.hasWork.Load() {
		p.hasWork.Store(hasWork)
	}
	p.watch()
	p.mu.Unlock()
	if wakes {
		p.bell.ring(1)
	}
}

// watch sees to it that no job or result waits long behind a job that is not brief after all.
func (p *pool) watch() {
	if !p.watching && (p.waiting() > 0 && p.pace.isFull() || p.owesReport()) {
		p.watching = true
		p.pace.beginWatch()
		time.AfterFunc(stallLimit, p.endWatch)
	}
}

func (p *pool) endWatch() {
	p.mu.Lock()
	p.watching = false
	p.pace.endWatch()
	p.report()
	p.recruitAndUnlock()
}

// borrowCore reports whether the pool has a use for the loop's core until its next report.
func (p *pool) borrowCore() bool {
	if p.loop.requests < longBacklog {
		return false
	}
	p.mu.Lock()
	if p.waiting() < longBacklog || !p.pace.isBrief() || p.reported || !cores.CanOverbook() {
		p.mu.Unlock()
		return false
	}
	p.pace.borrowed = 1
	p.recruitAndUnlock()
	return true
}

func (p *pool) waiting() int { return len(p.queue) - p.head }

func (p *pool) owesReport() bool { return len(p.finished) > 0 && !p.reported }

// report tells the loop of finished jobs. It lets go of the lock meanwhile.
func (p *pool) report() {
	if p.owesReport() {
		p.reported, p.pace.unreported, p.pace.borrowed = true, 0, 0
		p.mu.Unlock()
		p.loop.Post(p.complete)
		p.mu.Lock()
	}
}

func (p *pool) take() job {
	next := p.queue[p.head]
	p.queue[p.head] = job{}
	if p.head++; p.head*2 >= len(p.queue) {
		p.queue, p.head = dropFirst(p.queue, p.head), 0
	}
	return next
}

func (p *pool) serve() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.awaitJob() {
		next := p.take()
		p.running++
		number := p.pace.begin()
		avoidsLoop := p.running <= p.pace.spareCores && p.pace.borrowed == 0
		p.recruitAndUnlock()
		if avoidsLoop {
			p.loopCore.Honour()
		}
		start := p.loop.Age()
		next.work()
		length := p.loop.Age() - start
		p.mu.Lock()
		p.running--
		p.pace.end(number, length)
		p.finished = append(p.finished, next.done)
		// The loop must hear early enough to refill the queue.
		if p.pace.isReportDue() || len(p.finished) >= p.waiting() {
			p.report()
		}
	}
	p.workers--
}

func (p *pool) mayTake() bool { return p.waiting() > 0 && p.running < p.limit && !p.pace.isFull() }

// awaitJob reports whether there is a job to take. It lets go of the lock while it waits.
func (p *pool) awaitJob() bool {
	if p.waiting() == 0 && !p.spinning && !p.pace.isFull() {
		p.spinning = true
		p.mu.Unlock()
		p.spinner.await(&p.hasWork)
		p.mu.Lock()
		p.spinning = false
	}
	for isWanted := true; isWanted && !p.mayTake() && !p.closed; {
		rings := p.bell.rings.Load()
		p.sleepers++
		p.watch()
		p.mu.Unlock()
		isWanted = p.bell.wait(rings, workerLinger)
		p.mu.Lock()
		p.sleepers--
		p.called = false
	}
	return p.mayTake()
}

func (p *pool) runFinished() {
	p.mu.Lock()
	batch := p.finished
	p.finished, p.spare, p.reported = p.spare, nil, false
	p.mu.Unlock()
	for _, done := range batch {
		p.loop.requests--
		done()
	}
	p.spare = dropFirst(batch, len(batch))
}

func (p *pool) shutdown() {
	p.mu.Lock()
	p.queue, p.head, p.closed = nil, 0, true
	hasWorkers := p.workers > 0
	p.mu.Unlock()
	if hasWorkers {
		p.bell.ring(math.MaxInt32)
		p.exited.Wait()
	}
}
