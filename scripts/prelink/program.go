package main

import (
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// Above the executable's own code, and within reach of its 32-bit offsets.
	firstAddress = 0x1000_0000
	pageSize     = 4096
	wordSize     = 8
)

// access is what a page allows, as the assembler spells it.
type access string

const (
	unused     access = ""
	readable   access = "a"
	executable access = "ax"
	writable   access = "aw"
)

// program is the libraries as they will lie in memory, from firstAddress.
type program struct {
	libraries []*library // each after those that it needs
	memory    []byte
	pages     []access
	exports   map[string]definition
	fixups    []fixup
}

type definition struct {
	library *library
	symbol  elf.Symbol
}

// fixup is a word whose value only the linker knows: the address of a symbol of glibc, or the offset of
// a library's thread-local variable.
type fixup struct {
	address uint64
	symbol  elf.Symbol
	addend  int64
	tlsOf   *library
}

func (p *program) at(address, size uint64) []byte { return p.memory[address-firstAddress:][:size] }

// load adds a library of the folder, after the others there that it needs.
func (p *program) load(folder, name string) error {
	if slices.ContainsFunc(p.libraries, func(l *library) bool { return l.name == name }) {
		return nil
	}
	l, err := openLibrary(folder, name)
	if err != nil {
		return err
	}
	needs, err := l.file.ImportedLibraries()
	if err != nil {
		return err
	}
	for _, needed := range needs {
		if _, err := os.Stat(filepath.Join(folder, needed)); err != nil || onlyNodeNeeds(l, needed) {
			continue
		}
		if err := p.load(folder, needed); err != nil {
			return err
		}
	}
	p.libraries = append(p.libraries, l)
	p.addExports(l)
	return p.place(l)
}

func (p *program) addExports(l *library) {
	if p.exports == nil {
		p.exports = map[string]definition{}
	}
	for _, symbol := range l.dynamic {
		isCurrent := !symbol.HasVersion || !symbol.VersionIndex.IsHidden()
		if _, taken := p.exports[symbol.Name]; !taken && isDefined(symbol) && isCurrent && (l.name != engineLibrary || isV8(symbol.Name)) {
			p.exports[symbol.Name] = definition{l, symbol}
		}
	}
}

// place copies the library to the end of memory.
func (p *program) place(l *library) error {
	sections := l.sections()
	first, last := sections[0], sections[len(sections)-1]
	l.base = firstAddress + uint64(len(p.memory)) - first.Addr&^(pageSize-1)
	pages := int(l.base+last.Addr+last.Size-firstAddress+pageSize-1)/pageSize - len(p.pages)
	p.memory, p.pages = append(p.memory, make([]byte, pages*pageSize)...), append(p.pages, make([]access, pages)...)
	for _, section := range sections {
		start := l.base + section.Addr
		if section.Type != elf.SHT_NOBITS {
			if _, err := io.ReadFull(section.Open(), p.at(start, section.Size)); err != nil {
				return err
			}
		}
		wanted := readable
		if section.Flags&elf.SHF_EXECINSTR != 0 {
			wanted = executable
		} else if l.isMutable(section) {
			wanted = writable
		}
		for page := (start - firstAddress) / pageSize; page*pageSize < start-firstAddress+section.Size; page++ {
			if p.pages[page] == unused || wanted != readable {
				p.pages[page] = wanted
			}
		}
	}
	return nil
}

// resolve prefers the library's own definition. V8 has a version of simdutf that must not mix with ours.
func (p *program) resolve(l *library, symbol elf.Symbol) (definition, bool) {
	if isDefined(symbol) {
		return definition{l, symbol}, true
	}
	other, found := p.exports[symbol.Name]
	return other, found
}

func (p *program) relocate(l *library) error {
	for _, section := range l.file.Sections {
		if section.Type != elf.SHT_RELA { //nolint:misspell // the name in ELF
			continue
		}
		table := make([]elf.Rela64, section.Size/section.Entsize)
		if err := binary.Read(section.Open(), binary.LittleEndian, table); err != nil {
			return err
		}
		for _, relocation := range table {
			if err := p.apply(l, relocation); err != nil {
				return fmt.Errorf("%s: %w", l.name, err)
			}
		}
	}
	return nil
}

func (p *program) apply(l *library, relocation elf.Rela64) error {
	address, symbol := l.base+relocation.Off, l.dynamic[elf.R_SYM64(relocation.Info)]
	store := func(value uint64) { binary.LittleEndian.PutUint64(p.at(address, wordSize), value) }
	target, found := p.resolve(l, symbol)
	switch kind := elf.R_X86_64(elf.R_TYPE64(relocation.Info)); kind {
	case elf.R_X86_64_NONE:
	case elf.R_X86_64_RELATIVE:
		store(l.base + uint64(relocation.Addend))
	case elf.R_X86_64_64, elf.R_X86_64_GLOB_DAT, elf.R_X86_64_JMP_SLOT:
		switch {
		case found:
			store(target.library.base + target.symbol.Value + uint64(relocation.Addend))
		case strings.HasPrefix(symbol.Version, "GLIBC_") || symbol.Version == "" && elf.ST_BIND(symbol.Info) == elf.STB_WEAK && l.name != engineLibrary:
			p.fixups = append(p.fixups, fixup{address: address, symbol: symbol, addend: relocation.Addend})
		case l.name == engineLibrary: // Node's reference to a library that was left out
			store(0)
		default:
			return fmt.Errorf("nothing defines %s", symbol.Name)
		}
	case elf.R_X86_64_DTPMOD64:
		// A thread-local variable is named by two words: its library, and its offset there.
		offset := binary.LittleEndian.Uint64(p.at(address+wordSize, wordSize))
		if symbol.Name == "" {
			target = definition{l, elf.Symbol{Value: offset}}
		} else if !found {
			return fmt.Errorf("nothing defines %s", symbol.Name)
		}
		p.fixups = append(p.fixups, fixup{address: address + wordSize, addend: int64(target.symbol.Value), tlsOf: target.library})
	case elf.R_X86_64_DTPOFF64: // the second of those words
	default:
		return fmt.Errorf("cannot apply %v", kind)
	}
	return nil
}

// constructors returns the addresses of the functions that must run before main, in order.
func (p *program) constructors() (addresses []uint64) {
	for _, l := range p.libraries {
		list := l.file.SectionByType(elf.SHT_INIT_ARRAY)
		if list == nil {
			continue
		}
		skipped := skippedConstructors(l)
		for word := range slices.Chunk(p.at(l.base+list.Addr, list.Size), wordSize) {
			if address := binary.LittleEndian.Uint64(word); !skipped[address-l.base] {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}
