package osinfo

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

const (
	sampleStat     = "cpu  9 9 9 9 9 9 9\ncpu0 1 2 3 4 5 6 7\ncpu2 0 0 0 8 0 0 0\nintr 1 2 3 4 5 6 7\n"
	sampleCPUInfo  = "processor\t: 0\nmodel name\t: Chip @ 2:4\n"
	sampleAccounts = "root:x:0:0:root:/root:/bin/sh\nann:x:1:1:Ann,,,:/home/ann:/bin/zsh\n"
)

func machine(stat, cpuInfo, frequency string) func(string) string {
	return func(path string) string {
		switch path {
		case "/proc/stat":
			return stat
		case "/proc/cpuinfo":
			return cpuInfo
		}
		return frequency
	}
}

func TestEachProcessorHasItsTimesInMilliseconds(t *testing.T) {
	got := readCPUs(machine(sampleStat, sampleCPUInfo, "2400000\n"))
	if want := []cpu{{"Chip @ 2:4", 2400, cpuTimes{10, 20, 30, 40, 60}}, {"unknown", 2400, cpuTimes{Idle: 80}}}; !slices.Equal(got, want) {
		t.Errorf("readCPUs() = %v, want %v", got, want)
	}
}

func FuzzProcessors(f *testing.F) {
	f.Add(sampleStat, sampleCPUInfo, "2400000\n")
	f.Add("cpu0 NaN -1 Inf 1e400 x y", "model name:", "-5")
	f.Fuzz(func(t *testing.T, stat, cpuInfo, frequency string) {
		for _, one := range readCPUs(machine(stat, cpuInfo, frequency)) {
			if times := one.Times; one.Speed < 0 || !(min(times.User, times.Nice, times.Sys, times.Idle, times.Interrupt) >= 0) {
				t.Errorf("read %v", one)
			}
		}
	})
}

func FuzzAccounts(f *testing.F) {
	f.Add(sampleAccounts)
	f.Fuzz(func(t *testing.T, others string) {
		shell := shellOf("bob", others+"\nbob:x:2:2::/:/bin/ash\n")
		if bytes.ContainsAny(shell, ":\n") || !strings.Contains(others, "bob:") && string(shell) != "/bin/ash" {
			t.Errorf("the shell is %q", shell)
		}
	})
}
