package napi

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// smallAddon is linked without padding, which leaves a fuzzer few bytes that do not matter.
func smallAddon(tb testing.TB) []byte {
	path := filepath.Join(tb.TempDir(), "addon.node")
	compiler := exec.Command("gcc", "-shared", "-fPIC", "-nostdlib", "-s", "-Wl,-z,noseparate-code,-z,norelro", "-xc", "-o", path, "-")
	compiler.Stdin = strings.NewReader("void uv_run(void), _ZN4node4GoneEv(void); void entry(void) { uv_run(); _ZN4node4GoneEv(); }")
	if output, err := compiler.CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, output)
	}
	library, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return library
}

func TestALibraryThatIsCutShortIsRefused(t *testing.T) {
	library := smallAddon(t)
	for size := len("\x7fELF"); size < len(library); size++ {
		if err := check(bytes.NewReader(library[:size])); !errors.Is(err, errTruncated) {
			t.Fatalf("%d of %d bytes: got %v, want %v", size, len(library), err, errTruncated)
		}
	}
}

func FuzzCheck(f *testing.F) {
	library := smallAddon(f)
	if err := check(bytes.NewReader(library)); err == nil || !strings.Contains(err.Error(), "node::Gone(), uv_run") {
		f.Fatalf("got %v, want the two missing names", err)
	}
	f.Add(library)
	f.Fuzz(func(t *testing.T, library []byte) {
		if err := check(bytes.NewReader(library)); err != nil && !bytes.HasPrefix(library, []byte("\x7fELF")) {
			t.Errorf("a file that is no library was not left to dlopen: %v", err)
		}
	})
}
