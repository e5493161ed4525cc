package loop

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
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
	closed   bool
}

func (p *pool) init(l *Loop) {
	p.loop, p.limit, p.complete = l, max(minWorkers, runtime.GOMAXPROCS(0)), p.runFinished
}

// SetWorkers limits how many jobs run at once. The default is GOMAXPROCS, and at least 4.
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
	p.hasWork.Store(p.head < len(p.queue))
	p.mu.Unlock()
	if wakes {
		p.bell.ring(1)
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
		p.recruitAndUnlock()
		next.work()
		p.mu.Lock()
		p.running--
		if p.finished = append(p.finished, next.done); len(p.finished) == 1 {
			p.mu.Unlock()
			p.loop.Post(p.complete)
			p.mu.Lock()
		}
	}
	p.workers--
}

func (p *pool) mayTake() bool { return p.head < len(p.queue) && p.running < p.limit }

// awaitJob reports whether there is a job to take. It lets go of the lock while it waits.
func (p *pool) awaitJob() bool {
	if !p.mayTake() && !p.spinning {
		p.spinning = true
		p.mu.Unlock()
		p.spinner.await(&p.hasWork)
		p.mu.Lock()
		p.spinning = false
	}
	for isWanted := true; isWanted && !p.mayTake() && !p.closed; {
		rings := p.bell.rings.Load()
		p.sleepers++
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
	p.finished, p.spare = p.spare, nil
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
