// Package codecache keeps compiled code on disk between runs, in one file for each project: a pack.
//
// A pack is private to its user, replaced whole and checksummed. If it is missing, stale, corrupt or cannot
// be written, only speed changes. A Pack belongs to one goroutine; any number may share a file.
package codecache

import (
	"encoding/binary"
	"os"
	"syscall"

	"github.com/zeebo/xxh3"
)

// A file is a header, an index of entries, then their code. The header is a count and the index's checksum.
const (
	headerSize = 16
	entrySize  = 48
	// MaxPackBytes bounds one file.
	MaxPackBytes = 64 << 20
)

// Source stands for the exact text that code was compiled from.
type Source = xxh3.Uint128

// SourceOf returns what stands for a text.
func SourceOf(text []byte) Source { return xxh3.Hash128(text) }

// Key names a module and its text.
type Key struct {
	Name   uint64
	Source Source
}

// KeyOf returns the key of a module with that name and text.
func KeyOf(name []byte, source Source) Key { return Key{xxh3.Hash(name), source} }

// Warmth tells how much of a module had been run, and so compiled, when its code was saved.
type Warmth struct {
	// Micros is how long the program had run.
	Micros uint32
	// Programs has a bit for each program that has added to the code.
	Programs uint32
}

type entry struct {
	key          Key
	checksum     uint64
	offset, size uint32
	warmth       Warmth
}

func (e entry) appendTo(index []byte) []byte {
	place, warmth := uint64(e.offset)<<32|uint64(e.size), uint64(e.warmth.Micros)<<32|uint64(e.warmth.Programs)
	for _, word := range []uint64{e.key.Name, e.key.Source.Hi, e.key.Source.Lo, e.checksum, place, warmth} {
		index = binary.LittleEndian.AppendUint64(index, word)
	}
	return index
}

func readEntry(data []byte) entry {
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(data[8*i:]) }
	warmth := Warmth{uint32(word(5) >> 32), uint32(word(5))}
	return entry{Key{word(0), xxh3.Uint128{Hi: word(1), Lo: word(2)}}, word(3), uint32(word(4) >> 32), uint32(word(4)), warmth}
}

// Pack is the contents of a file at the time that it was opened.
type Pack struct {
	fd      int
	entries map[uint64]entry
	// Size is that of the file, or zero if it was of no use.
	Size int64
}

// Open returns an empty pack in place of a file that it cannot trust.
func Open(path string) *Pack {
	// Not os.Open, which would start the runtime's poller; and a pipe must not block.
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return &Pack{fd: -1}
	}
	p := &Pack{fd: fd}
	var stat syscall.Stat_t
	if syscall.Fstat(fd, &stat) == nil && isPrivateFile(&stat) && stat.Size <= MaxPackBytes && p.readIndex(stat.Size) {
		p.Size = stat.Size
		markUsed(path, &stat)
	}
	return p
}

func isPrivateFile(stat *syscall.Stat_t) bool {
	return stat.Mode&(syscall.S_IFMT|0o077) == syscall.S_IFREG && int(stat.Uid) == os.Geteuid()
}

func (p *Pack) readAt(into []byte, offset int64) bool {
	n, err := syscall.Pread(p.fd, into, offset)
	return err == nil && n == len(into)
}

func (p *Pack) readIndex(fileSize int64) bool {
	var header [headerSize]byte
	if !p.readAt(header[:], 0) {
		return false
	}
	count := binary.LittleEndian.Uint64(header[:])
	if count > uint64(fileSize)/entrySize {
		return false
	}
	index := make([]byte, count*entrySize)
	if !p.readAt(index, headerSize) || xxh3.Hash(index) != binary.LittleEndian.Uint64(header[8:]) {
		return false
	}
	p.entries = make(map[uint64]entry, count)
	for ; len(index) > 0; index = index[entrySize:] {
		e := readEntry(index)
		p.entries[e.key.Name] = e
	}
	return true
}

// Find returns the size of a module's code and the warmth that it was saved with. The size is zero if there is none.
func (p *Pack) Find(key Key) (size int, warmth Warmth) {
	if e := p.entries[key.Name]; e.key == key && int64(e.size) <= p.Size {
		return int(e.size), e.warmth
	}
	return 0, Warmth{}
}

// Read fills code, of the size that Find gave, and reports whether it is intact.
func (p *Pack) Read(key Key, code []byte) bool {
	e := p.entries[key.Name]
	return p.readAt(code, int64(e.offset)) && xxh3.Hash(code) == e.checksum
}

// Close leaves the pack empty.
func (p *Pack) Close() {
	if p.fd >= 0 {
		_ = syscall.Close(p.fd)
	}
	*p = Pack{fd: -1}
}
