package options

import (
	"fmt"
	"slices"
	"strings"
)

// wholeProcess lists the flags that cannot differ between threads, beside V8's.
var wholeProcess = []string{"--title", "--use-openssl-ca", "--use-bundled-ca", "--zero-fill-buffers", "--v8-pool-size"}

// ParseForWorker is ParseWithEnvironment for a worker thread. It refuses the flags that belong to the whole
// process, unless args are the parent's own.
func ParseForWorker(args []string, inherited bool, lookup func(string) (string, bool)) (*Options, error) {
	if _, err := ParseWithEnvironment(nil, lookup); err != nil {
		return nil, fmt.Errorf("invalid NODE_OPTIONS env variable: %w", err)
	}
	o, err := ParseWithEnvironment(args, lookup)
	if err != nil {
		return nil, fmt.Errorf("invalid execArgv flags: %w", err)
	}
	refused := slices.DeleteFunc(slices.Clone(o.ExecArgv), func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return inherited || !slices.Contains(o.V8, arg) && !slices.Contains(wholeProcess, name)
	})
	if len(refused) > 0 {
		return nil, fmt.Errorf("invalid execArgv flags: %s", strings.Join(refused, ", "))
	}
	o.Args = []string{}
	return o, nil
}
