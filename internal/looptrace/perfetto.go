package looptrace

import (
	"encoding/json"
	"io"
	"time"
)

// event is one entry of the Trace Event Format. Its times are microseconds.
type event struct {
	Name     string  `json:"name"`
	Category string  `json:"cat,omitzero"`
	Type     string  `json:"ph"`
	Start    float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
	Args     any     `json:"args"`
}

type spanArgs struct {
	Turn        uint64 `json:"turn"`
	ScheduledAt string `json:"scheduledAt,omitzero"`
}

// Phases and callbacks get a track each: a program can run the loop from inside a callback.
const (
	phaseTrack = iota + 1
	callbackTrack
)

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// WriteJSON writes the trace in the Trace Event Format, which Perfetto opens.
func (t *Trace) WriteJSON(w io.Writer, pid int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	events := []event{
		{Name: "thread_name", Type: "M", Process: pid, Thread: phaseTrack, Args: map[string]string{"name": "phases"}},
		{Name: "thread_name", Type: "M", Process: pid, Thread: callbackTrack, Args: map[string]string{"name": "callbacks"}},
	}
	for _, span := range t.ordered() {
		track := callbackTrack
		if span.Category < Callback {
			track = phaseTrack
		}
		events = append(events, event{
			t.labels[span.Name], categoryNames[span.Category], "X", microseconds(span.Start), microseconds(span.Duration),
			pid, track, spanArgs{span.Turn, t.labels[span.Origin]},
		})
	}
	for bin, delay := range t.delays.worst {
		events = append(events, event{
			Name: "loop delay", Type: "C", Start: microseconds(time.Duration(bin) * t.delays.width), Process: pid,
			Args: map[string]float64{"ms": microseconds(delay) / 1000},
		})
	}
	return json.NewEncoder(w).Encode(map[string]any{"traceEvents": events, "droppedSpans": t.total - len(t.ring)})
}
