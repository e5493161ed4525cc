package nodus

import (
	"context"
	"errors"
	goruntime "runtime"
	"sync"
)

// Pool spreads calls over several runtimes that were set up alike. One that ends is replaced when next needed.
type Pool struct {
	options Options
	setUp   func(*Runtime) (Value, error)
	members []*poolMember
	free    chan *poolMember
}

type poolMember struct {
	mu     sync.Mutex
	rt     *Runtime
	entry  Value
	closed bool
}

// NewPool starts size runtimes, or one for each core if size is zero. setUp prepares each, and returns
// its entry: the value that Do passes on, Call calls and Handler serves. The runtimes share the writers
// in opts, which must be safe for concurrent use.
func NewPool(size int, opts Options, setUp func(*Runtime) (Value, error)) (*Pool, error) {
	if size <= 0 {
		size = goruntime.GOMAXPROCS(0)
	}
	p := &Pool{options: opts, setUp: setUp, free: make(chan *poolMember, size)}
	failures := make([]error, size)
	var starting sync.WaitGroup
	for i := range size {
		member := &poolMember{}
		p.members = append(p.members, member)
		p.free <- member
		starting.Go(func() { _, _, failures[i] = p.live(member) })
	}
	starting.Wait()
	for _, err := range failures {
		if err != nil {
			return nil, errors.Join(err, p.Close())
		}
	}
	return p, nil
}

// live returns a member's runtime and entry, starting a new one if need be.
func (p *Pool) live(m *poolMember) (*Runtime, Value, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return nil, Value{}, ErrClosed
	}
	if m.rt != nil && m.rt.Err() == nil {
		return m.rt, m.entry, nil
	}
	rt, err := New(p.options)
	if err != nil {
		return nil, Value{}, err
	}
	entry, err := p.setUp(rt)
	if err != nil {
		return nil, Value{}, errors.Join(err, rt.Close())
	}
	m.rt, m.entry = rt, entry
	return rt, entry, nil
}

// Do waits for a runtime that no other Do is using, and calls use with it.
func (p *Pool) Do(ctx context.Context, use func(rt *Runtime, entry Value) error) error {
	select {
	case member := <-p.free:
		defer func() { p.free <- member }()
		rt, entry, err := p.live(member)
		if err != nil {
			return err
		}
		return use(rt, entry)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Call calls a free runtime's entry, waits for a promise, and decodes the outcome into result unless that is nil.
func (p *Pool) Call(ctx context.Context, result any, args ...any) error {
	return p.Do(ctx, func(_ *Runtime, entry Value) error {
		outcome, err := entry.Call(ctx, args...)
		defer outcome.Release()
		if err != nil || result == nil {
			return err
		}
		return outcome.Decode(result)
	})
}

// Close closes every runtime. Calls in progress fail with ErrClosed.
func (p *Pool) Close() error {
	for _, m := range p.members {
		m.mu.Lock()
		m.closed = true
		rt := m.rt
		m.mu.Unlock()
		if rt != nil {
			_ = rt.Close()
		}
	}
	return nil
}
