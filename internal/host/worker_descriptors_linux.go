package host

import (
	"sync"

	"golang.org/x/sys/unix"
)

// workerFDs maps each descriptor that a worker opened to that worker's host.
// All threads share it, since one may close what another opened.
type workerFDs struct{ sync.Map }

func (h *Host) trackFD(fd int) {
	if h.tracksFDs {
		h.workerFDs.Store(fd, h)
	}
}

func (h *Host) closeTrackedFDs() {
	for fd := range h.workerFDs.Range {
		if h.workerFDs.CompareAndDelete(fd, h) {
			h.Disown(fd.(int))
			_ = unix.Close(fd.(int))
		}
	}
}
