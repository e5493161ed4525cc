// Package osinfo has the ops behind node:os: facts about the machine, and process priorities.
package osinfo

import (
	"math"
	"os"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

// systemFile returns a file of /proc, /sys or /etc, which is empty where a sandbox hides it.
func systemFile(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

type identity struct{ Name, Hostname, Release, Version, Machine string }

//op:sync
func system() (identity, error) {
	var u unix.Utsname
	err := unix.Uname(&u)
	text := unix.ByteSliceToString
	return identity{text(u.Sysname[:]), text(u.Nodename[:]), text(u.Release[:]), text(u.Version[:]), text(u.Machine[:])}, err
}

//op:sync
func freeMemory() float64 { return float64(procstate.FreeMemory()) }

//op:sync
func totalMemory() float64 { return float64(procstate.TotalMemory()) }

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
