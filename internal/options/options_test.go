package options

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func parse(nodeOptions string, args ...string) (*Options, error) {
	return ParseWithEnvironment(args, func(name string) (string, bool) {
		if name == "NODE_OPTIONS" {
			return nodeOptions, true
		}
		return "", false
	})
}

func TestFlags(t *testing.T) {
	for _, tt := range []struct {
		name, nodeOptions, line string
		flags                   map[string]any
		args                    []string
	}{
		{"flags end at the script", "", "-c a.js --title x", map[string]any{"--check": true}, []string{"a.js", "--title", "x"}},
		{"flags end at two dashes", "", "-- -c", map[string]any{}, []string{"-c"}},
		{"print takes code", "", "-p 1", map[string]any{"--print": true, "--eval": "1"}, []string{}},
		{"underscores are dashes", "", "--no_warnings", map[string]any{"--warnings": false}, []string{}},
		{"the command line wins", "--title=a", "--title b", map[string]any{"--title": "b"}, []string{}},
		{"lists add up", `-r "a \"b"`, "-r c", map[string]any{"--require": []string{`a "b`, "c"}}, []string{}},
	} {
		got, err := parse(tt.nodeOptions, strings.Fields(tt.line)...)
		if err != nil || !reflect.DeepEqual(got.Flags, tt.flags) || !slices.Equal(got.Args, tt.args) {
			t.Errorf("%s: got %+v, %v; want %v and %v", tt.name, got, err, tt.flags, tt.args)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, tt := range []struct{ nodeOptions, line, want string }{
		{"", "--eval", "--eval requires an argument"},
		{"", "--no-title", "--no-title is an invalid negation because it is not a boolean option"},
		{"", "--inspect", "--inspect is not supported by nodus"},
		{"", "--watch", "--watch requires specifying a file"},
		{"", "--disable-proto=x", "invalid value for --disable-proto"},
		{"--test", "", "--test is not allowed in NODE_OPTIONS"},
		{`--title="a`, "", "invalid value for NODE_OPTIONS (unterminated string)"},
	} {
		if _, err := parse(tt.nodeOptions, strings.Fields(tt.line)...); err == nil || err.Error() != tt.want {
			t.Errorf("%q, %q: got %v, want %s", tt.nodeOptions, tt.line, err, tt.want)
		}
	}
}

// FuzzParse checks that no argument is lost or reordered, but for the "--" that ends the flags.
func FuzzParse(f *testing.F) {
	f.Add(`-r "a b"`, "-pe 1 -- x")
	f.Add("--no-warnings", "--title=t --stack-size=9 a.js -c")
	f.Fuzz(func(t *testing.T, nodeOptions, line string) {
		args := strings.Split(line, " ")
		parsed, err := parse(nodeOptions, args...)
		if err != nil {
			return
		}
		plain, parted := slices.Concat(parsed.ExecArgv, parsed.Args), slices.Concat(parsed.ExecArgv, []string{"--"}, parsed.Args)
		if !slices.Equal(plain, args) && !slices.Equal(parted, args) {
			t.Errorf("%q became %q and %q", args, parsed.ExecArgv, parsed.Args)
		}
	})
}
