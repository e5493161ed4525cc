// Package perf gives perf_hooks the loop's figures.
package perf

import (
	"time"

	"github.com/nodus-runtime/nodus/internal/op"
)

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// timeOrigin returns the zero of the runtime's clock, in milliseconds since 1970.
//
//op:sync
func timeOrigin(env *op.Env) float64 {
	return float64(env.Began.Origin.UnixMicro()) / 1000
}

// age returns the milliseconds since then.
//
//op:sync
func age(env *op.Env) float64 { return milliseconds(time.Since(env.Began.Origin)) }

// readLoop stores the loop's figures in the order that lib/internal/perf/node_timing.js reads them.
//
//op:sync
func readLoop(env *op.Env, out []float64) {
	env.SyncLoop()
	l := env.Loop
	metrics, origin := l.Metrics(), env.Began.Origin
	made := metrics.Made.Sub(origin)
	start, end := -1.0, -1.0
	if metrics.Started > 0 {
		start = milliseconds(made + metrics.Started)
	}
	if !l.Running() && metrics.Ended > 0 {
		end = milliseconds(made + metrics.Ended)
	}
	copy(out, []float64{
		start, end, milliseconds(l.TimeAsleep()),
		float64(l.Turns()), float64(metrics.Events), float64(metrics.EventsWaiting),
		milliseconds(env.Began.Runtime.Sub(origin)), milliseconds(env.Began.Isolate.Sub(origin)),
	})
}
