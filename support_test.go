package nodus_test

import (
	"testing"

	"github.com/nodus-runtime/nodus"
)

func newRuntime(t testing.TB, opts nodus.Options) *nodus.Runtime {
	t.Helper()
	rt, err := nodus.New(opts)
	check(t, err)
	t.Cleanup(func() { _ = rt.Close() })
	return rt
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%+v", err)
	}
}

func eval[T any](t testing.TB, rt *nodus.Runtime, source string) (result T) {
	t.Helper()
	value, err := rt.Eval(t.Context(), source)
	check(t, err)
	check(t, value.Decode(&result))
	return result
}

func expect(t testing.TB, rt *nodus.Runtime, source, want string) {
	t.Helper()
	if got := eval[nodus.Value](t, rt, source).String(); got != want {
		t.Errorf("%s\n got %q\nwant %q", source, got, want)
	}
}
