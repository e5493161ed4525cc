package procstate

import (
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// titleArea is the memory that ps reads: the arguments, as the kernel laid them out.
var titleArea []byte

// claimArguments moves os.Args, which point into that memory, out of the way.
func claimArguments() {
	size := 0
	for _, arg := range os.Args {
		size += len(arg) + 1
	}
	if len(os.Args) > 0 && os.Args[0] != "" {
		titleArea = unsafe.Slice(unsafe.StringData(os.Args[0]), size)
	}
	for i, arg := range os.Args {
		os.Args[i] = strings.Clone(arg)
	}
}

// SetTitle changes what ps shows, and returns as much of the title as fits where the arguments were.
func SetTitle(title string) string {
	state.Lock()
	defer state.Unlock()
	if titleArea == nil {
		return title
	}
	clear(titleArea)
	title = title[:copy(titleArea[:len(titleArea)-1], title)]
	_ = unix.Prctl(unix.PR_SET_NAME, uintptr(unsafe.Pointer(&titleArea[0])), 0, 0, 0)
	return title
}
