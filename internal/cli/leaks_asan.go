//go:build asan

package cli

// LeakSanitizer cannot see into V8's heap, so the runtime is freed before the process ends.
const checksLeaks = true
