package runtime

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/binding"
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/image"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/lib"
	"github.com/nodus-runtime/nodus/loop"
)

// A step is one function of one target: the target's index times this, plus the function's.
const stepsPerTarget = 10_000

// makeCalls is the half of TestArguments that may crash. It tells the other half of each call beforehand.
func makeCalls(t *testing.T, first int) {
	goruntime.LockOSThread()
	reports := os.NewFile(3, "reports")
	report := func(parts ...any) { _, _ = fmt.Fprintln(reports, parts...) }
	binding.All = append(binding.All, &op.Binding{Name: "fuzz", Ops: []op.Op{{Name: "report", Signature: 1, Run: func(c *op.Call) error {
		report(c.String())
		return nil
	}}}})
	withCaller, targets := imageWithCaller(t), readTargets(t)
	declarations := map[string]string{}
	for _, b := range binding.All {
		text, _ := os.ReadFile("../../lib/types/bindings/" + b.Name + ".d.ts")
		declarations["op:"+b.Name] = string(text)
	}
	scratch := os.TempDir()
	if os.Getpid() == 1 && unix.Chroot(scratch) == nil {
		scratch = "/"
	}
	must(t, os.Chdir(scratch))
	must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 64 << 20, Max: 64 << 20}))

	functions := 0
	for index := first / stepsPerTarget; index < len(targets); index++ {
		// A call may end its runtime, and the next function then gets a new one.
		for next, count := max(first-index*stepsPerTarget, 0), stepsPerTarget; next < count; {
			report("step", index*stepsPerTarget+next)
			rt := confinedRuntime(t, scratch, withCaller)
			var err error
			count, err = op.Invoke[int](rt.Env, "fuzzOpen", targets[index], declarations[targets[index]])
			if must(t, err); rt.Ended() {
				t.Fatalf("%s did not load", targets[index])
			}
			for ; next < count && !rt.Ended(); next++ {
				report("step", index*stepsPerTarget+next)
				rt.RunHook("fuzzCall", next, *calls, *seed)
				rt.Env.Loop.Run(loop.RunNoWait)
				functions++
			}
			rt.Close()
		}
	}
	report("done", functions, "functions of", len(targets), "targets")
}

func confinedRuntime(t *testing.T, scratch string, withCaller image.Image) *Runtime {
	folder, err := os.MkdirTemp(scratch, "")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, "file"), []byte("exports.a = 1;\n"), 0o600))
	must(t, os.Mkdir(filepath.Join(folder, "folder"), 0o700))
	rt, err := New(Config{
		Host:    host.New(host.Config{Dir: folder, Grants: host.Grants{host.FileRead: {folder}, host.FileWrite: {folder}}}),
		Options: &options.Options{},
		Limits:  v8.Limits{Heap: 512 << 20},
	})
	must(t, err)
	rt.image = withCaller
	rt.RunHook("load", "internal/fuzz/caller")
	return rt
}

// The caller joins the library, since only the library reaches ops and natives.
func imageWithCaller(t *testing.T) image.Image {
	modules, err := readModules(lib.Sources)
	must(t, err)
	added, err := readModules(os.DirFS("testdata"))
	must(t, err)
	for id, module := range added {
		modules["internal/fuzz/"+id] = module
	}
	return image.Encode(nil, modules, v8.Alloc)
}

func readTargets(t *testing.T) (targets []string) {
	all := []string{"globals"}
	modules, err := readModules(lib.Sources)
	must(t, err)
	for _, id := range image.Encode(nil, modules, func(size int) []byte { return make([]byte, size) }).IDs() {
		if !regexp.MustCompile(`^(internal/|_)`).MatchString(id) {
			all = append(all, id)
		}
	}
	for _, b := range binding.All[:len(binding.All)-1] {
		all = append(all, "op:"+b.Name)
	}
	sources, err := filepath.Glob("../*/*.cc")
	must(t, err)
	for _, path := range sources {
		source, err := os.ReadFile(path)
		must(t, err)
		for _, match := range regexp.MustCompile(`NODUS_NATIVE\((\w+),`).FindAllSubmatch(source, -1) {
			all = append(all, "native:"+string(match[1]))
		}
	}
	seen, wanted := map[string]bool{}, regexp.MustCompile(*target)
	for _, name := range all {
		if !seen[name] && wanted.MatchString(name) {
			targets = append(targets, name)
		}
		seen[name] = true
	}
	return targets
}
