// Package options parses the command line into the flags that the runtime and its library read.
package options

import (
	"fmt"
	"strings"
)

// Options is a parsed command line.
type Options struct {
	// Flags holds each flag that was given, by its long name: a bool, a string or a []string.
	// --no-x is stored as --x, false.
	Flags map[string]any
	// ExecArgv is the runtime's own arguments, and Args the script and its arguments.
	ExecArgv, Args []string
	// V8 is the flags left for the engine.
	V8 []string `js:"-"`
}

// Bool returns a flag without a value, or false.
func (o *Options) Bool(name string) bool { return o.Flags[name] == true }

// String returns a flag's value, or "".
func (o *Options) String(name string) string {
	value, _ := o.Flags[name].(string)
	return value
}

// List returns the values of a flag that may be repeated.
func (o *Options) List(name string) []string {
	values, _ := o.Flags[name].([]string)
	return values
}

// Parse reads the arguments that follow the program's name.
func Parse(args []string) (*Options, error) {
	o := &Options{Flags: map[string]any{}}
	rest := args
	for len(rest) > 0 && len(rest[0]) > 1 && rest[0][0] == '-' && rest[0] != "--" {
		arg := rest[0]
		rest = rest[1:]
		name, value, hasValue := strings.Cut(arg, "=")
		known, enabled := find(name)
		if known == nil {
			o.V8 = append(o.V8, arg)
			continue
		}
		if known.kind != boolean && !hasValue {
			if len(rest) == 0 {
				return nil, fmt.Errorf("%s requires an argument", name)
			}
			value, rest = rest[0], rest[1:]
		}
		switch known.kind {
		case boolean:
			o.Flags[known.name] = enabled
		case text:
			o.Flags[known.name] = value
		case list:
			o.Flags[known.name] = append(o.List(known.name), value)
		}
	}
	o.ExecArgv = args[:len(args)-len(rest)]
	if len(rest) > 0 && rest[0] == "--" {
		rest = rest[1:]
	}
	o.Args = rest
	return o, nil
}
