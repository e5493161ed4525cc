package loop

import "slices"

// Watcher calls a function once per turn, in the idle, prepare or check phase.
type Watcher struct {
	Handle
	list  *watcherList
	index int
	fn    func()
}

// watcherList holds started watchers, oldest first. A stopped one leaves a gap until its phase ends.
type watcherList struct {
	watchers []*Watcher
	active   int
	running  bool
}

// NewIdle returns a stopped watcher for the idle phase. While it is active, the loop never sleeps.
func (l *Loop) NewIdle() *Watcher { return l.newWatcher("idle", &l.idle) }

// NewPrepare returns a stopped watcher that runs just before poll.
func (l *Loop) NewPrepare() *Watcher { return l.newWatcher("prepare", &l.prepare) }

// NewCheck returns a stopped watcher that runs just after poll.
func (l *Loop) NewCheck() *Watcher { return l.newWatcher("check", &l.check) }

func (l *Loop) newWatcher(kind Kind, list *watcherList) *Watcher {
	w := &Watcher{list: list}
	w.init(l, kind, w)
	return w
}

// Start makes fn run each turn. It does nothing if the watcher is active.
func (w *Watcher) Start(fn func()) {
	if w.active || w.closing {
		return
	}
	w.fn, w.index = fn, len(w.list.watchers)
	w.list.watchers = append(w.list.watchers, w)
	w.list.active++
	w.setActive(true)
}

// Stop ends the calls.
func (w *Watcher) Stop() {
	if !w.active {
		return
	}
	w.list.watchers[w.index] = nil
	w.list.active--
	w.setActive(false)
	if !w.list.running && len(w.list.watchers) > 2*w.list.active {
		w.list.compact()
	}
}

func (w *Watcher) release() { w.Stop() }

// As in libuv, the watcher started last runs first.
func (l *Loop) runWatchers(list *watcherList, phase Phase) {
	if list.active == 0 {
		return
	}
	list.running = true
	for i := len(list.watchers) - 1; i >= 0; i-- {
		if w := list.watchers[i]; w != nil {
			w.fn()
		}
	}
	list.running = false
	if len(list.watchers) > list.active {
		list.compact()
	}
	l.endPhase(phase)
}

func (list *watcherList) compact() {
	list.watchers = slices.DeleteFunc(list.watchers, func(w *Watcher) bool { return w == nil })
	for i, w := range list.watchers {
		w.index = i
	}
}
