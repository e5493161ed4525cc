package options

import "strings"

type kind uint8

const (
	boolean kind = iota
	text
	list
)

type flag struct {
	name, short string
	kind        kind
	help        string
}

var flags = []flag{
	{"--eval", "-e", text, "run this code"},
	{"--help", "-h", boolean, "print this help"},
	{"--require", "-r", list, "load a CommonJS module first"},
	{"--version", "-v", boolean, "print the version"},
}

func find(name string) (known *flag, enabled bool) {
	negated, isNegated := strings.CutPrefix(name, "--no-")
	for i := range flags {
		f := &flags[i]
		if name == f.name || name == f.short {
			return f, true
		}
		if isNegated && f.kind == boolean && negated == f.name[2:] {
			return f, false
		}
	}
	return nil, false
}
