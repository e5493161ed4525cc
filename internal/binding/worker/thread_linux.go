package worker

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func threadID() int { return unix.Gettid() }

// nameThread sets the name that top and debuggers show. The first thread's name is the process's.
func nameThread(name string) {
	if name != "" && unix.Gettid() != os.Getpid() {
		_ = os.WriteFile(fmt.Sprintf("/proc/self/task/%d/comm", unix.Gettid()), []byte(name), 0)
	}
}

func threadTimes(tid int) (user, system time.Duration, err error) {
	// Linux numbers a thread's clocks after its id.
	const userAndSystem, userOnly, perThread = 0, 1, 4
	var times [2]unix.Timespec
	for _, kind := range []int{userOnly, userAndSystem} {
		if err := unix.ClockGettime(int32(^tid<<3|perThread|kind), &times[kind]); err != nil {
			return 0, 0, os.NewSyscallError("clock_gettime", err)
		}
	}
	user = time.Duration(times[userOnly].Nano())
	return user, time.Duration(times[userAndSystem].Nano()) - user, nil
}
