// Package version names this release, and the release of Node that it follows.
package version

// The versions, without a leading "v".
const (
	Nodus = "0.1.0"
	Node  = "26.15.1"
)
