package procstate

/*
#include <signal.h>
#include <sys/prctl.h>

static void slacken(int signal) { prctl(PR_SET_TIMERSLACK, 300000); }

static void slacken_on_next(int signal) {
	struct sigaction action = {.sa_handler = slacken, .sa_flags = SA_ONSTACK | SA_RESTART | SA_RESETHAND};
	sigaction(signal, &action, 0);
}
*/
import "C"

import (
	"os"
	"strconv"
	"syscall"
)

// calmMonitor lets the kernel wake Go's monitor thread 0.3 ms late. While JavaScript runs, Go sees one long call
// into C, and the monitor checks on it every 20 µs, which costs up to a tenth of a run's CPU time.
// Only a thread itself may set its timer slack, so a signal makes it do so.
func calmMonitor() {
	const unusedSignal = syscall.Signal(63)
	tasks, err := os.Open("/proc/self/task")
	if err != nil {
		return
	}
	defer func() { _ = tasks.Close() }()
	// Threads are listed by age, and the monitor is the first that Go starts.
	if names, _ := tasks.Readdirnames(2); len(names) == 2 {
		monitor, _ := strconv.Atoi(names[1])
		setDefault(unusedSignal)
		C.slacken_on_next(C.int(unusedSignal))
		_ = syscall.Tgkill(os.Getpid(), monitor, unusedSignal)
	}
}
