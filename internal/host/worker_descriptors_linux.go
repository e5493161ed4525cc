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

// Untrack keeps a descriptor open past the end of the worker that opened it, for a move to another thread.
func (h *Host) Untrack(fd int) { h.workerFDs.Delete(fd) }

func (h *Host) closeTrackedFDs() {
	for fd := range h.workerFDs.Range {
		if h.workerFDs.CompareAndDelete(fd, h) {
			h.Disown(fd.(int))
			_ = unix.Close(fd.(int))
		}
	}
}
