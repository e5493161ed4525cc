package loader

import (
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/nodus-runtime/nodus/internal/loader/codecache"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/version"
	"github.com/nodus-runtime/nodus/loop"
)

const (
	// Code is saved this long after it was loaded, by when the functions that start a program have been compiled.
	warmUp = time.Second
	// Code is saved again by a run this many times as long as the one that saved it, within these bounds.
	warmerFactor        = 4
	leastWarm, mostWarm = 100 * time.Millisecond, 2 * time.Second
	// It is also saved again by each other program that uses it, since that may run other functions, up to this many.
	maxPrograms = 16
	// A pack is rewritten only to spare this much source from compiling, and one byte for so many of its own.
	leastSaving, packBytesPerSaved = 16 << 10, 128
)

// cachedModule is one that was compiled since the last save.
type cachedModule struct {
	key    codecache.Key
	effort int
	// warmth is zero if the pack did not have it.
	warmth codecache.Warmth
}

type codeCache struct {
	path    string
	program uint32 // its bit in Warmth.Programs
	pack    *codecache.Pack
	timer   *loop.Timer
	since   time.Time
	modules []cachedModule
	staged  []codecache.Module
}

var codeCaches = op.NewLocal(func(env *op.Env) *codeCache {
	cache := &codeCache{pack: codecache.Open(""), timer: env.Loop.NewTimer()}
	cache.timer.Unref()
	env.OnClose(func() { cache.pack.Close() })
	return cache
})

// codeCacheDir returns the chosen folder or else the user's own, or "" if the runtime may have no cache.
//
//op:sync
func codeCacheDir(env *op.Env, chosen string) string {
	switch {
	case !env.Host.OwnsProcess() || env.Host.Restricted():
		return ""
	case chosen == "":
		return env.Host.CacheDir()
	}
	return absolute(env.Host, chosen)
}

// openCodeCache chooses the pack of the project of a program's first module, and reports whether the runtime may have one.
// The tag stands for V8's version and flags.
//
//op:sync
func openCodeCache(env *op.Env, dir, module string, tag uint32) bool {
	if dir = codeCacheDir(env, dir); dir == "" {
		return false
	}
	project := path.Dir(module)
	if pkg, _ := resolvers.Of(env).Scope(module); pkg != nil {
		project = pkg.Path
	}
	name := xxh3.HashStringSeed(version.Nodus+project, xxh3.HashSeed(env.Runtime.Snapshot(), uint64(tag)))
	cache := codeCaches.Of(env)
	cache.program = 1 << (xxh3.HashString(module) % maxPrograms)
	cache.path = path.Join(dir, fmt.Sprintf("%016x%s", name, codecache.Suffix))
	return true
}

// findCode returns the size of the code for a source, or zero. With wasRead, the source is what readModule last gave.
// The effort is what the code saves, in bytes of source. The calls since the last save are numbered from zero.
//
//op:sync
func findCode(env *op.Env, name []byte, wasRead bool, source []byte, effort int) int {
	cache := codeCaches.Of(env)
	if len(cache.modules) == 0 {
		cache.pack.Close()
		cache.pack, cache.since = codecache.Open(cache.path), time.Now()
		cache.timer.Start(warmUp, 0, func() { env.QueueHook("saveCodeCache") })
	}
	key := codecache.KeyOf(name, *lastReads.Of(env))
	if !wasRead {
		key.Source = codecache.SourceOf(source)
	}
	size, warmth := cache.pack.Find(key)
	cache.modules = append(cache.modules, cachedModule{key, effort, warmth})
	return size
}

func (c *codeCache) module(number int) (*cachedModule, error) {
	if number < 0 || number >= len(c.modules) {
		return nil, op.RangeError("ERR_OUT_OF_RANGE", "No module has the number %d", number)
	}
	return &c.modules[number], nil
}

// readCode fills code, of the size that findCode gave, and reports whether it is intact.
//
//op:sync
func readCode(env *op.Env, number int, code []byte) (bool, error) {
	cache := codeCaches.Of(env)
	module, err := cache.module(number)
	return err == nil && cache.pack.Read(module.key, code), err
}

// rejectCode notes that a module's code was damaged, or that V8 refused it.
//
//op:sync
func rejectCode(env *op.Env, number int) error {
	module, err := codeCaches.Of(env).module(number)
	if err == nil {
		module.warmth = codecache.Warmth{}
	}
	return err
}

func (c *codeCache) age() time.Duration { return min(time.Since(c.since), mostWarm) }

// codeWorthSaving returns the numbers of the modules to pass to stageCode.
//
//op:sync
func codeWorthSaving(env *op.Env) []int32 {
	cache := codeCaches.Of(env)
	numbers, saving, age := []int32{}, int64(0), cache.age()
	for i, module := range cache.modules {
		savedAt := time.Duration(module.warmth.Micros) * time.Microsecond
		if module.warmth.Programs&cache.program == 0 || age > max(leastWarm, savedAt*warmerFactor) {
			numbers, saving = append(numbers, int32(i)), saving+int64(module.effort)
		}
	}
	if saving < max(leastSaving, cache.pack.Size/packBytesPerSaved) {
		return numbers[:0]
	}
	return numbers
}

//op:sync
func stageCode(env *op.Env, number int, code []byte) error {
	cache := codeCaches.Of(env)
	module, err := cache.module(number)
	if err != nil {
		return err
	}
	micros := max(module.warmth.Micros, uint32(cache.age().Microseconds()))
	warmth := codecache.Warmth{Micros: micros, Programs: module.warmth.Programs | cache.program}
	cache.staged = append(cache.staged, codecache.Module{Key: module.key, Code: slices.Clone(code), Warmth: warmth})
	return nil
}

// saveCode writes what was staged, and starts the numbering again.
//
//op:sync
func saveCode(env *op.Env) {
	cache := codeCaches.Of(env)
	if len(cache.staged) > 0 {
		_ = codecache.Save(cache.path, cache.staged)
	}
	cache.modules, cache.staged = nil, nil
	cache.timer.Stop()
	cache.pack.Close()
}
