package loop

import (
	"runtime"
	"sync"
)

// Blocking jobs wait on disks as much as on cores, so even a small machine gets this many workers.
const minWorkers = 4

type job struct{ work, done func() }

// pool runs blocking work on goroutines that exist only while there is some.
type pool struct {
	loop     *Loop
	complete func() // runs the finished jobs' callbacks
	exited   sync.WaitGroup

	mu       sync.Mutex
	queue    []job
	finished []func()
	limit    int
	workers  int
	starting bool // a worker has been started and has not yet looked at the queue
}

func (p *pool) init(l *Loop) {
	p.loop, p.limit, p.complete = l, max(minWorkers, runtime.GOMAXPROCS(0)), p.runFinished
}

// SetWorkers limits how many jobs run at once. The default is the number of cores, and at least 4.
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
	defer p.mu.Unlock()
	p.queue = append(p.queue, job{work, done})
	p.recruit()
}

// recruit starts at most one worker, which recruits the next: a batch costs the loop one wake-up.
func (p *pool) recruit() {
	if !p.starting && p.workers < p.limit && len(p.queue) > 0 {
		p.starting = true
		p.workers++
		p.exited.Go(p.serve)
	}
}

func (p *pool) serve() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.starting = false
	for len(p.queue) > 0 {
		next := p.queue[0]
		p.queue[0] = job{}
		p.queue = p.queue[1:]
		p.recruit()
		p.mu.Unlock()
		next.work()
		p.mu.Lock()
		if p.finished = append(p.finished, next.done); len(p.finished) == 1 {
			// The loop needs the lock as soon as it wakes.
			p.mu.Unlock()
			p.loop.Post(p.complete)
			p.mu.Lock()
		}
	}
	p.workers--
}

func (p *pool) runFinished() {
	p.mu.Lock()
	batch := p.finished
	p.finished = nil
	p.mu.Unlock()
	for _, done := range batch {
		p.loop.requests--
		done()
	}
}

func (p *pool) shutdown() {
	p.mu.Lock()
	p.queue = nil
	p.mu.Unlock()
	p.exited.Wait()
}
