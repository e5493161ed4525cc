package core

import (
	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

// isGranted reports whether a capability is granted for a resource, or for all when that is empty.
//
//op:sync
func isGranted(h *host.Host, capability, resource string) bool {
	return h.Allow(host.Capability(capability), resource) == nil
}

// requireGrant is isGranted for work that the host does not see: it fails with the refusal.
//
//op:sync
func requireGrant(h *host.Host, capability, resource string) error {
	return h.Allow(host.Capability(capability), resource)
}

// requireWholeProcess refuses, in an embedded runtime, what would change every runtime of the process.
//
//op:sync
func requireWholeProcess(h *host.Host, feature string) error {
	if !h.OwnsProcess() {
		return op.Errorf("ERR_NOT_SUPPORTED", "nodus does not support %s in an embedded runtime", feature)
	}
	return nil
}
