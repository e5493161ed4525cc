package options

import (
	"fmt"
	"strings"
)

type kind uint8

const (
	boolean kind = iota
	text
	list
)

type traits uint8

const (
	commandOnly traits = 1 << iota // refused in NODE_OPTIONS
	onByDefault                    // its help describes the --no- form
	engine                         // passed on to V8
	unsupported                    // an error, unless it is being turned off
)

// Flag describes one of the command's flags.
type Flag struct {
	name   string
	kind   kind
	traits traits
	help   string
}

func (f *Flag) is(trait traits) bool { return f.traits&trait != 0 }

func find(name string) *Flag {
	for _, alias := range aliases {
		if alias[0] == name {
			name = alias[1]
		}
	}
	for i := range flags {
		if flags[i].name == name {
			return &flags[i]
		}
	}
	return nil
}

func negate(name string) string { return "--no-" + name[2:] }

// EnvironmentFlags returns the names that NODE_OPTIONS may hold.
func EnvironmentFlags() []string {
	var names []string
	for _, f := range flags {
		if f.is(commandOnly) {
			continue
		}
		names = append(names, f.name)
		if f.kind == boolean && !f.is(engine) {
			names = append(names, negate(f.name))
		}
	}
	for _, alias := range aliases {
		if !find(alias[1]).is(commandOnly) {
			names = append(names, alias[0])
		}
	}
	return names
}

// Help returns a line or two for each documented flag.
func Help() string {
	const column = 34
	var out strings.Builder
	for _, f := range flags {
		if f.help == "" {
			continue
		}
		usage := f.usage()
		if len(usage) >= column {
			fmt.Fprintf(&out, "  %s\n", usage)
			usage = ""
		}
		fmt.Fprintf(&out, "  %-*s%s\n", column, usage, f.help)
	}
	return out.String()
}

func (f *Flag) usage() string {
	usage := f.name
	if f.is(onByDefault) {
		usage = negate(usage)
	}
	if f.kind != boolean {
		usage += "=..."
	}
	for _, alias := range aliases {
		if alias[1] == f.name && len(alias[0]) == len("-x") {
			usage = alias[0] + ", " + usage
		}
	}
	return usage
}
