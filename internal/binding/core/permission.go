package core

import "github.com/nodus-runtime/nodus/internal/host"

// isGranted reports whether a capability is granted for a resource, or for all when that is empty.
//
//op:sync
func isGranted(h *host.Host, capability, resource string) bool {
	return h.Allow(host.Capability(capability), resource) == nil
}
