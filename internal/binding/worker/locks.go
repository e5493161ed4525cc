package worker

import (
	"maps"
	"slices"
	"sync"

	"github.com/nodus-runtime/nodus/internal/op"
)

// lockTable is the Web Locks of one family of threads: for each name, its holders and then those waiting.
type lockTable struct {
	mu     sync.Mutex
	byName map[string][]*lock
}

// lock is one request, waiting or held.
type lock struct {
	op.Resource
	env     *op.Env
	onEvent op.Callback
	// A request keeps its loop alive until it is granted.
	stopWaiting func()

	name, clientID string
	shared, held   bool
	stolen         bool
}

type lockOptions struct {
	Name, ClientID             string
	Shared, IfAvailable, Steal bool
}

// requestLock returns null if the lock had to be available and was not. onEvent gets "granted" or "stolen".
//
//op:sync
func requestLock(env *op.Env, options lockOptions, onEvent op.Callback) *lock {
	l := &lock{env: env, onEvent: onEvent, name: options.Name, clientID: options.ClientID, shared: options.Shared}
	table := &membership.Of(env).locks
	table.mu.Lock()
	defer table.mu.Unlock()
	queue := table.byName[l.name]
	if options.IfAvailable && slices.ContainsFunc(queue, func(other *lock) bool { return !other.shared || !l.shared }) {
		onEvent.Release()
		return nil
	}
	l.stopWaiting = sync.OnceFunc(env.Loop.Hold())
	if !options.Steal {
		table.set(l.name, append(queue, l))
		return l
	}
	for len(queue) > 0 && queue[0].held {
		queue[0].stolen = true
		queue[0].notify("stolen")
		queue = queue[1:]
	}
	table.set(l.name, slices.Insert(queue, 0, l))
	return l
}

// set stores a name's queue and grants what can be granted.
func (t *lockTable) set(name string, queue []*lock) {
	if len(queue) == 0 {
		delete(t.byName, name)
		return
	}
	if t.byName == nil {
		t.byName = map[string][]*lock{}
	}
	t.byName[name] = queue
	for i, l := range queue {
		if i > 0 && (!l.shared || !queue[0].shared) {
			return
		}
		if !l.held {
			l.held = true
			l.notify("granted")
		}
	}
}

func (l *lock) notify(event string) {
	l.env.Loop.Post(func() {
		l.stopWaiting()
		l.onEvent.Queue(event)
	})
}

// wasStolen may be true before the event that says so has arrived.
//
//op:sync
func (l *lock) wasStolen() bool {
	table := &membership.Of(l.env).locks
	table.mu.Lock()
	defer table.mu.Unlock()
	return l.stolen
}

// Dispose releases the lock, or withdraws the request.
func (l *lock) Dispose() {
	l.stopWaiting()
	l.onEvent.Release()
	table := &membership.Of(l.env).locks
	table.mu.Lock()
	defer table.mu.Unlock()
	table.set(l.name, slices.DeleteFunc(table.byName[l.name], func(other *lock) bool { return other == l }))
}

type lockInfo struct {
	Name         string
	Shared, Held bool
	ClientID     string `js:"clientId"`
}

//op:sync
func queryLocks(env *op.Env) []lockInfo {
	table := &membership.Of(env).locks
	table.mu.Lock()
	defer table.mu.Unlock()
	all := []lockInfo{}
	for _, name := range slices.Sorted(maps.Keys(table.byName)) {
		for _, l := range table.byName[name] {
			all = append(all, lockInfo{l.name, l.shared, l.held, l.clientID})
		}
	}
	return all
}
