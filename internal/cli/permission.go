package cli

import (
	"fmt"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/options"
)

// applyPermissions limits the host to what the --allow flags grant, when --permission is given.
func applyPermissions(h *host.Host, parsed *options.Options) {
	if !parsed.Bool("--permission") {
		for _, flag := range host.GrantFlags {
			if parsed.Has(flag) {
				fail(1, fmt.Errorf("--permission is required for %s", flag))
			}
		}
		return
	}
	everything := []string{host.Anything}
	// Node's model leaves these two open.
	grants := host.Grants{host.Signals: everything, host.ProcessControl: everything}
	for capability, flag := range host.GrantFlags {
		if grants[capability] = parsed.List(flag); parsed.Bool(flag) {
			grants[capability] = everything
		}
	}
	// What the command line says to run may be read.
	grants[host.FileRead] = append(grants[host.FileRead], parsed.List("--require")...)
	if len(parsed.Args) > 0 && !parsed.Has("--eval") {
		grants[host.FileRead] = append(grants[host.FileRead], parsed.Args[0])
	}
	h.Restrict(grants)
}
