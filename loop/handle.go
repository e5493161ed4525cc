package loop

import "iter"

// Kind names a type of handle.
type Kind string

// Handle is the part that all handles share. A handle lives until it is closed, and while it is
// both active and referenced it keeps its loop alive.
type Handle struct {
	// Data is the owner's to use.
	Data any

	loop       *Loop
	kind       Kind
	owner      releaser
	onClosed   func()
	prev, next *Handle

	active, unreferenced, closing bool
}

// releaser is a handle's concrete type, which stops it for good.
type releaser interface{ release() }

func (h *Handle) init(l *Loop, kind Kind, owner releaser) {
	h.loop, h.kind, h.owner = l, kind, owner
	l.handles.push(h)
}

func (h *Handle) setState(active, unreferenced bool) {
	if h.active && !h.unreferenced {
		h.loop.referenced--
	}
	h.active, h.unreferenced = active, unreferenced
	if active && !unreferenced {
		h.loop.referenced++
	}
}

func (h *Handle) setActive(active bool) { h.setState(active, h.unreferenced) }

// Loop returns the loop that the handle belongs to.
func (h *Handle) Loop() *Loop { return h.loop }

// Kind returns the handle's type, such as "timer".
func (h *Handle) Kind() Kind { return h.kind }

// Ref lets the handle keep its loop alive, as a new one does.
func (h *Handle) Ref() { h.setState(h.active, false) }

// Unref lets the loop end while the handle is still active.
func (h *Handle) Unref() { h.setState(h.active, true) }

// HasRef reports whether the handle is referenced.
func (h *Handle) HasRef() bool { return !h.unreferenced }

// Active reports whether the handle is started.
func (h *Handle) Active() bool { return h.active }

// Closing reports whether Close has been called.
func (h *Handle) Closing() bool { return h.closing }

// Close stops the handle for good and runs onClosed, which may be nil, in the close phase.
// Later calls do nothing.
func (h *Handle) Close(onClosed func()) {
	if h.closing {
		return
	}
	h.closing, h.onClosed = true, onClosed
	h.owner.release()
	h.setActive(false)
	h.loop.closing = append(h.loop.closing, h)
}

// As in libuv, the handle closed last is reported first.
func (l *Loop) runClosing() {
	count := len(l.closing)
	if count == 0 {
		return
	}
	for i := count - 1; i >= 0; i-- {
		handle := l.closing[i]
		l.handles.remove(handle)
		if handle.onClosed != nil {
			handle.onClosed()
		}
	}
	l.closing = dropFirst(l.closing, count)
	l.endPhase(PhaseClose)
}

// Handles yields the handles that exist now, oldest first. The caller may close them as it goes.
func (l *Loop) Handles() iter.Seq[*Handle] {
	return func(yield func(*Handle) bool) {
		last := l.handles.last
		for h := l.handles.first; h != nil && yield(h) && h != last; {
			h = h.next
		}
	}
}

type handleList struct{ first, last *Handle }

func (list *handleList) push(h *Handle) {
	if h.prev = list.last; h.prev != nil {
		h.prev.next = h
	} else {
		list.first = h
	}
	list.last = h
}

func (list *handleList) remove(h *Handle) {
	if h.prev != nil {
		h.prev.next = h.next
	} else {
		list.first = h.next
	}
	if h.next != nil {
		h.next.prev = h.prev
	} else {
		list.last = h.prev
	}
	h.prev, h.next = nil, nil
}
