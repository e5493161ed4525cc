// Package child starts other programs and waits for them, on the loop or by blocking it.
package child

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/procstate"
)

// What a child's descriptor may be, beside one of the parent's. As in lib/internal/child_process/stdio.js.
const (
	ignored = -1
	piped   = -2
)

const defaultSearchPath = "/usr/bin:/bin"

// command is a program to start.
type command struct {
	File string
	Args []string
	// Env is the whole environment, or with InheritEnv what is added to the runtime's.
	Env        []string
	InheritEnv bool
	Cwd        string
	Stdio      []int
	Detached   bool
	UID        *uint32 `js:"uid"`
	GID        *uint32 `js:"gid"`
}

// launch is one attempt to start a command.
type launch struct {
	pid, pidfd int
	pipes      []int // our end for each of the child's descriptors, or -1
	theirs     []int // to close once the child has its copies
}

func closeAll(fds []int) {
	for _, fd := range fds {
		if fd >= 0 {
			_ = unix.Close(fd)
		}
	}
}

// start returns an errno on failure. The caller owns the pipes either way.
func (c *command) start(h *host.Host) (*launch, error) {
	l := &launch{pidfd: -1, pipes: slices.Repeat([]int{-1}, len(c.Stdio))}
	defer func() { closeAll(l.theirs) }()
	attributes := &syscall.ProcAttr{
		Env: c.environment(h),
		Sys: &syscall.SysProcAttr{Setsid: c.Detached, Credential: c.credential(), PidFD: &l.pidfd},
	}
	for i, wanted := range c.Stdio {
		fd, err := l.descriptor(h, i, wanted)
		if err != nil {
			return l, err
		}
		attributes.Files = append(attributes.Files, uintptr(fd))
	}
	var err error
	if attributes.Dir, err = c.folder(h); err != nil {
		return l, err
	}
	path, err := findProgram(c.File, attributes)
	if err != nil {
		return l, err
	}
	l.pid, err = procstate.ForkExec(path, c.Args, attributes)
	if err == unix.ENOEXEC && len(c.Args) > 0 {
		// As execvp does, take a file without a #! line for a shell script.
		l.pid, err = procstate.ForkExec("/bin/sh", append([]string{"/bin/sh", path}, c.Args[1:]...), attributes)
	}
	return l, err
}

func (c *command) environment(h *host.Host) []string {
	if !c.InheritEnv {
		return c.Env
	}
	inherited := h.Env.All()
	for _, added := range c.Env {
		prefix := added[:strings.IndexByte(added, '=')+1]
		inherited = slices.DeleteFunc(inherited, func(pair string) bool { return strings.HasPrefix(pair, prefix) })
	}
	return append(inherited, c.Env...)
}

func (c *command) folder(h *host.Host) (string, error) {
	if h.OwnsProcess() || filepath.IsAbs(c.Cwd) {
		return c.Cwd, nil
	}
	cwd, err := h.Cwd()
	return cwd + "/" + c.Cwd, err
}

func (c *command) credential() *syscall.Credential {
	if c.UID == nil && c.GID == nil {
		return nil
	}
	// Only root may drop its other groups.
	credential := &syscall.Credential{Uid: uint32(unix.Geteuid()), Gid: uint32(unix.Getegid()), NoSetGroups: unix.Geteuid() != 0}
	if c.UID != nil {
		credential.Uid = *c.UID
	}
	if c.GID != nil {
		credential.Gid = *c.GID
	}
	return credential
}

// descriptor returns what becomes the child's descriptor at index, or -1 to leave that closed.
func (l *launch) descriptor(h *host.Host, index, wanted int) (int, error) {
	isStandard := index <= unix.Stderr
	switch {
	case wanted == piped:
		ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return -1, err
		}
		l.pipes[index], l.theirs = ends[0], append(l.theirs, ends[1])
		return ends[1], nil
	case wanted == ignored && isStandard:
		fd, err := unix.Open("/dev/null", unix.O_RDWR|unix.O_CLOEXEC, 0)
		l.theirs = append(l.theirs, fd)
		return fd, err
	case wanted == ignored:
		return -1, nil
	}
	fd, err := h.FD(wanted)
	if err == nil && isStandard {
		// Most programs cannot cope with EAGAIN on their standard descriptors.
		err = unix.SetNonblock(fd, false)
	}
	return fd, err
}

// findProgram searches the child's PATH, from the child's folder.
func findProgram(file string, child *syscall.ProcAttr) (string, error) {
	if strings.Contains(file, "/") {
		return file, nil
	}
	searchPath := defaultSearchPath
	for _, pair := range child.Env {
		if value, found := strings.CutPrefix(pair, "PATH="); found {
			searchPath = value
			break
		}
	}
	failure := unix.ENOENT
	for folder := range strings.SplitSeq(searchPath, ":") {
		if folder == "" {
			folder = "."
		}
		candidate := folder + "/" + file
		fromHere := candidate
		if child.Dir != "" && !filepath.IsAbs(candidate) {
			fromHere = child.Dir + "/" + candidate
		}
		var stat unix.Stat_t
		if unix.Stat(fromHere, &stat) != nil {
			continue
		}
		if stat.Mode&unix.S_IFMT == unix.S_IFREG && unix.Access(fromHere, unix.X_OK) == nil {
			return candidate, nil
		}
		failure = unix.EACCES
	}
	return "", failure
}

// reap waits for a child to end, and returns its status or else the signal that ended it.
func reap(pid int) (status, signal int) {
	result := procstate.Reap(pid)
	if result.Signaled() {
		return 0, int(result.Signal())
	}
	return result.ExitStatus(), 0
}

// watchExit returns a descriptor that becomes readable when the child ends, which leaves it to be reaped.
func (l *launch) watchExit() (int, error) {
	if l.pidfd >= 0 {
		return l.pidfd, nil
	}
	// Old kernels and some sandboxes have no pidfd.
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		l.abandon()
		return -1, err
	}
	go func() {
		for unix.Waitid(unix.P_PID, l.pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil) == unix.EINTR {
			continue
		}
		_ = unix.Close(ends[1])
	}()
	return ends[0], nil
}

// abandon ends a child that cannot be watched.
func (l *launch) abandon() {
	_ = unix.Kill(l.pid, unix.SIGKILL)
	reap(l.pid)
}
