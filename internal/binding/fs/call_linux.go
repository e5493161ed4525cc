package fs

import (
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
)

// callAt is withPath for the commonest system calls, whose arguments are a folder, a path, two numbers and for
// statx a status. It allocates nothing and is one function deep: the kernel's defences against speculation leave
// every return that follows a system call mispredicted.
func callAt(h *host.Host, trap uintptr, path string, access host.Access, a, b uintptr, out *unix.Statx_t) (int, error) {
	real, err := h.Path(path, access)
	if err != nil {
		return 0, errnoOf(err)
	}
	if strings.IndexByte(real, 0) >= 0 {
		return 0, unix.EINVAL
	}
	var room [256]byte
	name, folder := append(append(room[:0], real...), 0), unix.AT_FDCWD
	for {
		result, _, errno := syscall.Syscall6(trap, uintptr(folder), uintptr(unsafe.Pointer(&name[0])), a, b, uintptr(unsafe.Pointer(out)), 0)
		if errno == 0 {
			return int(result), nil
		}
		if errno != unix.EINTR {
			return 0, errno
		}
	}
}
