// Conformance runs a copy of Node's own tests on a runtime, and prints the pass rate of each module.
//
//	go run ./conformance [-match REGEXP] [-list FILE] [-v] RUNTIME NODE_CHECKOUT
//
// docs/compatibility.md describes the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"
)

var (
	match   = flag.String("match", "", "run only the tests whose path matches")
	list    = flag.String("list", "", "run the tests in this file: on each line a group, a tab and a path under test/")
	jobs    = flag.Int("jobs", runtime.NumCPU(), "tests to run at once")
	timeout = flag.Duration("timeout", 30*time.Second, "how long a test may take")
	verbose = flag.Bool("v", false, "print each failure")
)

type tally struct{ passed, total int }

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 2 || flag.Arg(1) == "" {
		log.Fatal("usage: make conformance NODE_TESTS=DIR, where DIR holds Node's test folder")
	}
	isolate()
	executable, root := absolute(flag.Arg(0)), absolute(flag.Arg(1))
	tests, err := findTests(root, *list)
	if err != nil {
		log.Fatal(err)
	}
	wanted := regexp.MustCompile(*match)
	tests = slices.DeleteFunc(tests, func(t test) bool { return !wanted.MatchString(t.path) })
	if len(tests) == 0 {
		log.Fatalf("no test under %s matches", filepath.Join(root, "test"))
	}
	report(tests, runAll(executable, root, tests))
}

func absolute(path string) string {
	full, err := filepath.Abs(path)
	if err != nil {
		log.Fatal(err)
	}
	return full
}

// runAll returns the cause of each test's failure, or nil.
func runAll(executable, root string, tests []test) []error {
	failures := make([]error, len(tests))
	next := make(chan int)
	var running sync.WaitGroup
	for slot := range *jobs {
		running.Go(func() {
			for i := range next {
				failures[i] = tests[i].run(executable, root, slot)
			}
		})
	}
	for i := range tests {
		next <- i
	}
	close(next)
	running.Wait()
	return failures
}

func report(tests []test, failures []error) {
	groups := map[string]tally{}
	var all tally
	for i, t := range tests {
		group := groups[t.group]
		group.total, all.total = group.total+1, all.total+1
		if failures[i] == nil {
			group.passed, all.passed = group.passed+1, all.passed+1
		} else if *verbose {
			fmt.Printf("%s: %v\n", t.path, failures[i])
		}
		groups[t.group] = group
	}
	printRow := func(name string, t tally) {
		fmt.Printf("%-16s %5d/%-5d %5.1f%%\n", name, t.passed, t.total, 100*float64(t.passed)/float64(t.total))
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		printRow(name, groups[name])
	}
	printRow("all", all)
}
