// Package perf gives perf_hooks the loop's figures and its histograms.
package perf

import (
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
)

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// timeOrigin returns when the runtime was made, in milliseconds since 1970.
//
//op:sync
func timeOrigin(env *op.Env) float64 {
	return float64(time.Now().Add(-env.Loop.Age()).UnixMicro()) / 1000
}

// readLoop stores the loop's figures in the order that lib/internal/perf/node_timing.js reads them.
//
//op:sync
func readLoop(env *op.Env, out []float64) {
	l := env.Loop
	metrics := l.Metrics()
	start, end := -1.0, -1.0
	if metrics.Started > 0 {
		start = milliseconds(metrics.Started)
	}
	if !l.Running() && metrics.Ended > 0 {
		end = milliseconds(metrics.Ended)
	}
	copy(out, []float64{
		start, end, milliseconds(l.TimeAsleep()),
		float64(l.Turns()), float64(metrics.Events), float64(metrics.EventsWaiting),
	})
}
