// Package core has the ops that the library's own machinery runs on.
package core

import (
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/options"
)

// builtin returns the source and the code cache of a library module, or null if there is none.
//
//op:sync
func builtin(env *op.Env, id string) any {
	source, cache := env.Runtime.Builtin(id)
	switch {
	case source == nil:
		return nil
	case len(cache) == 0:
		return []any{op.StaticText(source)}
	default:
		return []any{op.StaticText(source), op.Static(cache)}
	}
}

//op:sync
func builtinIDs(env *op.Env) []string { return env.Runtime.BuiltinIDs() }

//op:sync
func commandLine(env *op.Env) *options.Options { return env.Options }

//op:sync
func dispose(env *op.Env, id op.ID) { env.Dispose(id) }

//op:sync
func exit(env *op.Env, code int) { env.Runtime.Exit(code) }
