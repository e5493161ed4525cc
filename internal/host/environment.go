package host

import (
	"os"
	"slices"
	"strings"
	"sync"
)

// Environment is a set of environment variables, safe for use from any goroutine.
type Environment interface {
	Lookup(name string) (value string, found bool)
	Set(name, value string)
	Unset(name string)
	// All returns each variable as "name=value".
	All() []string
}

type processEnvironment struct{}

func (processEnvironment) Lookup(name string) (string, bool) { return os.LookupEnv(name) }
func (processEnvironment) All() []string                     { return os.Environ() }

// As in Node, a name that the system refuses is ignored.
func (processEnvironment) Set(name, value string) { _ = os.Setenv(name, value) }
func (processEnvironment) Unset(name string)      { _ = os.Unsetenv(name) }

type privateEnvironment struct {
	mu    sync.RWMutex
	pairs []string
}

// NewEnvironment returns an environment apart from the process's, holding these "name=value" pairs.
func NewEnvironment(pairs []string) Environment {
	return &privateEnvironment{pairs: slices.Clone(pairs)}
}

func (e *privateEnvironment) find(name string) int {
	prefix := name + "="
	return slices.IndexFunc(e.pairs, func(pair string) bool { return strings.HasPrefix(pair, prefix) })
}

func (e *privateEnvironment) Lookup(name string) (string, bool) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if i := e.find(name); i >= 0 {
		return e.pairs[i][len(name)+1:], true
	}
	return "", false
}

func (e *privateEnvironment) Set(name, value string) {
	if name == "" || strings.Contains(name, "=") {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if i := e.find(name); i >= 0 {
		e.pairs[i] = name + "=" + value
	} else {
		e.pairs = append(e.pairs, name+"="+value)
	}
}

func (e *privateEnvironment) Unset(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if i := e.find(name); i >= 0 {
		e.pairs = slices.Delete(e.pairs, i, i+1)
	}
}

func (e *privateEnvironment) All() []string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return slices.Clone(e.pairs)
}
