// Bench times whole programs on nodus and on its peers, interleaved, and prints the ratios.
//
//	go run ./bench [-match REGEXP] [-runs N] [-seconds N] NODUS PEER...
//
// docs/performance.md describes the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

var (
	match   = flag.String("match", "", "run only the workloads whose figure or command matches")
	runs    = flag.Int("runs", 5, "timed runs of each program; short ones get more")
	seconds = flag.Int("seconds", 3, "length of each round of load on a server")
	rounds  = flag.Int("rounds", 2, "rounds of load on each server")
)

// runtime is a command that runs Node programs.
type runtime struct {
	name    string
	command []string
}

func findRuntime(path string) runtime {
	found, err := exec.LookPath(path)
	if err == nil {
		found, err = filepath.Abs(found)
	}
	if err != nil {
		log.Fatal(err)
	}
	r := runtime{filepath.Base(path), []string{found}}
	if r.name == "deno" {
		r.command = append(r.command, "run", "--allow-all", "--quiet", "--unstable-detect-cjs")
	}
	return r
}

func (r runtime) cmd(args []string) *exec.Cmd {
	return exec.Command(r.command[0], append(r.command[1:len(r.command):len(r.command)], args...)...)
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("usage: make bench PEERS='node bun deno'")
	}
	var runtimes []runtime
	for _, path := range flag.Args() {
		runtimes = append(runtimes, findRuntime(path))
	}
	if err := os.Chdir("bench"); err != nil {
		log.Fatal(err)
	}
	wanted := regexp.MustCompile(*match)
	table := newReport(runtimes)
	for _, w := range workloads {
		if !wanted.MatchString(w.figure + " " + w.command) {
			continue
		}
		if w.load == nil {
			table.add(w, timeProgram(w, runtimes))
		} else {
			table.add(w, loadServer(w, runtimes))
		}
	}
	fmt.Println()
	if !table.summarize() {
		os.Exit(1)
	}
}
