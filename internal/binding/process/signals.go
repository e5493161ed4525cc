package process

import (
	"os"
	"syscall"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/procstate"
	"github.com/nodus-runtime/nodus/loop"
)

type signalWatcher struct {
	op.Resource
	handle   *loop.Signal
	callback op.Callback
	release  func()
}

// watchSignal calls back each time the signal arrives, without keeping the loop alive.
//
//op:sync
func watchSignal(env *op.Env, number int, callback op.Callback) (*signalWatcher, error) {
	if err := env.Host.Allow(host.Signals, ""); err != nil {
		return nil, err
	}
	handle := env.Loop.NewSignal()
	handle.Unref()
	if err := handle.Start(syscall.Signal(number), func() { callback.Queue() }); err != nil {
		handle.Close(nil)
		return nil, os.NewSyscallError("uv_signal_start", err)
	}
	return &signalWatcher{handle: handle, callback: callback, release: procstate.Watch(syscall.Signal(number))}, nil
}

func (w *signalWatcher) Dispose() {
	w.handle.Close(nil)
	w.callback.Release()
	w.release()
}

// kill returns an errno.
//
//op:sync
func kill(h *host.Host, pid, signal int32) (int, error) {
	if err := h.Allow(host.Signals, ""); err != nil {
		return 0, err
	}
	return op.Errno(procstate.Kill(int(pid), syscall.Signal(signal))), nil
}
