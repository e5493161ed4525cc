package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

const (
	// Linux runs no executable of more than 73 segments, and the linker adds a dozen or so.
	maxRuns = 56
	// Constants of fewer pages than this share a segment with the code beside them.
	leastReadablePages = 256
)

// run is a stretch of pages that allow the same access. It becomes one section, and one segment.
type run struct {
	start, size uint64
	access      access
}

func (p *program) runs() []run {
	var each []run
	for page, allowed := range p.pages {
		each = append(each, run{firstAddress + uint64(page)*pageSize, pageSize, max(allowed, readable)})
	}
	each = joinRuns(each)
	for i, r := range each {
		if r.access == readable && r.size < leastReadablePages*pageSize {
			each[i].access = executable
		}
	}
	return joinRuns(each)
}

func joinRuns(runs []run) (joined []run) {
	for _, r := range runs {
		if last := len(joined) - 1; last >= 0 && joined[last].access == r.access {
			joined[last].size += r.size
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// assembly is the source of the object.
type assembly struct {
	bytes.Buffer
	*program
	runs []run
}

func (p *program) write(folder string) error {
	a := &assembly{program: p, runs: p.runs()}
	if len(a.runs) > maxRuns {
		return fmt.Errorf("the libraries need %d segments, and %d fit", len(a.runs), maxRuns)
	}
	script := []byte("SECTIONS {\n")
	for i, r := range a.runs {
		a.line(".section .prelinked.%d, %q, @progbits\n.Lrun%[1]d:", i, r.access)
		a.line(`.incbin "libraries.bin", %d, %d`, r.start-firstAddress, r.size)
		script = fmt.Appendf(script, "  .prelinked.%d %#x : { *(.prelinked.%[1]d) }\n", i, r.start)
	}
	script = append(script, "} INSERT AFTER .bss;\n"...)
	if err := a.threadLocals(); err != nil {
		return err
	}
	a.relocations()
	a.symbols()
	a.line(`.section .init_array.00000, "aw"` + "\n.balign 8")
	for _, address := range p.constructors() {
		a.line(".quad %#x", address)
	}
	a.line(`.section .note.GNU-stack, "", @progbits`)
	var names []byte
	for _, l := range p.libraries {
		names = fmt.Appendln(names, l.name)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "libraries.txt"), names, 0o644),
		os.WriteFile(filepath.Join(folder, "libraries.bin"), p.memory, 0o644),
		os.WriteFile(filepath.Join(folder, "libraries.ld"), script, 0o644),
		os.WriteFile(filepath.Join(folder, "libraries.s"), a.Bytes(), 0o644),
	)
}

func (a *assembly) line(format string, args ...any) { fmt.Fprintf(&a.Buffer, format+"\n", args...) }

func (a *assembly) place(address uint64) string {
	i := sort.Search(len(a.runs), func(i int) bool { return a.runs[i].start > address }) - 1
	return fmt.Sprintf(".Lrun%d+%d", i, address-a.runs[i].start)
}

func (a *assembly) threadLocalsOf(l *library) string {
	return fmt.Sprintf("thread_locals_%d", slices.Index(a.libraries, l))
}

// threadLocals makes the libraries' variables the executable's, which lie at a fixed offset in each thread.
// Finding one then needs no call into the loader.
func (a *assembly) threadLocals() error {
	a.line(".text\nfind_thread_local:\nmov %%fs:0, %%rax\nadd 8(%%rdi), %%rax\nret")
	a.line(`.section .tdata, "awT", @progbits`)
	for _, l := range a.libraries {
		block := l.segment(elf.PT_TLS)
		if block.Memsz == 0 {
			continue
		}
		initial, err := io.ReadAll(block.Open())
		if err != nil {
			return err
		}
		a.line(".balign %d\n%s:", block.Align, a.threadLocalsOf(l))
		for _, value := range initial {
			a.line(".byte %d", value)
		}
		a.line(".zero %d", block.Memsz-block.Filesz)
	}
	return nil
}

func (a *assembly) relocations() {
	declared := map[string]bool{}
	for _, f := range a.fixups {
		kind, target := elf.R_X86_64_64, f.symbol.Name
		switch {
		case f.tlsOf != nil:
			kind, target = elf.R_X86_64_TPOFF64, a.threadLocalsOf(f.tlsOf)
		case target == "__tls_get_addr":
			target = "find_thread_local"
		case f.symbol.Version == "":
			a.line(".weak %s", target)
		default:
			// The library may want an older version of the function than the linker would choose.
			if target += "." + f.symbol.Version; !declared[target] {
				declared[target] = true
				a.line(".symver %s, %s@%s", target, f.symbol.Name, f.symbol.Version)
			}
		}
		a.line(".reloc %s, %v, %s%+d", a.place(f.address), kind, target, f.addend)
	}
}

// symbols offers the libraries' exports to the executable, and V8's to addons too. The other functions are named
// for profilers.
func (a *assembly) symbols() {
	named := map[string]bool{}
	define := func(l *library, symbol elf.Symbol) {
		named[symbol.Name] = true
		kind, value := "object", ""
		if isTLS(symbol) {
			kind, value = "tls_object", fmt.Sprintf("%s+%d", a.threadLocalsOf(l), symbol.Value)
		} else if value = a.place(l.base + symbol.Value); isFunction(symbol) {
			kind = "function"
		}
		a.line(".set %s, %s\n.type %[1]s, @%[3]s\n.size %[1]s, %[4]d", symbol.Name, value, kind, symbol.Size)
	}
	for _, name := range slices.Sorted(maps.Keys(a.exports)) {
		export := a.exports[name]
		if export.symbol.Size == 0 {
			continue
		}
		define(export.library, export.symbol)
		if a.line(".weak %s", name); export.library.name != engineLibrary {
			a.line(".hidden %s", name)
		}
	}
	for _, f := range a.fixups {
		named[f.symbol.Name] = true
	}
	for _, l := range a.libraries {
		for _, symbol := range l.all {
			if isDefined(symbol) && isFunction(symbol) && symbol.Size > 0 && !named[symbol.Name] && !isNode(symbol.Name) && !strings.Contains(symbol.Name, "@") {
				define(l, symbol)
			}
		}
	}
}
