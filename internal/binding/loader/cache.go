package loader

import (
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/nodus-runtime/nodus/internal/loader/codecache"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/loop"
)

const (
	// Code is saved this long after it was loaded, by when the functions that start a program have been compiled.
	warmUp = time.Second
	// Code is saved again by a run this many times as long as the one that saved it, within these bounds.
	warmerFactor        = 4
	leastWarm, mostWarm = 100 * time.Millisecond, 2 * time.Second
	// A pack is rewritten only to spare this much source from compiling, and one byte for so many of its own.
	leastSaving, packBytesPerSaved = 16 << 10, 128
)

// cachedModule is one that was compiled since the last save.
type cachedModule struct {
	key        codecache.Key
	sourceSize int
	// warmth is zero if the pack did not have it.
	warmth time.Duration
}

type codeCache struct {
	path    string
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

// openCodeCache chooses the pack of a module's project, and reports whether the runtime may have one.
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
	name := xxh3.HashStringSeed(project, xxh3.HashSeed(env.Runtime.Snapshot(), uint64(tag)))
	codeCaches.Of(env).path = path.Join(dir, fmt.Sprintf("%016x%s", name, codecache.Suffix))
	return true
}

// findCode returns the code for a source of that length, or null. A null source is the one that readModule last gave.
// The calls since the last save are numbered from zero.
//
//op:sync
func findCode(env *op.Env, name, source []byte, length int) op.Owned {
	cache := codeCaches.Of(env)
	if len(cache.modules) == 0 {
		cache.pack.Close()
		cache.pack, cache.since = codecache.Open(cache.path), time.Now()
		cache.timer.Start(warmUp, 0, func() { env.QueueHook("saveCodeCache") })
	}
	key := codecache.KeyOf(name, *lastReads.Of(env))
	if source != nil || length == 0 {
		key.Source = codecache.SourceOf(source)
	}
	size, warmth := cache.pack.Find(key)
	var code []byte
	if size > 0 {
		if code = v8.Alloc(size); !cache.pack.Read(key, code) {
			v8.Free(code)
			code, warmth = nil, 0
		}
	}
	cache.modules = append(cache.modules, cachedModule{key, length, time.Duration(warmth)})
	return code
}

// rejectCode notes that V8 refused what findCode last gave.
//
//op:sync
func rejectCode(env *op.Env) {
	modules := codeCaches.Of(env).modules
	modules[len(modules)-1].warmth = 0
}

func (c *codeCache) warmth() time.Duration { return min(time.Since(c.since), mostWarm) }

// codeWorthSaving returns the numbers of the modules to pass to stageCode.
//
//op:sync
func codeWorthSaving(env *op.Env) []int32 {
	cache := codeCaches.Of(env)
	numbers, saving, warmth := []int32{}, int64(0), cache.warmth()
	for i, module := range cache.modules {
		if module.warmth == 0 || warmth > max(leastWarm, module.warmth*warmerFactor) {
			numbers, saving = append(numbers, int32(i)), saving+int64(module.sourceSize)
		}
	}
	if saving < max(leastSaving, cache.pack.Size/packBytesPerSaved) {
		return numbers[:0]
	}
	return numbers
}

//op:sync
func stageCode(env *op.Env, number int, code []byte) {
	cache := codeCaches.Of(env)
	cache.staged = append(cache.staged, codecache.Module{Key: cache.modules[number].key, Code: slices.Clone(code), Warmth: uint64(cache.warmth())})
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
