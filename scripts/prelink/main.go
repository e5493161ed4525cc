// Prelink turns V8 and the other shared libraries of its prefix into one object for the command to link in.
// It does once what the dynamic loader would do at every start: it gives each library an address, and binds
// their references to each other. Only those to glibc are left to the linker.
//
//	go run ./scripts/prelink LIBRARY_FOLDER OUTPUT_FOLDER LIBRARY...
//
// It writes libraries.s, the bytes that this includes, libraries.ld, which places them, and their names in libraries.txt.
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: prelink LIBRARY_FOLDER OUTPUT_FOLDER LIBRARY...")
	}
	if err := prelink(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		log.Fatal("prelink: ", err)
	}
}

func prelink(folder, output string, names []string) error {
	p := &program{}
	for _, name := range names {
		if err := p.load(folder, name); err != nil {
			return err
		}
	}
	for _, l := range p.libraries {
		if err := p.relocate(l); err != nil {
			return err
		}
		if l.name == engineLibrary {
			p.eraseNode(l)
		}
	}
	return p.write(output)
}
