package resolver

import (
	"net/netip"
	"os"
	"strings"

	"github.com/miekg/dns"
)

// SystemServers returns the addresses of the machine's name servers.
func SystemServers() []string {
	config, err := dns.ClientConfigFromFile("/etc/resolv.conf")
	if err != nil || len(config.Servers) == 0 {
		return []string{"127.0.0.1"}
	}
	return config.Servers
}

// HostNames returns what the machine's hosts file calls an address.
func HostNames(address netip.Addr) []string {
	// A machine without the file knows no names.
	hosts, _ := os.ReadFile("/etc/hosts")
	return namesIn(string(hosts), address)
}

func namesIn(hosts string, address netip.Addr) (names []string) {
	for line := range strings.Lines(hosts) {
		entry, _, _ := strings.Cut(line, "#")
		fields := strings.Fields(entry)
		if len(fields) < 2 {
			continue
		}
		if listed, err := netip.ParseAddr(fields[0]); err == nil && listed == address {
			names = append(names, fields[1:]...)
		}
	}
	return names
}
