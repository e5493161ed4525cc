// Package lib holds the source of the standard library.
package lib

import "embed"

// Sources is every library module, as ID.js.
//
//go:embed *
var Sources embed.FS
