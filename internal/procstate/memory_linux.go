package procstate

import (
	"os"

	"golang.org/x/sys/unix"
)

// ResidentMemory returns the bytes of the process that are in RAM.
func ResidentMemory() uint64 {
	return thisKernel().numberAfter("proc/self/statm", " ") * uint64(os.Getpagesize())
}

// TotalMemory returns the machine's bytes of RAM.
func TotalMemory() uint64 { return thisKernel().memoryInfo("MemTotal:") }

// FreeMemory returns how many of those it could give out without swapping.
func FreeMemory() uint64 { return thisKernel().memoryInfo("MemAvailable:") }

func (k kernel) memoryInfo(label string) uint64 { return k.numberAfter("proc/meminfo", label) << 10 }

// ConstrainedMemory returns the limit that a control group sets, in bytes, or zero.
func ConstrainedMemory() uint64 {
	limit, _ := thisKernel().memoryLimit()
	return limit
}

// UsableMemory returns the machine's memory, or the control group's limit if that is less.
// It is zero when neither is known.
func UsableMemory() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)
	total := info.Totalram * uint64(info.Unit)
	if limit := ConstrainedMemory(); limit > 0 && (total == 0 || limit < total) {
		return limit
	}
	return total
}

// AvailableMemory returns how many more bytes the process can expect to get.
func AvailableMemory() uint64 { return thisKernel().availableMemory() }

func (k kernel) availableMemory() uint64 {
	free := k.memoryInfo("MemAvailable:")
	if limit, usageFile := k.memoryLimit(); limit > 0 {
		return min(free, limit-min(k.numberAfter(usageFile, ""), limit))
	}
	return free
}
