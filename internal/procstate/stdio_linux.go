package procstate

import (
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// mode is how a standard descriptor was found. It is shared with the parent, often a shell.
type mode struct {
	device, inode uint64
	nonblocking   bool
	terminal      *unix.Termios
}

// GuardStdio notes a standard descriptor's mode, to be restored at exit or on SIGINT or SIGTERM.
func GuardStdio(fd int) {
	state.Lock()
	defer state.Unlock()
	var stat unix.Stat_t
	if !state.owned || fd < 0 || fd >= len(state.modes) || state.modes[fd] != nil || unix.Fstat(fd, &stat) != nil {
		return
	}
	flags, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	found := &mode{device: stat.Dev, inode: stat.Ino, nonblocking: flags&unix.O_NONBLOCK != 0}
	if terminal, err := unix.IoctlGetTermios(fd, unix.TCGETS); err == nil {
		found.terminal = terminal
	}
	// Two descriptors are often one open file, whose mode the first of them has since changed.
	for _, earlier := range state.modes {
		if earlier != nil && earlier.describes(&stat) {
			found = earlier
		}
	}
	state.modes[fd] = found
	guard()
}

func (m *mode) describes(stat *unix.Stat_t) bool { return m.device == stat.Dev && m.inode == stat.Ino }

// RestoreStdio puts the guarded descriptors back as they were found.
func RestoreStdio() {
	state.Lock()
	defer state.Unlock()
	for fd, found := range state.modes {
		var stat unix.Stat_t
		if found == nil || unix.Fstat(fd, &stat) != nil || !found.describes(&stat) {
			continue
		}
		_ = unix.SetNonblock(fd, found.nonblocking)
		if now, err := unix.IoctlGetTermios(fd, unix.TCGETS); err == nil && found.terminal != nil && *now != *found.terminal {
			// A background job would be stopped for changing its terminal.
			signal.Ignore(unix.SIGTTOU)
			_ = unix.IoctlSetTermios(fd, unix.TCSETS, found.terminal)
		}
	}
}

// Exit restores the standard descriptors and ends the process.
func Exit(code int) {
	RestoreStdio()
	os.Exit(code)
}
