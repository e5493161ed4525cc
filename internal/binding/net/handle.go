package net

import (
	"net/netip"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

type endpoint = netip.AddrPort

// descriptor is what the loop's streams and UDP handles have in common.
type descriptor interface {
	Open(fd int) error
	FD() int
	Ref()
	Unref()
	LocalAddr() (endpoint, error)
	RemoteAddr() (endpoint, error)
	SetOption(level, name, value int) error
	Option(level, name int) (int, error)
}

// handle is a resource with a descriptor.
type handle interface{ descriptor() descriptor }

// withEndpoint asks the host about an address, and returns the status of using it.
func withEndpoint(h *host.Host, address string, port uint16, use func(endpoint) error) (int, error) {
	name := address
	if strings.Contains(name, ":") {
		name = "[" + name + "]"
	}
	if err := h.Allow(host.Net, name+":"+strconv.Itoa(int(port))); err != nil {
		return 0, err
	}
	ip, _ := netip.ParseAddr(address)
	if !ip.IsValid() {
		return op.Errno(syscall.EINVAL), nil
	}
	return op.Errno(use(netip.AddrPortFrom(ip, port))), nil
}

// open hands a descriptor over to the handle.
//
//op:sync
func open(h *host.Host, target handle, fd int) (int, error) {
	real, err := h.FD(fd)
	if err != nil {
		return 0, err
	}
	status := op.Errno(target.descriptor().Open(real))
	if status == 0 && fd > unix.Stderr {
		h.Disown(fd)
	}
	return status, nil
}

//op:sync
func descriptorOf(target handle) int { return target.descriptor().FD() }

//op:sync
func setRef(target handle, referenced bool) {
	if referenced {
		target.descriptor().Ref()
	} else {
		target.descriptor().Unref()
	}
}

// addressResult is [address, port], or an errno.
type addressResult struct {
	endpoint endpoint
	err      error
}

func (a addressResult) Encode(w *op.Writer) {
	if a.err != nil {
		w.Int(op.Errno(a.err))
		return
	}
	// An array costs V8 far less than an object with named properties.
	var text [64]byte
	w.Array(2)
	op.Latin1(a.endpoint.Addr().AppendTo(text[:0])).Encode(w)
	w.Int(int(a.endpoint.Port()))
}

// addressOf returns [address, port] of either end, or an errno.
//
//op:sync
func addressOf(target handle, remote bool) (result addressResult) {
	if remote {
		result.endpoint, result.err = target.descriptor().RemoteAddr()
	} else {
		result.endpoint, result.err = target.descriptor().LocalAddr()
	}
	return result
}

// socketOption is an integer option, as [level, name] for IPv4 and for IPv6.
type socketOption struct{ v4, v6 [2]int }

func findOption(d descriptor, name string) (level, number int) {
	var option socketOption
	switch name {
	case "typeOfService":
		option = socketOption{[2]int{unix.IPPROTO_IP, unix.IP_TOS}, [2]int{unix.IPPROTO_IPV6, unix.IPV6_TCLASS}}
	case "ttl":
		option = socketOption{[2]int{unix.IPPROTO_IP, unix.IP_TTL}, [2]int{unix.IPPROTO_IPV6, unix.IPV6_UNICAST_HOPS}}
	case "multicastTTL":
		option = socketOption{[2]int{unix.IPPROTO_IP, unix.IP_MULTICAST_TTL}, [2]int{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_HOPS}}
	case "multicastLoopback":
		option = socketOption{[2]int{unix.IPPROTO_IP, unix.IP_MULTICAST_LOOP}, [2]int{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_LOOP}}
	case "broadcast":
		return unix.SOL_SOCKET, unix.SO_BROADCAST
	case "receiveBufferSize":
		return unix.SOL_SOCKET, unix.SO_RCVBUF
	case "sendBufferSize":
		return unix.SOL_SOCKET, unix.SO_SNDBUF
	default:
		panic(op.TypeError("ERR_INVALID_ARG_VALUE", "Unknown socket option: %s", name))
	}
	if family, _ := d.Option(unix.SOL_SOCKET, unix.SO_DOMAIN); family == unix.AF_INET6 {
		return option.v6[0], option.v6[1]
	}
	return option.v4[0], option.v4[1]
}

//op:sync
func setOption(target handle, name string, value int32) int {
	level, number := findOption(target.descriptor(), name)
	return op.Errno(target.descriptor().SetOption(level, number, int(value)))
}

// getOption returns the value, or an errno.
//
//op:sync
func getOption(target handle, name string) int {
	value, err := target.descriptor().Option(findOption(target.descriptor(), name))
	if err != nil {
		return op.Errno(err)
	}
	return value
}

// descriptorType returns "TTY", "FILE", "PIPE", "TCP", "UDP" or "UNKNOWN".
//
//op:sync
func descriptorType(h *host.Host, fd int) string {
	var info unix.Stat_t
	real, err := h.FD(fd)
	if err != nil || unix.Fstat(real, &info) != nil {
		return "UNKNOWN"
	}
	switch info.Mode & unix.S_IFMT {
	case unix.S_IFCHR:
		if _, err := unix.IoctlGetTermios(real, unix.TCGETS); err == nil {
			return "TTY"
		}
		return "FILE"
	case unix.S_IFREG:
		return "FILE"
	case unix.S_IFIFO:
		return "PIPE"
	case unix.S_IFSOCK:
		return socketType(real)
	default:
		return "UNKNOWN"
	}
}

func socketType(fd int) string {
	family, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_DOMAIN)
	kind, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE)
	isIP := family == unix.AF_INET || family == unix.AF_INET6
	switch {
	case isIP && kind == unix.SOCK_STREAM:
		return "TCP"
	case isIP && kind == unix.SOCK_DGRAM:
		return "UDP"
	case family == unix.AF_UNIX && kind == unix.SOCK_STREAM:
		return "PIPE"
	default:
		return "UNKNOWN"
	}
}

// parseAddress returns the 4 or 16 bytes of an IP address, or none.
//
//op:sync
func parseAddress(text string) []byte {
	address, _ := netip.ParseAddr(text)
	return address.AsSlice()
}

// formatAddress returns the canonical text of an IP address's bytes.
//
//op:sync
func formatAddress(octets []byte) string {
	address, _ := netip.AddrFromSlice(octets)
	return address.String()
}
