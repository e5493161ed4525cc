package host

import (
	"io"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const stdioCount = 3

// How long Close waits for output from children that still hold a standard stream.
const drainTimeout = time.Second

// descriptors is those that a runtime may use, when it shares its process.
type descriptors struct {
	stdin   io.Reader
	outputs [stdioCount]io.Writer
	writing sync.Mutex // both outputs may be one writer

	mu     sync.Mutex
	owned  map[int]bool
	stdio  [stdioCount]int // the kernel's number for each, made on first use
	relays []*os.File      // our ends of the pipes behind them
	copies sync.WaitGroup
}

type lockedWriter struct {
	lock *sync.Mutex
	io.Writer
}

func (w lockedWriter) Write(data []byte) (int, error) {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.Writer.Write(data)
}

func newDescriptors(stdin io.Reader, outputs ...io.Writer) *descriptors {
	d := &descriptors{stdin: stdin, owned: map[int]bool{}, stdio: [...]int{-1, -1, -1}}
	for i, output := range outputs {
		if output == nil {
			output = io.Discard
		}
		d.outputs[i+1] = lockedWriter{&d.writing, output}
	}
	return d
}

// FD checks that a descriptor from JavaScript is the runtime's to use, and returns the kernel's number for it.
func (h *Host) FD(fd int) (int, error) {
	d := h.descriptors
	if d == nil {
		return fd, nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if fd >= 0 && fd < stdioCount {
		if d.stdio[fd] < 0 {
			if err := d.openStandard(fd); err != nil {
				return -1, err
			}
		}
		fd = d.stdio[fd]
	}
	if !d.owned[fd] {
		return -1, syscall.EBADF
	}
	return fd, nil
}

// openStandard makes a pipe that stands for a Go reader or writer, for children and for code that needs a descriptor.
func (d *descriptors) openStandard(fd int) error {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return err
	}
	theirs, ours := ends[1], ends[0]
	if fd == 0 {
		theirs, ours = ours, theirs
	}
	// Go then polls it, so that closing it ends a copy.
	_ = unix.SetNonblock(ours, true)
	relay := os.NewFile(uintptr(ours), "stdio")
	d.stdio[fd], d.owned[theirs], d.relays = theirs, true, append(d.relays, relay)
	switch {
	case fd > 0:
		d.copies.Go(func() { _, _ = io.Copy(d.outputs[fd], relay) })
	case d.stdin == nil:
		_ = relay.Close()
	default:
		go func() {
			_, _ = io.Copy(relay, d.stdin)
			_ = relay.Close()
		}()
	}
	return nil
}

// Adopt records a descriptor that is being handed to JavaScript.
func (h *Host) Adopt(fd int) {
	h.trackFD(fd)
	if d := h.descriptors; d != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.owned[fd] = true
	}
}

// Disown forgets a descriptor that is being closed or taken over by a handle. Call it first.
func (h *Host) Disown(fd int) {
	h.workerFDs.Delete(fd)
	d := h.descriptors
	if d == nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if fd >= 0 && fd < stdioCount {
		fd = d.stdio[fd]
	}
	delete(d.owned, fd)
}

// Output returns the writer that stands in for descriptor 1 or 2, or nil when it is a real descriptor.
func (h *Host) Output(fd int) io.Writer {
	if h.descriptors == nil || fd < 0 || fd >= stdioCount {
		return nil
	}
	return h.descriptors.outputs[fd]
}

func (d *descriptors) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for fd := range d.owned {
		_ = unix.Close(fd)
	}
	clear(d.owned)
	for _, relay := range d.relays {
		_ = relay.SetDeadline(time.Now().Add(drainTimeout))
	}
	d.copies.Wait()
	for _, relay := range d.relays {
		_ = relay.Close()
	}
}
