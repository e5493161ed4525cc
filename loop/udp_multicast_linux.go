package loop

import (
	"encoding/binary"
	"net/netip"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Membership is a multicast group, as received on one interface.
type Membership struct {
	Group netip.Addr
	// Interface is an IPv4 address of the interface, or an IPv6 address with its zone. The zero value leaves
	// the choice to the kernel.
	Interface netip.Addr
	// Source, if set, is the only sender wanted.
	Source netip.Addr
}

// SetMembership joins or leaves a multicast group. An unbound socket is bound to a free port first.
func (u *UDP) SetMembership(m Membership, join bool) error {
	for _, other := range []netip.Addr{m.Interface, m.Source} {
		if !m.Group.IsValid() || other.IsValid() && other.Is4() != m.Group.Is4() {
			return syscall.EINVAL
		}
	}
	level, options, request := m.request()
	if u.poll.fd == noDescriptor {
		anywhere := netip.IPv6Unspecified()
		if m.Group.Is4() {
			anywhere = netip.IPv4Unspecified()
		}
		if err := u.Bind(netip.AddrPortFrom(anywhere, 0), ReuseAddr); err != nil {
			return err
		}
	}
	option := options.leave
	if join {
		option = options.join
	}
	return unix.SetsockoptString(u.poll.fd, level, option, string(request))
}

type membershipOptions struct{ join, leave int }

// request lays out the kernel's ip_mreq, ip_mreq_source, ipv6_mreq or group_source_req.
func (m Membership) request() (level int, options membershipOptions, request []byte) {
	if m.Group.Is4() {
		request = make([]byte, 8)
		copy(request, m.Group.AsSlice())
		copy(request[4:], m.Interface.AsSlice())
		options = membershipOptions{unix.IP_ADD_MEMBERSHIP, unix.IP_DROP_MEMBERSHIP}
		if m.Source.IsValid() {
			options = membershipOptions{unix.IP_ADD_SOURCE_MEMBERSHIP, unix.IP_DROP_SOURCE_MEMBERSHIP}
		}
		return unix.IPPROTO_IP, options, append(request, m.Source.AsSlice()...)
	}
	index := zoneIndex(m.Interface.Zone())
	if !m.Source.IsValid() {
		request = binary.NativeEndian.AppendUint32(m.Group.AsSlice(), index)
		return unix.IPPROTO_IPV6, membershipOptions{unix.IPV6_JOIN_GROUP, unix.IPV6_LEAVE_GROUP}, request
	}
	request = make([]byte, unsafe.Alignof(uintptr(0)))
	binary.NativeEndian.PutUint32(request, index)
	request = append(append(request, sockaddrStorage(m.Group)...), sockaddrStorage(m.Source)...)
	return unix.IPPROTO_IPV6, membershipOptions{unix.MCAST_JOIN_SOURCE_GROUP, unix.MCAST_LEAVE_SOURCE_GROUP}, request
}

func sockaddrStorage(address netip.Addr) []byte {
	const size = 128
	storage := make([]byte, size)
	binary.NativeEndian.PutUint16(storage, unix.AF_INET6)
	copy(storage[unsafe.Offsetof(unix.RawSockaddrInet6{}.Addr):], address.AsSlice())
	return storage
}

// SetMulticastInterface picks the interface that multicast leaves by, named as in Membership.
func (u *UDP) SetMulticastInterface(address netip.Addr) error {
	switch {
	case address.Is4():
		return unix.SetsockoptInet4Addr(u.poll.fd, unix.IPPROTO_IP, unix.IP_MULTICAST_IF, address.As4())
	case address.Is6():
		return u.SetOption(unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF, int(zoneIndex(address.Zone())))
	default:
		return syscall.EINVAL
	}
}
