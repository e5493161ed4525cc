package loop

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func familyOf(address netip.Addr) int {
	if address.Is4() {
		return unix.AF_INET
	}
	return unix.AF_INET6
}

func toSockaddr(address netip.AddrPort) unix.Sockaddr {
	ip, port := address.Addr(), int(address.Port())
	if ip.Is4() {
		return &unix.SockaddrInet4{Addr: ip.As4(), Port: port}
	}
	return &unix.SockaddrInet6{Addr: ip.As16(), Port: port, ZoneId: zoneIndex(ip.Zone())}
}

func pathSockaddr(path string) unix.Sockaddr {
	// Package unix would take a leading @ for the NUL that marks an abstract name.
	if strings.HasPrefix(path, "@") {
		path = "./" + path
	}
	return &unix.SockaddrUnix{Name: path}
}

func addressOrError(address unix.Sockaddr, err error) (netip.AddrPort, error) {
	if err != nil {
		return netip.AddrPort{}, err
	}
	switch a := address.(type) {
	case *unix.SockaddrInet4:
		return netip.AddrPortFrom(netip.AddrFrom4(a.Addr), uint16(a.Port)), nil
	case *unix.SockaddrInet6:
		return netip.AddrPortFrom(netip.AddrFrom16(a.Addr).WithZone(zoneName(a.ZoneId)), uint16(a.Port)), nil
	default:
		return netip.AddrPort{}, syscall.EAFNOSUPPORT
	}
}

// zoneIndex returns zero, which means any interface, for an unknown zone.
func zoneIndex(zone string) uint32 {
	if zone == "" {
		return 0
	}
	if device, err := net.InterfaceByName(zone); err == nil {
		return uint32(device.Index)
	}
	index, _ := strconv.ParseUint(zone, 10, 32)
	return uint32(index)
}

func zoneName(index uint32) string {
	if index == 0 {
		return ""
	}
	if device, err := net.InterfaceByIndex(int(index)); err == nil {
		return device.Name
	}
	return strconv.Itoa(int(index))
}
