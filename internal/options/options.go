// Package options parses the command line into the flags that the runtime and its library read.
package options

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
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
	// EnvFiles has the files of both --env-file flags, in the order given.
	EnvFiles []EnvFile `js:"-"`
}

// EnvFile is a file of environment variables.
type EnvFile struct {
	Path     string
	Optional bool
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
	return ParseWithEnvironment(args, func(string) (string, bool) { return "", false })
}

// ParseWithEnvironment is like Parse, and first applies NODE_OPTIONS and the variables that stand for flags.
func ParseWithEnvironment(args []string, lookup func(name string) (string, bool)) (*Options, error) {
	o := &Options{Flags: map[string]any{}, ExecArgv: []string{}}
	if err := o.readEnvironment(lookup); err != nil {
		return nil, err
	}
	p := parser{Options: o, rest: args}
	if err := p.readFlags(); err != nil {
		return nil, err
	}
	o.ExecArgv = append(o.ExecArgv, args[:len(args)-len(p.rest)]...)
	if len(p.rest) > 0 && p.rest[0] == "--" {
		p.rest = p.rest[1:]
	}
	o.Args = append([]string{}, p.rest...)
	return o, o.check()
}

type parser struct {
	*Options
	rest            []string
	fromEnvironment bool
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func (p *parser) readFlags() error {
	for len(p.rest) > 0 && isFlag(p.rest[0]) && (p.rest[0] != "--" || p.fromEnvironment) {
		arg := p.rest[0]
		p.rest = p.rest[1:]
		if err := p.readFlag(arg); err != nil {
			return err
		}
	}
	return nil
}

// argument is one flag as it was written.
type argument struct {
	written  string // up to its value, with any "="
	value    string
	hasValue bool
	negated  bool
	flag     *Flag
}

func readArgument(arg string) argument {
	a := argument{written: arg}
	name := arg
	if strings.HasPrefix(arg, "--") {
		name, a.value, a.hasValue = strings.Cut(arg, "=")
		a.written = arg[:len(arg)-len(a.value)]
		name = strings.ReplaceAll(name, "_", "-")
	}
	if positive, negated := strings.CutPrefix(name, "--no-"); negated {
		name, a.negated = "--"+positive, true
	}
	if name == "-pe" {
		name = "--eval"
	}
	a.flag = find(name)
	return a
}

func (p *parser) readFlag(arg string) error {
	a := readArgument(arg)
	switch {
	case p.fromEnvironment && (a.flag == nil || a.flag.is(commandOnly)):
		return fmt.Errorf("%s is not allowed in NODE_OPTIONS", a.written)
	case a.flag == nil || a.flag.is(engine):
		p.V8 = append(p.V8, arg)
		return nil
	case a.negated && a.flag.kind != boolean:
		return fmt.Errorf("%s is an invalid negation because it is not a boolean option", arg)
	case a.flag.is(unsupported) && !a.negated:
		return fmt.Errorf("%s is not supported by nodus", a.flag.name)
	case a.flag.kind != boolean:
		if arg == "-pe" {
			p.Flags["--print"] = true
		}
		return p.readValue(a)
	}
	p.Flags[a.flag.name] = !a.negated
	if a.flag.name == "--print" && len(p.rest) > 0 && !strings.HasPrefix(p.rest[0], "-") {
		return p.readValue(readArgument("--eval"))
	}
	return nil
}

func (p *parser) readValue(a argument) error {
	if a.hasValue && a.value == "" || !a.hasValue && (len(p.rest) == 0 || strings.HasPrefix(p.rest[0], "-")) {
		return fmt.Errorf("%s requires an argument", a.written)
	}
	if !a.hasValue {
		a.value, p.rest = p.rest[0], p.rest[1:]
		if strings.HasPrefix(a.value, `\-`) {
			a.value = a.value[1:]
		}
	}
	if optional, isEnvFile := strings.CutPrefix(a.flag.name, "--env-file"); isEnvFile {
		p.EnvFiles = append(p.EnvFiles, EnvFile{a.value, optional != ""})
	}
	if a.flag.kind == list {
		p.Flags[a.flag.name] = append(p.List(a.flag.name), a.value)
	} else {
		p.Flags[a.flag.name] = a.value
	}
	return nil
}

// Has reports whether a flag was given, other than as --no-x.
func (o *Options) Has(name string) bool { return o.Flags[name] != nil && o.Flags[name] != any(false) }

var exclusive = [][2]string{
	{"--check", "--eval"},
	{"--test", "--check"},
	{"--test", "--eval"},
	{"--test", "--interactive"},
	{"--tls-min-v1.3", "--tls-max-v1.2"},
	{"--use-openssl-ca", "--use-bundled-ca"},
	{"--watch", "--check"},
	{"--watch", "--eval"},
	{"--watch", "--interactive"},
	{"--watch", "--test-force-exit"},
}

var choices = []struct {
	name   string
	values []string
}{
	{"--disable-proto", []string{"delete", "throw"}},
	{"--dns-result-order", []string{"verbatim", "ipv4first", "ipv6first"}},
	{"--test-isolation", []string{"process", "none"}},
	{"--unhandled-rejections", []string{"throw", "strict", "warn", "warn-with-error-code", "none"}},
	{"--use-largepages", []string{"on", "off", "silent"}},
}

func (o *Options) check() error {
	if o.Has("--watch-path") {
		o.Flags["--watch"] = true
	}
	for _, pair := range exclusive {
		if o.Has(pair[0]) && o.Has(pair[1]) {
			return fmt.Errorf("either %s or %s can be used, not both", pair[0], pair[1])
		}
	}
	for _, choice := range choices {
		if o.Has(choice.name) && !slices.Contains(choice.values, o.String(choice.name)) {
			return fmt.Errorf("invalid value for %s", choice.name)
		}
	}
	switch {
	case o.Has("--trace-loop") && !slices.Contains([]string{".json", ".html"}, path.Ext(o.String("--trace-loop"))):
		return errors.New("--trace-loop needs a file name that ends in .json or .html")
	case o.Has("--warn-blocked") && !isPositive(o.String("--warn-blocked")):
		return errors.New("--warn-blocked needs a positive number of milliseconds")
	case o.Has("--test") && o.Has("--watch-path"):
		return errors.New("--watch-path cannot be used in combination with --test")
	case o.Has("--watch") && !o.Has("--test") && len(o.Args) == 0:
		return errors.New("--watch requires specifying a file")
	}
	return nil
}

func isPositive(text string) bool {
	number, err := strconv.ParseUint(text, 10, 31)
	return err == nil && number > 0
}
