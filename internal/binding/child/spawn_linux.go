package child

import (
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// running is a child that has not been reaped, so its pid cannot be another's.
type running struct {
	op.Resource
	pid  int
	exit *loop.Poll
}

type spawned struct {
	Errno int
	Child op.ID
	Pid   int
	// Pipes has the parent's end for each of the child's descriptors, or -1, even after a failure.
	Pipes []int
}

// spawn starts a program. Unless that fails, onExit gets its status and the signal that ended it, or zero.
//
//op:sync
func spawn(env *op.Env, c command, onExit op.Callback) (spawned, error) {
	if err := env.Host.Allow(host.ChildProcess, c.File); err != nil {
		return spawned{}, err
	}
	l, err := c.start(env.Host)
	for _, fd := range l.pipes {
		if fd >= 0 {
			env.Host.Adopt(fd)
		}
	}
	var child *running
	if err == nil {
		child, err = watch(env, l, onExit)
	}
	if err != nil {
		onExit.Release()
		return spawned{Errno: op.Errno(err), Pipes: l.pipes}, nil
	}
	return spawned{Child: env.Register(child), Pid: l.pid, Pipes: l.pipes}, nil
}

func watch(env *op.Env, l *launch, onExit op.Callback) (*running, error) {
	fd, err := l.watchExit()
	if err != nil {
		return nil, err
	}
	child := &running{pid: l.pid}
	if child.exit, err = env.Loop.NewPoll(fd); err != nil {
		_ = unix.Close(fd)
		l.abandon()
		return nil, err
	}
	err = child.exit.Start(loop.Readable, func(loop.Events) {
		child.stopWatching()
		status, signal := reap(child.pid)
		child.pid = 0
		// The child's last output, which the same poll found, is delivered first.
		env.Loop.Defer(func() { onExit.Finish(status, signal) })
	})
	if err != nil {
		child.stopWatching()
		l.abandon()
	}
	return child, err
}

func (r *running) stopWatching() {
	r.exit.Close(nil)
	_ = unix.Close(r.exit.FD())
}

// kill returns an errno.
//
//op:sync
func (r *running) kill(signal int32) int {
	if r.pid == 0 {
		// JavaScript has yet to hear of the exit, and a signal to a zombie succeeds.
		return 0
	}
	return op.Errno(unix.Kill(r.pid, syscall.Signal(signal)))
}

//op:sync
func (r *running) setRef(referenced bool) {
	if referenced {
		r.exit.Ref()
	} else {
		r.exit.Unref()
	}
}

// Dispose leaves a live child running, and sees that it does not stay a zombie.
func (r *running) Dispose() {
	if r.pid != 0 {
		r.stopWatching()
		go reap(r.pid)
	}
}
