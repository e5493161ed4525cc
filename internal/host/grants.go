package host

import (
	"path/filepath"
	"slices"
	"strings"
)

// Capability is something that a runtime may be granted.
type Capability string

// The capabilities, with what names the resource of each.
const (
	FileRead       Capability = "FileSystemRead"  // a path
	FileWrite      Capability = "FileSystemWrite" // a path
	Net            Capability = "Net"             // "host:port", a host name, or a socket's path
	ChildProcess   Capability = "ChildProcess"    // the program
	Worker         Capability = "WorkerThreads"   // nothing
	Addon          Capability = "Addon"           // the library's path
	Signals        Capability = "Signals"         // nothing: sending or catching any
	ProcessControl Capability = "ProcessControl"  // nothing: changing the user, umask, title or priority
)

// Anything, as a resource, grants a whole capability.
const Anything = "*"

// Grants lists the resources allowed for each capability. A path covers all that is under it, and one
// that ends in * covers all that begin so. A host covers all its ports, and ":port" that port on any host.
type Grants map[Capability][]string

// GrantFlags are the flags of Node's permission model that grant each capability.
var GrantFlags = map[Capability]string{
	FileRead: "--allow-fs-read", FileWrite: "--allow-fs-write", Net: "--allow-net",
	ChildProcess: "--allow-child-process", Worker: "--allow-worker", Addon: "--allow-addons",
}

// Denied is the error for what was not granted.
type Denied struct {
	Capability Capability
	Resource   string
	byFlag     bool
	reason     string
}

func (d *Denied) Error() string {
	if d.reason != "" {
		return d.reason
	}
	const restricted = "Access to this API has been restricted. "
	if flag := GrantFlags[d.Capability]; d.byFlag && flag != "" {
		return restricted + "Use " + flag + " to manage permissions."
	}
	return restricted + strings.TrimSpace("The runtime has no grant of "+string(d.Capability)+" "+d.Resource)
}

// ErrorCode gives the error its form in JavaScript.
func (d *Denied) ErrorCode() (string, map[string]any) {
	return "ERR_ACCESS_DENIED", map[string]any{"permission": string(d.Capability), "resource": d.Resource}
}

type grants struct {
	allowed Grants
	byFlag  bool
}

// Restrict limits the runtime to these grants. Call it before the runtime starts.
func (h *Host) Restrict(given Grants) {
	allowed := Grants{}
	for capability, resources := range given {
		for _, resource := range resources {
			// An empty path would otherwise mean the working folder.
			if resource != "" {
				allowed[capability] = append(allowed[capability], h.canonical(capability, resource))
			}
		}
	}
	h.grants = &grants{allowed, h.OwnsProcess()}
}

// Restricted reports whether the runtime is limited to its grants.
func (h *Host) Restricted() bool { return h.grants != nil }

func (h *Host) canonical(capability Capability, resource string) string {
	if resource == Anything || !isPath(capability, resource) {
		return resource
	}
	return resolveLinks(h.absolute(resource), true)
}

func isPath(capability Capability, resource string) bool {
	return capability == FileRead || capability == FileWrite || capability == Addon || strings.Contains(resource, "/")
}

// Allow returns an error unless the capability is granted for that resource. An empty resource asks for all of it.
func (h *Host) Allow(capability Capability, resource string) error {
	if h.grants == nil || h.grants.hasAll(capability) {
		return nil
	}
	if resource == "" || !h.grants.has(capability, h.canonical(capability, resource)) {
		return &Denied{Capability: capability, Resource: resource, byFlag: h.grants.byFlag}
	}
	return nil
}

// AllowLinks returns an error if symbolic links may not be made at all. Node's permission model has that rule,
// since a program outside the model could be led along one.
func (h *Host) AllowLinks() error {
	if g := h.grants; g != nil && g.byFlag && (!g.hasAll(FileRead) || !g.hasAll(FileWrite)) {
		return &Denied{reason: "fs.symlink API requires full fs.read and fs.write permissions."}
	}
	return nil
}

func (g *grants) checkPath(path string, access Access) *Denied {
	for _, need := range [...]struct {
		access     Access
		capability Capability
	}{{Read, FileRead}, {Write, FileWrite}} {
		if access&need.access == 0 || g.hasAll(need.capability) {
			continue
		}
		if !g.has(need.capability, resolveLinks(path, access&NoFollow == 0)) {
			return &Denied{Capability: need.capability, Resource: path, byFlag: g.byFlag}
		}
	}
	return nil
}

func (g *grants) hasAll(capability Capability) bool {
	return slices.Contains(g.allowed[capability], Anything)
}

func (g *grants) has(capability Capability, resource string) bool {
	return slices.ContainsFunc(g.allowed[capability], func(granted string) bool {
		if filepath.IsAbs(granted) {
			return coversPath(granted, resource)
		}
		return granted == resource || capability == Net && coversAddress(granted, resource)
	})
}

func coversPath(granted, path string) bool {
	if prefix, _, isPattern := strings.Cut(granted, "*"); isPattern {
		return strings.HasPrefix(path+"/", prefix)
	}
	return strings.HasPrefix(path+"/", strings.TrimSuffix(granted, "/")+"/")
}

// A host that is granted on some port may also be looked up, which names no port.
func coversAddress(granted, address string) bool {
	grantedHost, grantedPort := splitAddress(granted)
	host, port := splitAddress(address)
	return (grantedHost == "" || strings.EqualFold(grantedHost, host)) && (grantedPort == "" || port == "" || grantedPort == port)
}

func splitAddress(address string) (host, port string) {
	if bracketed, ok := strings.CutPrefix(address, "["); ok {
		host, port, _ = strings.Cut(bracketed, "]")
		return host, strings.TrimPrefix(port, ":")
	}
	if strings.Count(address, ":") != 1 {
		return address, ""
	}
	host, port, _ = strings.Cut(address, ":")
	return host, port
}
