// Package looptrace records what an event loop did, in bounded memory, and writes it for Perfetto or a browser.
// It knows nothing of JavaScript. A Trace is safe for use from any goroutine.
package looptrace

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// The bounds on a trace.
const (
	MaxSpans    = 200_000 // the newest are kept
	maxLabels   = 20_000
	maxLabel    = 300 // bytes
	maxSlowest  = 50
	maxDelayBin = 1024
)

// Category says what a span is.
type Category uint8

// The categories.
const (
	Phase Category = iota
	Sleep
	Callback
	Tick
	Microtask
)

var categoryNames = [...]string{"phase", "sleep", "callback", "tick", "microtask"}

// Label is the index of a text. Label 0 is the empty text.
type Label int32

// Span is a stretch of time. Its times count from the loop's start.
type Span struct {
	Start, Duration time.Duration
	Turn            uint64
	// Name is a phase or a kind of callback, and Origin the source line that scheduled it.
	Name, Origin Label
	Category     Category
}

// Trace is a recording. Make one with New.
type Trace struct {
	mu      sync.Mutex
	ring    []Span
	total   int
	labels  []string
	labelOf map[string]Label
	// These two cover the whole run.
	slowest []Span
	delays  delaySeries
}

// New returns an empty trace.
func New() *Trace {
	return &Trace{labels: []string{""}, labelOf: map[string]Label{"": 0}, delays: delaySeries{width: time.Millisecond}}
}

// Label returns a text's label, or 0 once there are too many.
func (t *Trace) Label(text string) Label {
	text = text[max(0, len(text)-maxLabel):]
	t.mu.Lock()
	defer t.mu.Unlock()
	label, known := t.labelOf[text]
	if !known && len(t.labels) < maxLabels {
		label = Label(len(t.labels))
		t.labels, t.labelOf[text] = append(t.labels, text), label
	}
	return label
}

// Has reports whether Label has returned a label.
func (t *Trace) Has(label Label) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return label >= 0 && int(label) < len(t.labels)
}

// Add records a span.
func (t *Trace) Add(span Span) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.ring) < MaxSpans {
		t.ring = append(t.ring, span)
	} else {
		t.ring[t.total%MaxSpans] = span
	}
	t.total++
	if span.Category >= Callback && (len(t.slowest) < maxSlowest || span.Duration > t.slowest[maxSlowest-1].Duration) {
		at, _ := slices.BinarySearchFunc(t.slowest, span, func(a, b Span) int { return cmp.Compare(b.Duration, a.Duration) })
		t.slowest = slices.Insert(t.slowest, at, span)
		t.slowest = t.slowest[:min(len(t.slowest), maxSlowest)]
	}
}

// AddDelay records that the loop ran for a while, until a time, without looking for I/O.
func (t *Trace) AddDelay(until, delay time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.delays.add(until, delay)
}

// ordered returns the kept spans by start, each before those that it contains.
func (t *Trace) ordered() []Span {
	return slices.SortedFunc(slices.Values(t.ring), func(a, b Span) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Duration, a.Duration))
	})
}

// delaySeries keeps the worst delay in each bin of time. The bins widen as the run grows.
type delaySeries struct {
	width time.Duration
	worst []time.Duration
}

func (s *delaySeries) add(at, delay time.Duration) {
	for at/s.width >= maxDelayBin {
		for i, worst := range s.worst {
			s.worst[i] = 0
			s.worst[i/2] = max(s.worst[i/2], worst)
		}
		s.width, s.worst = s.width*2, s.worst[:(len(s.worst)+1)/2]
	}
	bin := int(at / s.width)
	for len(s.worst) <= bin {
		s.worst = append(s.worst, 0)
	}
	s.worst[bin] = max(s.worst[bin], delay)
}
