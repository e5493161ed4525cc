package runtime

import "golang.org/x/sys/unix"

// availableMemory returns what V8 sizes its heap from, or zero for V8's own default.
func availableMemory() uint64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	return info.Totalram * uint64(info.Unit)
}
