package looptrace

import (
	"slices"
	"strconv"
	"testing"
	"time"
)

func TestALongRunStaysBoundedAndKeepsItsWorstMoments(t *testing.T) {
	trace := New()
	const worst = time.Hour
	for i := range 2 * MaxSpans {
		span := Span{Start: time.Duration(i) * time.Second, Duration: time.Microsecond, Category: Callback}
		if span.Origin = trace.Label(strconv.Itoa(i)); i == 7 {
			span.Duration = worst
		}
		trace.Add(span)
		trace.AddDelay(span.Start, span.Duration)
	}
	if len(trace.labels) != maxLabels || len(trace.slowest) != maxSlowest || len(trace.delays.worst) > maxDelayBin {
		t.Errorf("kept %d labels, %d slow spans and %d delays", len(trace.labels), len(trace.slowest), len(trace.delays.worst))
	}
	if kept := trace.ordered(); len(kept) != MaxSpans || kept[0].Start != MaxSpans*time.Second {
		t.Errorf("kept %d spans from %v, want the newest %d", len(kept), kept[0].Start, MaxSpans)
	}
	if got := trace.slowest[0]; got.Duration != worst || trace.labels[got.Origin] != "7" {
		t.Errorf("slowest = %+v, want the eighth span", got)
	}
	if at := slices.Index(trace.delays.worst, worst); at != 0 {
		t.Errorf("the worst delay is in bin %d, want 0", at)
	}
}
