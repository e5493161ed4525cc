package main

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// library is a 64-bit shared library, edited in place in memory.
type library struct {
	data    []byte
	file    *elf.File
	symbols []elf.Symbol // by index, from 1
	apart   bool         // it shares no variable with other libraries
}

type relocationTypes struct{ relative, absolute, global uint32 }

var typesByMachine = map[elf.Machine]relocationTypes{
	elf.EM_X86_64:  {uint32(elf.R_X86_64_RELATIVE), uint32(elf.R_X86_64_64), uint32(elf.R_X86_64_GLOB_DAT)},
	elf.EM_AARCH64: {uint32(elf.R_AARCH64_RELATIVE), uint32(elf.R_AARCH64_ABS64), uint32(elf.R_AARCH64_GLOB_DAT)},
}

func openLibrary(path string) (*library, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	symbols, err := file.DynamicSymbols()
	return &library{data: data, file: file, symbols: append([]elf.Symbol{{}}, symbols...)}, err
}

func isDefined(symbol elf.Symbol) bool { return symbol.Section != elf.SHN_UNDEF }

// A weak variable may have a twin in another library, and all must agree on one.
func (l *library) canBind(symbol elf.Symbol) bool {
	kind, isSole := elf.ST_TYPE(symbol.Info), l.apart || elf.ST_BIND(symbol.Info) == elf.STB_GLOBAL
	return isDefined(symbol) && (kind == elf.STT_FUNC || kind == elf.STT_OBJECT && isSole)
}

// edit passes a section to change as a table of T, and stores it again.
func edit[T any](l *library, name string, change func([]T)) error {
	section := l.file.Section(name)
	if section == nil {
		return fmt.Errorf("no section %s", name)
	}
	content := l.data[section.Offset:][:section.Size]
	table := make([]T, len(content)/binary.Size(*new(T)))
	if _, err := binary.Decode(content, l.file.ByteOrder, table); err != nil {
		return err
	}
	change(table)
	_, err := binary.Encode(content, l.file.ByteOrder, table)
	return err
}

// rewrite binds the library to itself, and cuts its links to other libraries, which define the abandoned names.
// Doing so twice changes nothing.
func (l *library) rewrite(cut []string, abandoned map[string]bool) error {
	types, known := typesByMachine[l.file.Machine]
	if !known {
		return fmt.Errorf("unknown machine %v", l.file.Machine)
	}
	var relatives uint64
	err := edit(l, ".rela.dyn", func(table []elf.Rela64) { relatives = l.bind(table, types, abandoned) })
	if err == nil {
		err = edit(l, ".dynsym", func(table []elf.Sym64) { l.weaken(table, abandoned) })
	}
	if err == nil && len(cut) > 0 {
		err = edit(l, ".gnu.version", func(table []uint16) { l.unversion(table, abandoned) })
	}
	if err != nil {
		return err
	}
	return edit(l, ".dynamic", func(table []elf.Dyn64) { l.relist(table, cut, relatives) })
}

// bind returns how many relocations are now relative. They come first, where the loader is quickest.
func (l *library) bind(table []elf.Rela64, types relocationTypes, abandoned map[string]bool) (relatives uint64) {
	const none = 0
	for i := range table {
		relocation := &table[i]
		kind, symbol := elf.R_TYPE64(relocation.Info), l.symbols[elf.R_SYM64(relocation.Info)]
		switch {
		case kind != types.absolute && kind != types.global:
		case l.canBind(symbol):
			relocation.Info, relocation.Addend = uint64(types.relative), relocation.Addend+int64(symbol.Value)
		case !isDefined(symbol) && abandoned[symbol.Name]:
			relocation.Info = none
		}
		if relocation.Info == uint64(types.relative) {
			relatives++
		}
	}
	rank := func(r elf.Rela64) uint64 {
		if r.Info == uint64(types.relative) {
			return r.Off
		}
		return 1 << 63
	}
	slices.SortStableFunc(table, func(a, b elf.Rela64) int { return cmp.Compare(rank(a), rank(b)) })
	return relatives
}

// weaken lets the linker accept that the abandoned names are defined nowhere.
func (l *library) weaken(table []elf.Sym64, abandoned map[string]bool) {
	for i, symbol := range l.symbols {
		if !isDefined(symbol) && abandoned[symbol.Name] {
			table[i].Info = elf.ST_INFO(elf.STB_WEAK, elf.ST_TYPE(symbol.Info))
		}
	}
}

func (l *library) unversion(table []uint16, abandoned map[string]bool) {
	const anyVersion = 1
	for i, symbol := range l.symbols {
		if !isDefined(symbol) && abandoned[symbol.Name] {
			table[i] = anyVersion
		}
	}
}

// keepConstructors makes the static constructors of all other source files do nothing.
func (l *library) keepConstructors(files []string) error {
	symbols, err := l.file.Symbols()
	if err != nil {
		return err
	}
	dropped, harmless := map[int64]bool{}, int64(0)
	for _, symbol := range symbols {
		if file, found := strings.CutPrefix(symbol.Name, "_GLOBAL__sub_I_"); found && !slices.Contains(files, file) {
			dropped[int64(symbol.Value)] = true
		} else if symbol.Name == "frame_dummy" { // the C runtime's own, which may run any number of times
			harmless = int64(symbol.Value)
		}
	}
	list := l.file.Section(".init_array")
	if harmless == 0 || list == nil {
		return errors.New("no list of constructors")
	}
	return edit(l, ".rela.dyn", func(table []elf.Rela64) {
		for i, relocation := range table {
			if relocation.Off-list.Addr < list.Size && dropped[relocation.Addend] {
				table[i].Addend = harmless
			}
		}
	})
}

func (l *library) text(offset uint64) string {
	text, _, _ := bytes.Cut(l.data[l.file.Section(".dynstr").Offset+offset:], []byte{0})
	return string(text)
}

// relist drops the cut libraries from the dynamic table.
func (l *library) relist(table []elf.Dyn64, cut []string, relatives uint64) {
	kept := slices.DeleteFunc(table, func(entry elf.Dyn64) bool {
		return elf.DynTag(entry.Tag) == elf.DT_NEEDED && slices.Contains(cut, l.text(entry.Val))
	})
	for i, entry := range kept {
		if elf.DynTag(entry.Tag) == elf.DT_RELACOUNT {
			kept[i].Val = relatives
		}
	}
	l.redirectVersionNeeds(cut)
}

// The loader insists that a library whose versions are needed is loaded. So each need of a cut library becomes
// a repeat of a need of one that stays.
func (l *library) redirectVersionNeeds(cut []string) {
	const fileAt, firstVersionAt, nextAt = 4, 8, 12 // in a need
	const nameAt, nextVersionAt = 8, 12             // in a version, which begins with the hash of its name
	word := func(at []byte, offset int) uint32 { return l.file.ByteOrder.Uint32(at[offset:]) }
	chain := func(first []byte, next int) (all [][]byte) {
		for all = append(all, first); word(first, next) != 0; all = append(all, first) {
			first = first[word(first, next):]
		}
		return all
	}
	needs := chain(l.data[l.file.Section(".gnu.version_r").Offset:], nextAt)
	isCut := func(need []byte) bool { return slices.Contains(cut, l.text(uint64(word(need, fileAt)))) }
	model := needs[slices.IndexFunc(needs, func(need []byte) bool { return !isCut(need) })]
	modelVersion := model[word(model, firstVersionAt):]
	for _, need := range needs {
		if !isCut(need) {
			continue
		}
		copy(need[fileAt:fileAt+4], model[fileAt:])
		for _, version := range chain(need[word(need, firstVersionAt):], nextVersionAt) {
			copy(version[:4], modelVersion)
			copy(version[nameAt:nameAt+4], modelVersion[nameAt:])
		}
	}
}
