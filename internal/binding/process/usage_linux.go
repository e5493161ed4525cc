package process

import (
	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/procstate"
)

// resourceUsage returns the fields of getrusage in their order, with times in microseconds.
//
//op:sync
func resourceUsage(threadOnly bool) ([]float64, error) {
	who := unix.RUSAGE_SELF
	if threadOnly {
		who = unix.RUSAGE_THREAD
	}
	var u unix.Rusage
	if err := unix.Getrusage(who, &u); err != nil {
		return nil, err
	}
	counts := [...]int64{
		u.Utime.Nano() / 1000, u.Stime.Nano() / 1000, u.Maxrss, u.Ixrss, u.Idrss, u.Isrss, u.Minflt, u.Majflt,
		u.Nswap, u.Inblock, u.Oublock, u.Msgsnd, u.Msgrcv, u.Nsignals, u.Nvcsw, u.Nivcsw,
	}
	fields := make([]float64, len(counts))
	for i, count := range counts {
		fields[i] = float64(count)
	}
	return fields, nil
}

//op:sync
func residentMemory() float64 { return float64(procstate.ResidentMemory()) }

//op:sync
func constrainedMemory() float64 { return float64(procstate.ConstrainedMemory()) }

//op:sync
func availableMemory() float64 { return float64(procstate.AvailableMemory()) }
