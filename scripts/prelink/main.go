// Prelink does once, to the libraries in V8's prefix, work that the dynamic loader would do at every start.
// It binds their references to their own functions, and takes away what only Node's own code needs: its static
// constructors, and its links to other libraries.
//
//	go run ./scripts/prelink FOLDER
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/nodus-runtime/nodus/internal/image"
)

// unneeded lists, by library, what it names and V8 never calls.
var unneeded = map[string][]string{
	"libnode.so.147": {
		"libssl.so.3", "libcrypto.so.3", "libcares.so.2", "libnghttp2.so.14", "libsqlite3.so.0",
		"libuv.so.1", "libzstd.so.1", "libbrotlienc.so.1", "libbrotlidec.so.1",
	},
	"libicui18n.so": nil,
	"libicuuc.so":   nil,
	simdutf:         nil,
}

// libnode exports another version of simdutf, whose tables must not stand in for this one's.
const simdutf = "libsimdutf.so"

// v8Constructors names V8's source files that have a static constructor.
var v8Constructors = []string{"code_memory_access.cc", "simd.cc", "token.cc"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: prelink FOLDER")
	}
	for name, cut := range unneeded {
		if err := prelink(os.Args[1], name, cut); err != nil {
			log.Fatalf("prelinking %s: %v", name, err)
		}
	}
}

func prelink(folder, name string, cut []string) error {
	path, err := filepath.EvalSymlinks(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	library, err := openLibrary(path)
	if err != nil {
		return err
	}
	library.apart = name == simdutf
	abandoned := map[string]bool{}
	for _, other := range cut {
		if err := addDefinitions(abandoned, filepath.Join(folder, other)); err != nil {
			return err
		}
	}
	if err := library.rewrite(cut, abandoned); err != nil {
		return err
	}
	if len(cut) > 0 {
		if err := library.keepConstructors(v8Constructors); err != nil {
			return err
		}
	}
	// The original may be a hard link into a package cache, or in use.
	temporary := fmt.Sprintf("%s.%d", path, os.Getpid())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err != nil {
		return err
	}
	if err := errors.Join(image.WriteMappable(file, library.data), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func addDefinitions(names map[string]bool, path string) error {
	library, err := openLibrary(path)
	if err != nil {
		return err
	}
	for _, symbol := range library.symbols {
		if isDefined(symbol) {
			names[symbol.Name] = true
		}
	}
	return nil
}
