package test

import (
	"debug/elf"
	"strings"
	"testing"
)

func openCommand(t *testing.T) *elf.File {
	t.Helper()
	file, err := elf.Open(nodus(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestOlderKernelsCanLoadTheCommand(t *testing.T) {
	const mostInOnePage = 73
	if got := len(openCommand(t).Progs); got > mostInOnePage {
		t.Errorf("%d segments, want at most %d", got, mostInOnePage)
	}
}

func TestNoSegmentIsBothWritableAndExecutable(t *testing.T) {
	for _, segment := range openCommand(t).Progs {
		if both := elf.PF_W | elf.PF_X; segment.Flags&both == both {
			t.Errorf("%v at %#x has flags %v", segment.Type, segment.Vaddr, segment.Flags)
		}
	}
}

// An addon's own copy of one of these libraries must not bind to the command's.
func TestLinkedLibrariesAreHiddenFromAddons(t *testing.T) {
	symbols, err := openCommand(t).DynamicSymbols()
	if err != nil {
		t.Fatal(err)
	}
	for _, symbol := range symbols {
		for _, prefix := range []string{"sqlite3_", "ZSTD_", "Brotli", "zng_", "__cxa_throw"} {
			if symbol.Section != elf.SHN_UNDEF && strings.HasPrefix(symbol.Name, prefix) {
				t.Errorf("the command exports %s", symbol.Name)
			}
		}
	}
}
