package child

import (
	"math"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/v8"
)

const firstRoom = 4 << 10

// limits say when a child is killed, and how.
type limits struct {
	Timeout    float64 // in milliseconds; zero is none
	MaxBuffer  float64 // bytes of output, all together
	KillSignal int32
}

type finished struct {
	Errno, Pid, Status, Signal int
	// Output is what came from each pipe.
	Output []op.Owned
}

// Encode writes an array of the fields, with the outputs last.
func (f finished) Encode(w *op.Writer) {
	numbers := [...]int{f.Errno, f.Pid, f.Status, f.Signal}
	w.Array(len(numbers) + len(f.Output))
	for _, number := range numbers {
		w.Int(number)
	}
	for _, output := range f.Output {
		output.Encode(w)
	}
}

// exchange feeds and drains a child's pipes until they and the child have ended.
type exchange struct {
	limits
	finished
	polled   []unix.PollFd // the pipes, then the child's exit; an ended one has -1
	input    []byte
	received int
}

// spawnSync runs a program to its end, with input on its first descriptor. A failure to start has no Pid.
//
//op:sync
func spawnSync(h *host.Host, c command, bounds limits, input []byte) (finished, error) {
	if err := h.Allow(host.ChildProcess, c.File); err != nil {
		return finished{}, err
	}
	l, err := c.start(h)
	exit := -1
	if err == nil {
		exit, err = l.watchExit()
	}
	if err != nil {
		closeAll(l.pipes)
		return finished{Errno: op.Errno(err)}, nil
	}
	x := exchange{limits: bounds, input: input, finished: finished{Pid: l.pid, Output: make([]op.Owned, len(l.pipes))}}
	for i := range x.Output {
		x.Output[i] = v8.Alloc(0)
	}
	for _, fd := range append(l.pipes, exit) {
		x.polled = append(x.polled, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
	}
	if len(l.pipes) > 0 && l.pipes[0] >= 0 {
		x.polled[0].Events = unix.POLLOUT
	}
	if err := x.run(); err != nil {
		x.Errno = op.Errno(err)
		if unix.Kill(x.Pid, syscall.Signal(x.KillSignal)) != nil {
			_ = unix.Kill(x.Pid, unix.SIGKILL)
		}
	}
	for i := range x.polled {
		x.end(i)
	}
	x.Status, x.Signal = reap(x.Pid)
	return x.finished, nil
}

// run returns the reason to kill the child, if one comes up.
func (x *exchange) run() error {
	began := time.Now()
	for slices.ContainsFunc(x.polled, func(p unix.PollFd) bool { return p.Fd >= 0 }) {
		wait := -1.0
		if x.Timeout > 0 {
			if wait = x.Timeout - time.Since(began).Seconds()*1000; wait <= 0 {
				return unix.ETIMEDOUT
			}
		}
		if _, err := unix.Poll(x.polled, int(min(math.Ceil(wait), math.MaxInt32))); err == unix.EINTR {
			continue
		} else if err != nil {
			return err
		}
		if err := x.serveReady(); err != nil {
			return err
		}
		if float64(x.received) > x.MaxBuffer {
			return unix.ENOBUFS
		}
	}
	return nil
}

func (x *exchange) serveReady() error {
	for i, p := range x.polled {
		switch {
		case p.Revents == 0:
		case i == len(x.Output):
			x.end(i)
		case p.Events == unix.POLLOUT:
			x.feed(i)
		default:
			if err := x.drain(i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *exchange) feed(i int) {
	if len(x.input) > 0 {
		sent, err := unix.SendmsgN(int(x.polled[i].Fd), x.input, nil, nil, unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL)
		switch err {
		case nil:
			x.input = x.input[sent:]
		case unix.EAGAIN, unix.EINTR:
		default:
			x.Errno, x.input = op.Errno(err), nil
		}
	}
	if len(x.input) == 0 {
		x.end(i)
	}
}

// drain reads into memory that becomes the Buffer. Growing that moves pages, and copies none.
func (x *exchange) drain(i int) error {
	output := x.Output[i]
	if cap(output)-len(output) < firstRoom/2 {
		grown := v8.Realloc(output, max(2*len(output), firstRoom))
		if grown == nil {
			return unix.ENOMEM
		}
		output = grown[:len(output)]
	}
	count, err := unix.Read(int(x.polled[i].Fd), output[len(output):cap(output)])
	if count <= 0 && err != unix.EINTR {
		x.end(i)
	}
	x.Output[i], x.received = output[:len(output)+max(count, 0)], x.received+max(count, 0)
	return nil
}

func (x *exchange) end(i int) {
	closeAll([]int{int(x.polled[i].Fd)})
	x.polled[i].Fd = -1
}
