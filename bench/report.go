package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// report prints each workload as it ends, and keeps how many times faster nodus was than each peer.
type report struct {
	runtimes []runtime
	figures  []workload // the first of each
	ratios   map[string][][]float64
	failed   bool
}

func newReport(runtimes []runtime) *report {
	fmt.Printf("%-42s %20s", "workload", runtimes[0].name)
	for _, peer := range runtimes[1:] {
		fmt.Printf(" | %27s", peer.name+" (ratio)")
	}
	fmt.Println()
	return &report{runtimes: runtimes, ratios: map[string][][]float64{}}
}

func describe(w workload, r result) string {
	if w.load != nil {
		return fmt.Sprintf("%7.0f r/cs %4d MB", 1/r.cost(), r.peakKB>>10)
	}
	return fmt.Sprintf("%9.1f ms %4d MB", r.cost()*1000, r.peakKB>>10)
}

func (t *report) add(w workload, results []result) {
	fmt.Printf("%-42s", strings.Join(append([]string{w.command}, w.load...), " "))
	own := results[0]
	if own.err != nil {
		fmt.Println(" failed:", own.err)
		t.failed = true
		return
	}
	if t.ratios[w.figure] == nil {
		t.figures = append(t.figures, w)
		t.ratios[w.figure] = make([][]float64, len(results)-1)
	}
	fmt.Print(" ", describe(w, own))
	for i, peer := range results[1:] {
		switch {
		case peer.err != nil:
			fmt.Printf(" | %27s", "failed")
		case peer.output != own.output:
			fmt.Printf(" | %27s", "printed something else")
			t.failed = t.failed || t.runtimes[i+1].name == "node"
		default:
			ratio := peer.cost() / own.cost()
			fmt.Printf(" | %s %5.2fx", describe(w, peer), ratio)
			t.ratios[w.figure][i] = append(t.ratios[w.figure][i], ratio)
		}
	}
	fmt.Println()
}

func geometricMean(values []float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// summarize prints the figures, and reports whether nodus ran everything and agreed with Node.
func (t *report) summarize() bool {
	overall := make([][]float64, len(t.runtimes)-1)
	printRow := func(name string, byPeer [][]float64) {
		fmt.Printf("%-28s", name)
		for _, ratios := range byPeer {
			fmt.Printf(" %8.2f", geometricMean(ratios))
		}
		fmt.Println()
	}
	fmt.Printf("%-28s", "times as fast as")
	for _, peer := range t.runtimes[1:] {
		fmt.Printf(" %8s", peer.name)
	}
	fmt.Println()
	for _, w := range t.figures {
		if w.apart {
			printRow(w.figure+" (apart)", t.ratios[w.figure])
			continue
		}
		printRow(w.figure, t.ratios[w.figure])
		for i, ratios := range t.ratios[w.figure] {
			overall[i] = append(overall[i], geometricMean(ratios))
		}
	}
	printRow("geometric mean", overall)
	return !t.failed
}
