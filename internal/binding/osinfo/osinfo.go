// Package osinfo has the ops behind node:os: facts about the machine, and process priorities.
package osinfo

import (
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

// kernelFile returns a file of /proc or /sys, which is empty where a sandbox hides it.
func kernelFile(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// number is 0 for text that is not one.
func number(text string) float64 {
	value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return value
}

// values returns what follows the colon on each line with that key.
func values(text, key string) []string {
	var found []string
	for line := range strings.Lines(text) {
		if name, value, ok := strings.Cut(line, ":"); ok && strings.TrimSpace(name) == key {
			found = append(found, strings.TrimSpace(value))
		}
	}
	return found
}

type identity struct{ Name, Hostname, Release, Version, Machine string }

//op:sync
func system() (identity, error) {
	var u unix.Utsname
	err := unix.Uname(&u)
	text := unix.ByteSliceToString
	return identity{text(u.Sysname[:]), text(u.Nodename[:]), text(u.Release[:]), text(u.Version[:]), text(u.Machine[:])}, err
}

func memory(key string) float64 {
	for _, value := range values(kernelFile("/proc/meminfo"), key) {
		return number(strings.TrimSuffix(value, "kB")) * 1024
	}
	return 0
}

//op:sync
func freeMemory() float64 { return memory("MemAvailable") }

//op:sync
func totalMemory() float64 { return memory("MemTotal") }

//op:sync
func uptime() (float64, error) {
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_BOOTTIME, &now)
	return float64(now.Nano()/1e7) / 100, err
}

//op:sync
func loadAverage() ([]float64, error) {
	var info unix.Sysinfo_t
	err := unix.Sysinfo(&info)
	loads := make([]float64, len(info.Loads))
	for i, load := range info.Loads {
		loads[i] = math.Round(float64(load)/(1<<unix.SI_LOAD_SHIFT)*100) / 100
	}
	return loads, err
}

// parallelism is the number of CPUs that the process may run on, within its control group's quota.
//
//op:sync
func parallelism() int { return procstate.Parallelism() }

type cpu struct {
	Model string
	Speed int
	Times cpuTimes
}

type cpuTimes struct {
	User, Nice, Sys, Idle float64
	Interrupt             float64 `js:"irq"`
}

//op:sync
func cpus() []cpu {
	const millisecondsPerTick = 10
	models := values(kernelFile("/proc/cpuinfo"), "model name")
	all := []cpu{}
	for line := range strings.Lines(kernelFile("/proc/stat")) {
		fields := strings.Fields(line)
		if len(fields) < 7 || fields[0] == "cpu" || !strings.HasPrefix(fields[0], "cpu") {
			continue
		}
		time := func(column int) float64 { return number(fields[column]) * millisecondsPerTick }
		kilohertz := number(kernelFile("/sys/devices/system/cpu/" + fields[0] + "/cpufreq/scaling_max_freq"))
		one := cpu{"unknown", int(kilohertz / 1000), cpuTimes{time(1), time(2), time(3), time(4), time(6)}}
		if len(all) < len(models) {
			one.Model = models[len(all)]
		}
		all = append(all, one)
	}
	return all
}

//op:sync
func getPriority(pid int) (int, error) {
	// The system call counts down from 20, so that it never returns a negative number.
	inverted, err := unix.Getpriority(unix.PRIO_PROCESS, pid)
	return 20 - inverted, err
}

//op:sync
func setPriority(h *host.Host, pid, priority int) error {
	if err := h.Allow(host.ProcessControl, ""); err != nil {
		return err
	}
	return unix.Setpriority(unix.PRIO_PROCESS, pid, priority)
}
