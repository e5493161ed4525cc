package procstate

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestControlGroupLimits(t *testing.T) {
	const processors = 16
	for _, tt := range []struct {
		name, membership string
		files            map[string]string
		memory           uint64
		cpus             int
	}{
		{"nothing is known", "", nil, 0, processors},
		{"no limit is set", "0::/\n", map[string]string{"memory.max": "max\n", "cpu.max": "max 100000\n"}, 0, processors},
		{"a container's own group", "0::/\n", map[string]string{"memory.max": "4096\n", "cpu.max": "250000 100000\n"}, 4096, 2},
		{"part of a CPU counts as one", "0::/\n", map[string]string{"cpu.max": "5000 100000\n"}, 0, 1},
		{"throttling begins before the hard limit", "0::/a\n", map[string]string{"a/memory.max": "900\n", "a/memory.high": "700\n"}, 700, processors},
		{"an ancestor is tighter", "0::/a/b:c\n", map[string]string{
			"a/b:c/memory.max": "900\n", "a/memory.max": "500\n", "a/cpu.max": "300000 100000\n",
		}, 500, 3},
		{"the first version, beside the second", "4:memory:/a\n2:cpu,cpuacct:/b\n0::/\n", map[string]string{
			"memory/a/memory.limit_in_bytes": "800\n", "memory/memory.limit_in_bytes": "9223372036854771712\n",
			"cpu/b/cpu.cfs_quota_us": "400000\n", "cpu/b/cpu.cfs_period_us": "100000\n",
			"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n",
		}, 800, 4},
		{"the first version, with the group mounted as the top", "4:memory:/docker/1f\n", map[string]string{
			"memory/memory.limit_in_bytes": "600\n",
		}, 600, processors},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(tt.membership)}}
		for name, content := range tt.files {
			root["sys/fs/cgroup/"+name] = &fstest.MapFile{Data: []byte(content)}
		}
		memory, _ := kernel{root}.memoryLimit()
		if cpus := (kernel{root}).parallelism(processors); memory != tt.memory || cpus != tt.cpus {
			t.Errorf("%s: got %d bytes and %d CPUs, want %d and %d", tt.name, memory, cpus, tt.memory, tt.cpus)
		}
	}
}

// anyFile gives one content for the process's membership, and another for every other file.
type anyFile struct {
	fs.FS
	membership, content string
	reads               *int
}

func (f anyFile) ReadFile(name string) ([]byte, error) {
	*f.reads++
	if name == "proc/self/cgroup" {
		return []byte(f.membership), nil
	}
	if name != "proc/meminfo" && (!fs.ValidPath(strings.ToValidUTF8(name, "?")) || !strings.HasPrefix(name, "sys/fs/cgroup/")) {
		panic("read outside the control groups: " + name)
	}
	return []byte(f.content), nil
}

func FuzzKernelFiles(f *testing.F) {
	f.Add("0::/a/../../b\n", "250000 100000\n")
	f.Add("4:memory:/a\n2:cpu,cpuacct:/b\n", "4096\nMemAvailable:   12 kB\n")
	f.Add("0::/", "18446744073709551615 1")
	f.Fuzz(func(t *testing.T, membership, content string) {
		const processors = 16
		reads := 0
		k := kernel{anyFile{membership: membership, content: content, reads: &reads}}
		if cpus := k.parallelism(processors); cpus < 1 || cpus > processors {
			t.Errorf("%d CPUs of %d", cpus, processors)
		}
		limit, _ := k.memoryLimit()
		if available := k.availableMemory(); limit >= unlimitedMemory || limit > 0 && available > limit {
			t.Errorf("%d bytes are available under a limit of %d", available, limit)
		}
		if groups := strings.Count(membership, "/") + 2; reads > 10*groups {
			t.Errorf("%d reads for %d groups", reads, groups)
		}
	})
}
