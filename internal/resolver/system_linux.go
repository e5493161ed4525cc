package resolver

/*
#define _GNU_SOURCE
#include <netdb.h>
#include <stdlib.h>
*/
import "C"

import (
	"encoding/binary"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/unix"
)

// SystemError is a failure of the C library's resolver, by its name, such as "EAI_NONAME".
type SystemError string

func (e SystemError) Error() string { return string(e) }

const errNoName SystemError = "EAI_NONAME"

func systemError(code C.int, errno error) error {
	if code == C.EAI_SYSTEM && errno != nil {
		return errno
	}
	name, known := map[C.int]SystemError{
		C.EAI_ADDRFAMILY: "EAI_ADDRFAMILY", C.EAI_AGAIN: "EAI_AGAIN", C.EAI_BADFLAGS: "EAI_BADFLAGS",
		C.EAI_FAMILY: "EAI_FAMILY", C.EAI_MEMORY: "EAI_MEMORY", C.EAI_NODATA: "EAI_NODATA",
		C.EAI_NONAME: errNoName, C.EAI_OVERFLOW: "EAI_OVERFLOW", C.EAI_SERVICE: "EAI_SERVICE",
	}[code]
	if !known {
		return SystemError("EAI_FAIL")
	}
	return name
}

// Lookup asks getaddrinfo, as Go's own resolver takes no hints. The family is 4, 6 or 0 for both. It blocks.
func Lookup(name string, family, hints int) ([]netip.Addr, error) {
	name, ok := toASCII(name)
	if !ok {
		return nil, errNoName
	}
	if len(name) > maxNameLength {
		return nil, unix.EINVAL
	}
	request := C.struct_addrinfo{ai_socktype: C.SOCK_STREAM, ai_flags: C.int(hints)}
	request.ai_family = map[int]C.int{4: C.AF_INET, 6: C.AF_INET6}[family]
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	var list *C.struct_addrinfo
	if code, errno := C.getaddrinfo(cName, nil, &request, &list); code != 0 {
		return nil, systemError(code, errno)
	}
	defer C.freeaddrinfo(list)

	var found []netip.Addr
	for entry := list; entry != nil; entry = entry.ai_next {
		switch raw := unsafe.Pointer(entry.ai_addr); entry.ai_family {
		case C.AF_INET:
			found = append(found, netip.AddrFrom4((*unix.RawSockaddrInet4)(raw).Addr))
		case C.AF_INET6:
			found = append(found, netip.AddrFrom16((*unix.RawSockaddrInet6)(raw).Addr))
		}
	}
	if len(found) == 0 {
		return nil, errNoName
	}
	return found, nil
}

// LookupService asks getnameinfo for the names of an address and a port. It blocks.
func LookupService(address netip.AddrPort) (host, service string, err error) {
	port := binary.NativeEndian.Uint16(binary.BigEndian.AppendUint16(nil, address.Port()))
	raw := unsafe.Pointer(&unix.RawSockaddrInet6{Family: unix.AF_INET6, Port: port, Addr: address.Addr().As16()})
	size := C.socklen_t(unix.SizeofSockaddrInet6)
	if address.Addr().Is4() {
		raw = unsafe.Pointer(&unix.RawSockaddrInet4{Family: unix.AF_INET, Port: port, Addr: address.Addr().As4()})
		size = unix.SizeofSockaddrInet4
	}
	var hostName [C.NI_MAXHOST]C.char
	var serviceName [C.NI_MAXSERV]C.char
	code, errno := C.getnameinfo((*C.struct_sockaddr)(raw), size,
		&hostName[0], C.NI_MAXHOST, &serviceName[0], C.NI_MAXSERV, C.NI_NAMEREQD)
	if code != 0 {
		return "", "", systemError(code, errno)
	}
	return C.GoString(&hostName[0]), C.GoString(&serviceName[0]), nil
}
