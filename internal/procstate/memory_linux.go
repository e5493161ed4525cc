package procstate

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// numberAfter returns the number that follows a label in one of the kernel's files, or zero.
func numberAfter(path, label string) uint64 {
	content, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(content), label)
	for field := range strings.FieldsSeq(rest) {
		number, _ := strconv.ParseUint(field, 10, 64)
		return number
	}
	return 0
}

// ResidentMemory returns the bytes of the process that are in RAM.
func ResidentMemory() uint64 { return numberAfter("/proc/self/statm", " ") * uint64(os.Getpagesize()) }

// controlGroup returns the group's limit on memory, or zero for none, and what the group uses.
func controlGroup() (limit, used uint64) {
	content, _ := os.ReadFile("/proc/self/cgroup")
	if group, unified := strings.CutPrefix(strings.TrimSpace(string(content)), "0::"); unified {
		folder := filepath.Join("/sys/fs/cgroup", group)
		return numberAfter(folder+"/memory.max", ""), numberAfter(folder+"/memory.current", "")
	}
	const folder = "/sys/fs/cgroup/memory"
	// The first version writes "no limit" as a number near the largest.
	if limit = numberAfter(folder+"/memory.limit_in_bytes", ""); limit >= 1<<62 {
		return 0, 0
	}
	return limit, numberAfter(folder+"/memory.usage_in_bytes", "")
}

// ConstrainedMemory returns the limit that a control group sets, in bytes, or zero.
func ConstrainedMemory() uint64 {
	limit, _ := controlGroup()
	return limit
}

// UsableMemory returns the machine's memory, or the control group's limit if that is less.
func UsableMemory() uint64 {
	total := numberAfter("/proc/meminfo", "MemTotal:") << 10
	if limit := ConstrainedMemory(); limit > 0 {
		return min(limit, total)
	}
	return total
}

// AvailableMemory returns how many more bytes the process can expect to get.
func AvailableMemory() uint64 {
	free := numberAfter("/proc/meminfo", "MemAvailable:") << 10
	if limit, used := controlGroup(); limit > 0 {
		return min(free, limit-min(used, limit))
	}
	return free
}
