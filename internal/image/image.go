// Package image holds what a runtime starts from: V8's snapshot, and the source and code cache of each
// library module. An image is one block of memory that is used where it lies and never freed.
package image

import (
	"encoding/binary"
	"maps"
	"slices"
	"sort"
)

// Module is one file of the library.
type Module struct{ Source, Cache []byte }

// Image begins with a count of modules and a table of spans: the snapshot's, then the id, source and
// cache of each module, sorted by id. A span is an offset and a size.
type Image []byte

const (
	wordSize       = 4
	spansPerModule = 3
	// V8 copies a code cache that is not aligned.
	alignment = 16
)

// Encode lays out an image in memory from alloc.
func Encode(snapshot []byte, modules map[string]Module, alloc func(size int) []byte) Image {
	parts := [][]byte{snapshot}
	for _, id := range slices.Sorted(maps.Keys(modules)) {
		parts = append(parts, []byte(id), modules[id].Source, modules[id].Cache)
	}
	table := binary.LittleEndian.AppendUint32(nil, uint32(len(modules)))
	offsets := make([]int, len(parts))
	size := wordSize * (1 + 2*len(parts))
	// Ids come first, so that a search touches few pages.
	for _, ids := range []bool{true, false} {
		for i, part := range parts {
			if isID := i%spansPerModule == 1; isID == ids {
				offsets[i] = (size + alignment - 1) &^ (alignment - 1)
				size = offsets[i] + len(part)
			}
		}
	}
	encoded := alloc(size)
	clear(encoded)
	for i, part := range parts {
		table = binary.LittleEndian.AppendUint32(table, uint32(offsets[i]))
		table = binary.LittleEndian.AppendUint32(table, uint32(len(part)))
		copy(encoded[offsets[i]:], part)
	}
	copy(encoded, table)
	return encoded
}

func (im Image) word(index int) int { return int(binary.LittleEndian.Uint32(im[index*wordSize:])) }

func (im Image) span(index int) []byte {
	return im[im.word(1+2*index):][:im.word(2+2*index)]
}

func (im Image) id(module int) []byte { return im.span(1 + spansPerModule*module) }

// Snapshot returns V8's snapshot, which is empty in an image that is being built.
func (im Image) Snapshot() []byte { return im.span(0) }

// IDs returns the id of each module.
func (im Image) IDs() []string {
	ids := make([]string, im.word(0))
	for i := range ids {
		ids[i] = string(im.id(i))
	}
	return ids
}

// Module returns the module with that id, or the zero Module.
func (im Image) Module(id string) Module {
	count := im.word(0)
	i := sort.Search(count, func(i int) bool { return string(im.id(i)) >= id })
	if i == count || string(im.id(i)) != id {
		return Module{}
	}
	return Module{im.span(2 + spansPerModule*i), im.span(3 + spansPerModule*i)}
}
