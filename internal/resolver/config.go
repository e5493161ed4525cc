package resolver

import (
	"iter"
	"net/netip"
	"os"
	"strings"
)

// SystemServers returns the addresses of the machine's name servers.
func SystemServers() []string {
	// A machine without the file has its own server.
	config, _ := os.ReadFile("/etc/resolv.conf")
	return serversIn(string(config))
}

func serversIn(config string) (servers []string) {
	for fields := range entries(config, "#;") {
		if _, err := netip.ParseAddr(fields[1]); err == nil && fields[0] == "nameserver" {
			servers = append(servers, fields[1])
		}
	}
	if len(servers) == 0 {
		return []string{"127.0.0.1"}
	}
	return servers
}

// HostNames returns what the machine's hosts file calls an address.
func HostNames(address netip.Addr) []string {
	// A machine without the file knows no names.
	hosts, _ := os.ReadFile("/etc/hosts")
	return namesIn(string(hosts), address)
}

func namesIn(hosts string, address netip.Addr) (names []string) {
	for fields := range entries(hosts, "#") {
		if listed, err := netip.ParseAddr(fields[0]); err == nil && listed == address {
			names = append(names, fields[1:]...)
		}
	}
	return names
}

// entries yields the words of each line that has two or more, up to a comment.
func entries(file, commentMarks string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(strings.TrimPrefix(file, "\ufeff")) {
			if at := strings.IndexAny(line, commentMarks); at >= 0 {
				line = line[:at]
			}
			if fields := strings.Fields(line); len(fields) >= 2 && !yield(fields) {
				return
			}
		}
	}
}
