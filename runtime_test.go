package nodus_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/nodus-runtime/nodus"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

func TestStandardStreams(t *testing.T) {
	var stdout, stderr bytes.Buffer
	rt := newRuntime(t, nodus.Options{Stdin: strings.NewReader("in"), Stdout: &stdout, Stderr: &stderr})
	eval[any](t, rt, `require("stream/consumers").text(process.stdin).then((text) => {
		console.log(text); process.stdout.write("b"); require("fs").writeSync(1, "c"); console.error("d") })`)
	check(t, rt.Close())
	if stdout.String() != "in\nbc" || stderr.String() != "d\n" {
		t.Errorf("stdout %q and stderr %q", &stdout, &stderr)
	}
}

func TestEvalInACallbackReturnsAPendingPromise(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	check(t, rt.SetGlobal("inner", func(ctx context.Context) (nodus.Value, error) {
		return rt.Eval(ctx, `new Promise((resolve) => setTimeout(resolve, 1, "done"))`)
	}))
	expect(t, rt, `const p = inner(); const shown = require("util").inspect(p); p.then((v) => shown + v)`, "Promise { <pending> }done")
}

func TestWaitRunsTheLoopDry(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	eval[any](t, rt, `var n = 0; const i = setInterval(() => ++n === 3 && clearInterval(i), 1); 0`)
	check(t, rt.Wait(t.Context()))
	expect(t, rt, "n", "3")
}

func TestTheHostSurvives(t *testing.T) {
	isExit := func(err error) bool { exit, ok := errors.AsType[*nodus.ExitError](err); return ok && exit.Code == 3 }
	isThrown := func(err error) bool {
		thrown, ok := errors.AsType[*nodus.Error](err)
		return ok && thrown.Message == "late"
	}
	is := func(want error) func(error) bool { return func(err error) bool { return errors.Is(err, want) } }
	for source, matches := range map[string]func(error) bool{
		`cancel(); while (true);`:                                        is(context.Canceled),
		`(async () => { cancel(); for (;;) await null })()`:              is(context.Canceled),
		`new Promise(() => setInterval(cancel, 1))`:                      is(context.Canceled),
		`try { process.exit(3) } catch {} finally { while (true); }`:     isExit,
		`new Promise(() => setTimeout(process.exit, 1, 3))`:              isExit,
		`new Promise(() => setTimeout(() => { throw Error("late") }))`:   isThrown,
		`new Promise(() => { Promise.reject(Error("late")) })`:           isThrown,
		`const a = []; for (;;) a.push({ n: a.length })`:                 is(nodus.ErrHeapLimit),
		`new Array(2e7).fill(1.5).length`:                                is(nodus.ErrHeapLimit),
		`const a = []; for (;;) a.push(Buffer.alloc(1 << 20))`:           is(nodus.ErrHeapLimit),
		`try { new ArrayBuffer(1 << 30) } catch {}; "finished normally"`: is(nodus.ErrHeapLimit),
	} {
		rt := newRuntime(t, nodus.Options{MaxHeapBytes: 32 << 20})
		ctx, cancel := context.WithCancel(t.Context())
		check(t, rt.SetGlobal("cancel", cancel))
		if _, err := rt.Eval(ctx, source); !matches(err) {
			t.Errorf("%s: got %v", source, err)
		}
		if _, err := rt.Eval(t.Context(), "1"); !matches(err) {
			t.Errorf("%s: the next call got %v", source, err)
		}
		cancel()
	}
}

func TestGarbageDoesNotCountTowardsTheLimit(t *testing.T) {
	rt := newRuntime(t, nodus.Options{MaxHeapBytes: 32 << 20})
	check(t, rt.SetGlobal("fromGo", func() []byte { return make([]byte, 4<<20) }))
	expect(t, rt, `let n = 0; for (let i = 0; i < 100; i++) n += Buffer.alloc(4 << 20).length + fromGo().length; n >> 20`, "800")
}

func TestFolderAndEnvironmentAreTheRuntimesOwn(t *testing.T) {
	dir := t.TempDir()
	before, _ := os.Getwd()
	t.Setenv("HOST_ONLY", "1")
	rt := newRuntime(t, nodus.Options{Env: []string{"A=1"}, Grants: nodus.Grants{Read: []string{dir}}})
	check(t, rt.SetGlobal("dir", dir))
	expect(t, rt, `process.chdir(dir); process.env.RUNTIME_ONLY = 2; [process.cwd() === dir, Object.keys(process.env)]`, "true,A,RUNTIME_ONLY")
	if after, _ := os.Getwd(); after != before || os.Getenv("RUNTIME_ONLY") != "" {
		t.Error("the process's folder or environment changed")
	}
}

func TestModulesLoadFromAnFS(t *testing.T) {
	rt := newRuntime(t, nodus.Options{
		Extensions: []nodus.Extension{nodus.Module("go:strings", map[string]any{"upper": strings.ToUpper})},
		FS: fstest.MapFS{
			"main.mjs": {Data: []byte(`import dep from "dep"; import { upper } from "go:strings"; import fs from "node:fs";
				export const text = upper(dep) + fs.readFileSync(new URL("data.txt", import.meta.url))`)},
			"data.txt":                      {Data: []byte("!")},
			"node_modules/dep/package.json": {Data: []byte(`{"exports": "./lib.js"}`)},
			"node_modules/dep/lib.js":       {Data: []byte(`module.exports = "dep"`)},
		},
	})
	module, err := rt.Import(t.Context(), "./main.mjs")
	check(t, err)
	if text, err := module.Get("text"); err != nil || text.String() != "DEP!" {
		t.Errorf("got %v (%v), want DEP!", text, err)
	}
}

func TestCallsFromManyGoroutines(t *testing.T) {
	rt := newRuntime(t, nodus.Options{})
	add := eval[func(int) (int, error)](t, rt, `var total = 0; async (n) => { await null; return total += n }`)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			for range 100 {
				if _, err := add(2); err != nil {
					t.Error(err)
				}
			}
		})
	}
	callers.Wait()
	expect(t, rt, "total", "1600")
}

var cycles = flag.Int("cycles", 80, "how many runtimes TestCloseFreesEverything makes")

func TestCloseFreesEverything(t *testing.T) {
	cycle := func(count int) {
		var workers sync.WaitGroup
		for range 8 {
			workers.Go(func() {
				for range count / 8 {
					rt, err := nodus.New(nodus.Options{Grants: nodus.Grants{Read: []string{"."}, Net: []string{"127.0.0.1"}}})
					if err == nil {
						_, err = rt.Eval(t.Context(), `require("fs").openSync("go.mod"); setInterval(() => {}, 1000);
							new Promise((resolve) => require("net").createServer().listen(0, "127.0.0.1", resolve))`)
						_ = rt.Close()
					}
					if err != nil {
						t.Error(err)
						return
					}
				}
			})
		}
		workers.Wait()
	}
	descriptors := func() int { open, _ := os.ReadDir("/proc/self/fd"); return len(open) }
	cycle(max(16, *cycles/4))
	memoryBefore := procstate.ResidentMemory()
	openBefore, goroutinesBefore := descriptors(), runtime.NumGoroutine()
	cycle(*cycles)
	for wait := 0; runtime.NumGoroutine() > goroutinesBefore && wait < 1000; wait++ {
		time.Sleep(10 * time.Millisecond)
	}
	if open, goroutines := descriptors(), runtime.NumGoroutine(); open > openBefore || goroutines > goroutinesBefore {
		t.Errorf("descriptors went from %d to %d, and goroutines from %d to %d", openBefore, open, goroutinesBefore, goroutines)
	}
	// Eight runtimes are alive at once, and one that leaked would hold 2 MB.
	const slack = 80 << 20
	memory := procstate.ResidentMemory()
	t.Logf("memory went from %d MB to %d MB", memoryBefore>>20, memory>>20)
	if memory > memoryBefore+slack {
		t.Error("memory grew")
	}
}

func BenchmarkNewRuntime(b *testing.B) {
	newRuntime(b, nodus.Options{})
	for b.Loop() {
		rt, err := nodus.New(nodus.Options{})
		check(b, err)
		eval[int](b, rt, "1 + 1")
		check(b, rt.Close())
	}
}

func BenchmarkCallFromGo(b *testing.B) {
	add := eval[func(int, int) (int, error)](b, newRuntime(b, nodus.Options{}), "(a, b) => a + b")
	for b.Loop() {
		_, err := add(1, 2)
		check(b, err)
	}
}

func BenchmarkCallFromJavaScript(b *testing.B) {
	rt := newRuntime(b, nodus.Options{})
	check(b, errors.Join(rt.SetGlobal("add", func(a, b int) int { return a + b }), rt.SetGlobal("count", b.N)))
	b.ResetTimer()
	eval[any](b, rt, "for (let i = 0; i < count; i++) add(i, 1)")
}
