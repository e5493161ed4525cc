// Command libuv times package loop beside C libuv, a process for each run, in turns.
//
//	usage: libuv PEER [ROUNDS]
//
// PEER is peer/peer.c, compiled. Both sides print how many callbacks ran, and the counts must agree.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/nodus-runtime/nodus/loop"
)

const defaultRounds = 7

type workload struct {
	name  string
	count int
	run   func(l *loop.Loop, count int) int
}

var workloads = []workload{
	{"idle", 3_000_000, idleTurns},
	{"timers", 1_000_000, manyTimers},
	{"async", 100_000, asyncWakeUps},
	{"ping-pong", 100_000, pingPong},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: libuv PEER [ROUNDS]")
	}
	for _, w := range workloads {
		if w.name == os.Args[1] {
			fmt.Println(w.run(must(loop.New()), must(strconv.Atoi(os.Args[2]))))
			return
		}
	}
	rounds := defaultRounds
	if len(os.Args) > 2 {
		rounds = max(must(strconv.Atoi(os.Args[2])), 1)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	must(fmt.Fprintln(table, "work\tcount\tloop ms\tlibuv ms\ttimes libuv\tloop CPU ms\tlibuv CPU ms\ttimes libuv"))
	for _, w := range workloads {
		var ours, theirs samples
		for range rounds {
			if a, b := ours.add(must(os.Executable()), w), theirs.add(os.Args[1], w); a != b {
				log.Fatalf("%s: loop printed %q and libuv %q", w.name, a, b)
			}
		}
		must(fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", w.name, w.count, compare(ours.wall, theirs.wall), compare(ours.cpu, theirs.cpu)))
	}
	check(table.Flush())
}

type samples struct{ wall, cpu []time.Duration }

// add runs a program and returns what it printed.
func (s *samples) add(program string, w workload) string {
	command := exec.Command(program, w.name, strconv.Itoa(w.count))
	command.Stderr = os.Stderr
	start := time.Now()
	output := must(command.Output())
	s.wall = append(s.wall, time.Since(start))
	s.cpu = append(s.cpu, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
	return string(output)
}

func compare(ours, theirs []time.Duration) string {
	a, b := median(ours), median(theirs)
	return fmt.Sprintf("%d\t%d\t%.2f", a.Milliseconds(), b.Milliseconds(), b.Seconds()/a.Seconds())
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
