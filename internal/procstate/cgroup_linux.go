package procstate

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// kernel reads /proc and /sys under a root. A file that a sandbox hides is empty.
type kernel struct{ root fs.FS }

func thisKernel() kernel { return kernel{os.DirFS("/")} }

// numberAfter returns the number that follows a label in a file, or zero.
func (k kernel) numberAfter(file, label string) uint64 {
	content, _ := fs.ReadFile(k.root, file)
	_, rest, _ := strings.Cut(string(content), label)
	for field := range strings.FieldsSeq(rest) {
		number, _ := strconv.ParseUint(field, 10, 64)
		return number
	}
	return 0
}

// groups yields the folders of the process's control group and of its ancestors, whose limits bind it
// too, and whether they are of the second version. A container may be shown only the top one.
func (k kernel) groups(controller string) iter.Seq2[string, bool] {
	content, _ := fs.ReadFile(k.root, "proc/self/cgroup")
	mount, group, unified := "sys/fs/cgroup", "", true
	for line := range strings.SplitSeq(string(content), "\n") {
		_, line, _ = strings.Cut(line, ":")
		controllers, name, _ := strings.Cut(line, ":")
		if slices.Contains(strings.Split(controllers, ","), controller) {
			mount, group, unified = mount+"/"+controller, name, false
			break
		}
		if controllers == "" && name != "" {
			group = name
		}
	}
	return func(yield func(string, bool) bool) {
		for folder := path.Clean("/" + group); yield(path.Join(mount, folder), unified) && folder != "/"; {
			folder = path.Dir(folder)
		}
	}
}

// The first version writes "no limit" as a number near the largest.
const unlimitedMemory = 1 << 62

// memoryLimit returns the tightest limit, or zero for none, and the file that holds its group's usage.
func (k kernel) memoryLimit() (limit uint64, usageFile string) {
	for folder, unified := range k.groups("memory") {
		limits, usage := []string{"/memory.max", "/memory.high"}, "/memory.current"
		if !unified {
			limits, usage = []string{"/memory.limit_in_bytes"}, "/memory.usage_in_bytes"
		}
		for _, file := range limits {
			if found := k.numberAfter(folder+file, ""); found > 0 && found < unlimitedMemory && (limit == 0 || found < limit) {
				limit, usageFile = found, folder+usage
			}
		}
	}
	return limit, usageFile
}

func (k kernel) parallelism(processors int) int {
	for folder, unified := range k.groups("cpu") {
		quota, period := k.numberAfter(folder+"/cpu.max", ""), k.numberAfter(folder+"/cpu.max", " ")
		if !unified {
			quota, period = k.numberAfter(folder+"/cpu.cfs_quota_us", ""), k.numberAfter(folder+"/cpu.cfs_period_us", "")
		}
		if quota > 0 && period > 0 {
			processors = int(min(uint64(processors), max(1, quota/period)))
		}
	}
	return processors
}

// Parallelism returns the number of CPUs that the process may run on, within its control group's quota.
func Parallelism() int { return thisKernel().parallelism(runtime.NumCPU()) }
