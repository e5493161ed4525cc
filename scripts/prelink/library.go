package main

import (
	"debug/elf"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// library is a shared library, and the address that it was given.
type library struct {
	name    string
	file    *elf.File
	base    uint64
	dynamic []elf.Symbol // by the index that relocations use
	all     []elf.Symbol // none if the library is stripped
}

func openLibrary(folder, name string) (*library, error) {
	file, err := elf.Open(filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	if file.Machine != elf.EM_X86_64 {
		return nil, fmt.Errorf("%s is for %v", name, file.Machine)
	}
	dynamic, err := file.DynamicSymbols()
	if err != nil {
		return nil, err
	}
	all, err := file.Symbols()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return nil, err
	}
	return &library{name: name, file: file, dynamic: append([]elf.Symbol{{}}, dynamic...), all: all}, nil
}

// segment returns the library's segment of that type, or an empty one.
func (l *library) segment(kind elf.ProgType) *elf.Prog {
	if at := slices.IndexFunc(l.file.Progs, func(p *elf.Prog) bool { return p.Type == kind }); at >= 0 {
		return l.file.Progs[at]
	}
	return &elf.Prog{}
}

// sections returns those that running code uses. The loader's own tables are left out, and those for unwinding,
// since nothing in these libraries catches an exception.
func (l *library) sections() []*elf.Section {
	return slices.DeleteFunc(slices.Clone(l.file.Sections), func(s *elf.Section) bool {
		isContent := s.Type == elf.SHT_PROGBITS || s.Type == elf.SHT_NOBITS || s.Type == elf.SHT_INIT_ARRAY || s.Type == elf.SHT_FINI_ARRAY
		return !isContent || s.Flags&elf.SHF_ALLOC == 0 || s.Flags&elf.SHF_TLS != 0 || strings.HasPrefix(s.Name, ".eh_frame")
	})
}

// isMutable reports whether code may write to the section, and not only the loader.
func (l *library) isMutable(section *elf.Section) bool {
	sealed := l.segment(elf.PT_GNU_RELRO)
	if section.Flags&elf.SHF_WRITE == 0 || section.Addr-sealed.Vaddr < sealed.Memsz {
		return false
	}
	// The compiler gives every library a few variables that only unloading it would change.
	return l.all == nil || slices.ContainsFunc(l.all, func(s elf.Symbol) bool {
		return s.Size > 0 && s.Value-section.Addr < section.Size && !isTLS(s) &&
			!strings.HasPrefix(s.Name, "completed.") && !strings.HasPrefix(s.Name, "DW.ref.")
	})
}

func isDefined(symbol elf.Symbol) bool {
	return symbol.Section != elf.SHN_UNDEF && symbol.Section < elf.SHN_LORESERVE
}

func isFunction(symbol elf.Symbol) bool { return elf.ST_TYPE(symbol.Info) == elf.STT_FUNC }

func isTLS(symbol elf.Symbol) bool { return elf.ST_TYPE(symbol.Info) == elf.STT_TLS }
