// Package util holds the ops of node:util.
package util

import (
	"maps"
	"slices"

	"github.com/nodus-runtime/nodus/internal/dotenv"
)

// parseEnv returns the variables that a .env text sets, as pairs of name and value in the order of their names.
//
//op:sync
func parseEnv(content string) [][]string {
	variables := dotenv.Parse(content)
	pairs := make([][]string, 0, len(variables))
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		pairs = append(pairs, []string{name, variables[name]})
	}
	return pairs
}
