// Stage lays out what is shipped: an executable that finds its libraries beside it, those libraries, and
// the licences of all that went into them. Run it from the checkout.
//
// usage: stage EXECUTABLE V8_PREFIX DESTINATION [LIBRARY_LINKED_IN...]
package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/nodus-runtime/nodus/internal/image"
)

// A folder of our own, so that no other program under the same prefix loads these libraries.
const libraryFolder = "lib/nodus"

// forAddons are loaded only when an addon needs them, by internal/napi/loader.cc.
var forAddons = []string{"libstdc++.so.6", "libz.so.1", "libuv.so.1", "libssl.so.3"}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: stage EXECUTABLE V8_PREFIX DESTINATION [LIBRARY_LINKED_IN...]")
	}
	if err := stage(os.Args[1], os.Args[2], os.Args[3], os.Args[4:]); err != nil {
		log.Fatal("stage: ", err)
	}
}

func stage(executable, prefix, destination string, linkedIn []string) error {
	relocated, err := withRunPath(executable, "$ORIGIN/../"+libraryFolder)
	if err != nil {
		return err
	}
	if err := write(filepath.Join(destination, "bin", filepath.Base(executable)), relocated, 0o755); err != nil {
		return err
	}
	libraries, err := addNeeded(nil, executable, filepath.Join(prefix, "lib"))
	if err == nil {
		libraries, err = addLibraries(libraries, forAddons, filepath.Join(prefix, "lib"))
	}
	if err != nil {
		return err
	}
	for _, name := range libraries {
		if err := copyFile(filepath.Join(prefix, "lib", name), filepath.Join(destination, libraryFolder, name)); err != nil {
			return err
		}
	}
	packages, err := condaComponents(prefix, append(libraries, linkedIn...))
	if err != nil {
		return err
	}
	modules, err := goComponents(executable)
	if err != nil {
		return err
	}
	return writeLicences(filepath.Join(destination, "share/licenses/nodus"), append(packages, modules...))
}

// addNeeded appends the libraries of folder that an object needs, directly or not. The rest are glibc's.
func addNeeded(found []string, object, folder string) ([]string, error) {
	file, err := elf.Open(object)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	needed, err := file.ImportedLibraries()
	if err != nil {
		return nil, err
	}
	return addLibraries(found, needed, folder)
}

func addLibraries(found, names []string, folder string) (_ []string, err error) {
	for _, name := range names {
		library := filepath.Join(folder, name)
		if _, err := os.Stat(library); errors.Is(err, fs.ErrNotExist) || slices.Contains(found, name) {
			continue
		}
		if found, err = addNeeded(append(found, name), library, folder); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// withRunPath returns an executable with its search path for libraries overwritten where it lies.
func withRunPath(executable, runPath string) ([]byte, error) {
	content, err := os.ReadFile(executable)
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	for _, tag := range []elf.DynTag{elf.DT_RUNPATH, elf.DT_RPATH} {
		offsets, err := file.DynValue(tag)
		if err != nil {
			return nil, err
		}
		for _, offset := range offsets {
			old, _, _ := bytes.Cut(content[file.Section(".dynstr").Offset+offset:], []byte{0})
			// The linker may share the string's last word with the name of a symbol.
			room := old[:bytes.LastIndexByte(old, '/')+1]
			if len(room) <= len(runPath) {
				return nil, fmt.Errorf("V8_PREFIX must be at least %d characters long", len(runPath))
			}
			clear(room)
			copy(room, runPath)
			return content, nil
		}
	}
	return nil, fmt.Errorf("%s has no search path for libraries", executable)
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return write(to, content, 0o644)
}

func write(path string, content []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	return errors.Join(image.WriteMappable(file, content), file.Close())
}
