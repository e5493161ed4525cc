// Package addon has the ops around the loading of a native addon.
package addon

import (
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/napi"
	"github.com/nodus-runtime/nodus/internal/op"
)

var addons = op.NewLocal(func(env *op.Env) *napi.Addons {
	attached := napi.Attach(env.Isolate, env.Loop)
	env.OnClose(attached.Close)
	return attached
})

// admit checks that an addon may be loaded and can work, and returns the path to open.
//
//op:sync
func admit(env *op.Env, path string) (string, error) {
	if err := env.Host.Allow(host.Addon, path); err != nil {
		return "", err
	}
	// The grant covers the reading, so no access is asked for.
	real, err := env.Host.Path(path, 0)
	if err != nil {
		return "", err
	}
	if err := napi.Check(real); err != nil {
		return "", op.Errorf("ERR_DLOPEN_FAILED", "The module '%s' %v.", path, err)
	}
	addons.Of(env)
	return real, nil
}

// tearDown ends the addons of a program that has run to its end, for the command exits without closing its runtime.
//
//op:sync
func tearDown(env *op.Env) { addons.Of(env).Close() }
