// Embed times nodus inside a Go program: a new runtime against a start of Node, and React against goja.
//
//	go run . NODE
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/nodus-runtime/nodus"
)

const (
	rounds      = 9
	roundLength = 300 * time.Millisecond
)

type renderer = func(props map[string]any) (string, error)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// compare runs the two in turns, and prints the median time of each.
func compare(name, peer string, ours, theirs func()) {
	var times [2][]time.Duration
	for range rounds {
		for side, run := range []func(){ours, theirs} {
			count, began := 0, time.Now()
			for ; time.Since(began) < roundLength; count++ {
				run()
			}
			times[side] = append(times[side], time.Since(began)/time.Duration(count))
		}
	}
	own, other := slices.Sorted(slices.Values(times[0]))[rounds/2], slices.Sorted(slices.Values(times[1]))[rounds/2]
	fmt.Printf("%-22s nodus %10v  %-4s %10v  %5.1fx\n", name, own, peer, other, float64(other)/float64(own))
}

func newRuntime() {
	rt := must(nodus.New(nodus.Options{}))
	must(rt.Eval(context.Background(), "1"))
	check(rt.Close())
}

// bundle returns the page of examples/react as one script that needs nothing of Node, for goja has none of it.
func bundle() string {
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"../../examples/react/page.js"}, Bundle: true, GlobalName: "render", Target: api.ES2017,
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
		Alias:  map[string]string{"react-dom/server": "../../node_modules/react-dom/cjs/react-dom-server-legacy.browser.production.js"},
	})
	if len(built.Errors) > 0 {
		log.Fatal(built.Errors[0].Text)
	}
	return string(built.OutputFiles[0].Contents) + "; render"
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: make bench-embed PEERS=node")
	}
	compare("a new runtime", "node", newRuntime, func() { check(exec.Command(os.Args[1], "../programs/empty.js").Run()) })

	var ours, theirs renderer
	script, interpreter := bundle(), goja.New()
	check(must(must(nodus.New(nodus.Options{})).Eval(context.Background(), script)).Decode(&ours))
	check(interpreter.ExportTo(must(interpreter.RunString(script)), &theirs))
	for _, count := range []int{10, 100, 2000} {
		items := make([]string, count)
		for i := range items {
			items[i] = "item <" + strconv.Itoa(i) + ">"
		}
		props := map[string]any{"name": "Go", "items": items}
		if must(ours(props)) != must(theirs(props)) {
			log.Fatal("the two rendered different pages")
		}
		compare(fmt.Sprintf("React, %d items", count), "goja", func() { must(ours(props)) }, func() { must(theirs(props)) })
	}
}
