package codecache

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/zeebo/xxh3"
)

// Suffix ends the name of a pack. Nothing without it is ever deleted.
const Suffix = ".v8pack"

// A folder is kept within these, by deleting the packs that were used longest ago.
const (
	maxFolderBytes = 256 << 20
	maxPacks       = 200
)

// Module is code to save.
type Module struct {
	Key    Key
	Code   []byte
	Warmth Warmth
}

// Save adds modules to the pack at a path, in place of any of the same names. Old ones make way when it is full.
func Save(path string, modules []Module) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, "*.part"+Suffix)
	if err != nil {
		return err
	}
	err = errors.Join(write(file, withEarlier(path, modules)), file.Close())
	// Without a sync, a crash may leave a torn file, which its checksums expose.
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	prune(dir, maxFolderBytes, maxPacks)
	return err
}

// withEarlier returns as many as fit of the modules and then of those in the file, which another run may have changed.
func withEarlier(path string, modules []Module) (kept []Module) {
	room, taken := MaxPackBytes-headerSize, map[uint64]bool{}
	admit := func(key Key, size int) bool {
		if taken[key.Name] || size == 0 || size+entrySize > room {
			return false
		}
		taken[key.Name], room = true, room-size-entrySize
		return true
	}
	for _, module := range slices.Backward(modules) {
		if admit(module.Key, len(module.Code)) {
			kept = append(kept, module)
		}
	}
	slices.Reverse(kept)
	earlier := Open(path)
	defer earlier.Close()
	for _, e := range earlier.entries {
		if size, warmth := earlier.Find(e.key); admit(e.key, size) {
			if code := make([]byte, size); earlier.Read(e.key, code) {
				kept = append(kept, Module{e.key, code, warmth})
			}
		}
	}
	return kept
}

func write(file *os.File, modules []Module) error {
	var index []byte
	offset := headerSize + entrySize*len(modules)
	for _, module := range modules {
		index = entry{module.Key, xxh3.Hash(module.Code), uint32(offset), uint32(len(module.Code)), module.Warmth}.appendTo(index)
		offset += len(module.Code)
	}
	header := binary.LittleEndian.AppendUint64(nil, uint64(len(modules)))
	// The writer keeps its first error for Flush.
	out := bufio.NewWriterSize(file, 64<<10)
	_, _ = out.Write(binary.LittleEndian.AppendUint64(header, xxh3.Hash(index)))
	_, _ = out.Write(index)
	for _, module := range modules {
		_, _ = out.Write(module.Code)
	}
	return out.Flush()
}

// markUsed keeps a pack that is only ever read from looking abandoned.
func markUsed(path string, stat *syscall.Stat_t) {
	if now := time.Now(); now.Sub(time.Unix(stat.Mtim.Unix())) > time.Hour {
		_ = os.Chtimes(path, now, now)
	}
}

func prune(dir string, maxBytes int64, maxFiles int) {
	listing, _ := os.ReadDir(dir)
	var packs []fs.FileInfo
	for _, item := range listing {
		if info, err := item.Info(); err == nil && strings.HasSuffix(item.Name(), Suffix) {
			packs = append(packs, info)
		}
	}
	slices.SortFunc(packs, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, pack := range packs {
		if maxBytes -= pack.Size(); maxBytes < 0 || i >= maxFiles {
			_ = os.Remove(filepath.Join(dir, pack.Name()))
		}
	}
}
