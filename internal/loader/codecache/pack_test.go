package codecache

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
)

func module(name, source string) Module {
	return Module{Key: KeyOf([]byte(name), SourceOf([]byte(source))), Code: []byte("code of " + source), Warmth: Warmth{7, 1}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t testing.TB, modules ...Module) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cache", "a"+Suffix)
	must(t, Save(path, modules))
	return path
}

// has fails the test if the pack gives any code but the module's own.
func has(t testing.TB, path string, m Module) bool {
	t.Helper()
	pack := Open(path)
	defer pack.Close()
	size, _ := pack.Find(m.Key)
	code := make([]byte, size)
	found := size > 0 && pack.Read(m.Key, code)
	if found && !bytes.Equal(code, m.Code) {
		t.Errorf("code = %q, want %q", code, m.Code)
	}
	return found
}

func listing(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestSaveReplacesByNameAndKeepsTheRest(t *testing.T) {
	old, edited, other := module("a", "1"), module("a", "2"), module("b", "3")
	path := saved(t, old, other)
	if has(t, path, edited) {
		t.Error("edited source found the old code")
	}
	must(t, Save(path, []Module{edited}))
	got := []bool{has(t, path, old), has(t, path, edited), has(t, path, other)}
	if want := []bool{false, true, true}; !slices.Equal(got, want) {
		t.Errorf("has old, edited, other = %v, want %v", got, want)
	}
}

func TestEveryFlippedByteAndTruncationIsNoticed(t *testing.T) {
	m := module("a", "1")
	path := saved(t, m)
	whole, err := os.ReadFile(path)
	must(t, err)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			must(t, os.WriteFile(path, damaged, 0o600))
			if has(t, path, m) {
				t.Errorf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestAPackThatOthersCanWriteIsIgnored(t *testing.T) {
	m := module("a", "1")
	path := saved(t, m)
	must(t, os.Chmod(path, 0o620))
	if has(t, path, m) {
		t.Error("the pack was used")
	}
}

func TestAFailedWriteKeepsTheOldPackAndLeavesNoLitter(t *testing.T) {
	m := module("a", "1")
	path := saved(t, m)
	signal.Ignore(syscall.SIGXFSZ)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Save(path, []Module{{Key: m.Key, Code: make([]byte, 2<<20)}})
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if names := listing(t, filepath.Dir(path)); err == nil || !has(t, path, m) || len(names) != 1 {
		t.Errorf("Save() = %v and left %v, want an error and the old pack alone", err, names)
	}
}

func TestReadersSeeWholePacksWhileOthersSave(t *testing.T) {
	first := module("a", "1")
	path := saved(t, first)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			for j := range 10 {
				if err := Save(path, []Module{module(fmt.Sprint(i), fmt.Sprint(j))}); err != nil || !has(t, path, first) {
					t.Errorf("Save() = %v, or the first module was lost", err)
				}
			}
		})
	}
	group.Wait()
}

func TestAModuleTooLargeForAPackIsLeftOut(t *testing.T) {
	small, large := module("a", "1"), module("b", "2")
	large.Code = make([]byte, MaxPackBytes)
	if path := saved(t, small, large); !has(t, path, small) || has(t, path, large) {
		t.Error("want the small module alone")
	}
}

func TestPruneDeletesOnlyTheOldestPacks(t *testing.T) {
	dir := t.TempDir()
	for i, name := range []string{"other", "1" + Suffix, "2" + Suffix, "3" + Suffix} {
		must(t, os.WriteFile(filepath.Join(dir, name), make([]byte, 10), 0o600))
		must(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(int64(1000+i), 0)))
	}
	prune(dir, 25, 5)
	if got, want := listing(t, dir), []string{"2" + Suffix, "3" + Suffix, "other"}; !slices.Equal(got, want) {
		t.Errorf("by size: %v, want %v", got, want)
	}
	prune(dir, 100, 1)
	if got, want := listing(t, dir), []string{"3" + Suffix, "other"}; !slices.Equal(got, want) {
		t.Errorf("by count: %v, want %v", got, want)
	}
}

func FuzzOpen(f *testing.F) {
	m := module("a", "1")
	path := saved(f, m)
	whole, err := os.ReadFile(path)
	must(f, err)
	f.Add(whole)
	f.Fuzz(func(t *testing.T, data []byte) {
		must(t, os.WriteFile(path, data, 0o600))
		has(t, path, m)
	})
}
