//go:build !asan

package cli

const checksLeaks = false
