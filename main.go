// Package nodus embeds a Node.js-compatible runtime in a Go program.
package nodus

import "github.com/nodus-runtime/nodus/internal/cli"

// Main runs the nodus command with the process's arguments, and exits.
func Main() { cli.Main(nil) }
