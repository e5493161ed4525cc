package uv

import (
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/procstate"
	"github.com/nodus-runtime/nodus/loop"
)

// handle is one of the loop package's handles. Only the field of its kind is set.
type handle struct {
	op.Resource
	owner   *eventLoop
	base    *loop.Handle
	onEvent op.Callback
	fire    func()

	timer   *loop.Timer
	watcher *loop.Watcher
	async   *loop.Async
	poll    *loop.Poll
	signal  *loop.Signal
	// unwatchSignal is set while a signal is being caught.
	unwatchSignal func()
}

// newHandle makes a handle of a kind, such as "timer". fd is for a poll handle.
//
//op:sync
func (l *eventLoop) newHandle(kind string, fd int, onEvent op.Callback) (*handle, error) {
	h := &handle{owner: l, onEvent: onEvent}
	h.fire = func() { l.call(onEvent) }
	switch kind {
	case "timer":
		h.timer = l.loop.NewTimer()
		h.base = &h.timer.Handle
	case "async":
		h.async = l.loop.NewAsync(h.fire)
		h.base = &h.async.Handle
	case "signal":
		h.signal = l.loop.NewSignal()
		h.base = &h.signal.Handle
	case "poll":
		if err := h.openPoll(fd); err != nil {
			return nil, err
		}
	case "idle", "prepare", "check":
		h.watcher = map[string]func() *loop.Watcher{"idle": l.loop.NewIdle, "prepare": l.loop.NewPrepare, "check": l.loop.NewCheck}[kind]()
		h.base = &h.watcher.Handle
	default:
		return nil, errWrongKind()
	}
	return h, nil
}

func errWrongKind() *op.Error {
	return op.TypeError("ERR_INVALID_ARG_VALUE", "Expected another kind of handle")
}

// required returns the field of a handle that an op is for, and throws if the handle is of another kind.
func required[T any](field *T) *T {
	if field == nil {
		panic(errWrongKind())
	}
	return field
}

func (h *handle) openPoll(fd int) (err error) {
	if fd, err = h.owner.env.Host.FD(fd); err != nil {
		return err
	}
	if h.poll, err = h.owner.loop.NewPoll(fd); err != nil {
		return err
	}
	h.base = &h.poll.Handle
	// As in libuv, a descriptor that cannot be polled is refused now.
	if err = h.poll.Start(loop.Readable, nil); err == nil {
		h.poll.Stop()
		err = unix.SetNonblock(fd, true)
	}
	if err != nil {
		h.poll.Close(nil)
	}
	return err
}

//op:sync
func (h *handle) startTimer(timeout, repeat int64) {
	required(h.timer).Start(milliseconds(timeout), milliseconds(repeat), h.fire)
}

//op:sync
func (h *handle) again() { required(h.timer).Again() }

//op:sync
func (h *handle) setRepeat(repeat int64) { required(h.timer).Repeat = milliseconds(repeat) }

//op:sync
func (h *handle) repeat() int64 { return required(h.timer).Repeat.Milliseconds() }

//op:sync
func (h *handle) dueIn() int64 { return required(h.timer).DueIn().Milliseconds() }

//op:sync
func (h *handle) startWatcher() { required(h.watcher).Start(h.fire) }

//op:sync
func (h *handle) send() { required(h.async).Send() }

// pollEvents is in the order of libuv's bits.
var pollEvents = [...]loop.Events{loop.Readable, loop.Writable, loop.Disconnect, loop.Prioritized}

// startPoll returns a status. Its events are a status and libuv's bits.
//
//op:sync
func (h *handle) startPoll(bits int) int {
	var wanted loop.Events
	for bit, event := range pollEvents {
		if bits>>bit&1 != 0 {
			wanted |= event
		}
	}
	return op.Errno(required(h.poll).Start(wanted, h.onPolled))
}

func (h *handle) onPolled(events loop.Events) {
	if events&loop.Failed != 0 && events&loop.Prioritized == 0 {
		h.poll.Stop()
		h.owner.call(h.onEvent, op.Errno(syscall.EBADF), 0)
		return
	}
	bits := 0
	for bit, event := range pollEvents {
		if events&event != 0 {
			bits |= 1 << bit
		}
	}
	h.owner.call(h.onEvent, 0, bits)
}

// startSignal returns a status.
//
//op:sync
func (h *handle) startSignal(number int) (int, error) {
	if err := h.owner.env.Host.Allow(host.Signals, ""); err != nil {
		return 0, err
	}
	err := required(h.signal).Start(syscall.Signal(number), func() { h.owner.call(h.onEvent, number) })
	if err == nil {
		unwatch := procstate.Watch(syscall.Signal(number))
		h.Dispose()
		h.unwatchSignal = unwatch
	}
	return op.Errno(err), nil
}

//op:sync
func (h *handle) stop() {
	switch {
	case h.timer != nil:
		h.timer.Stop()
	case h.watcher != nil:
		h.watcher.Stop()
	case h.poll != nil:
		h.poll.Stop()
	case h.signal != nil:
		h.signal.Stop()
		h.Dispose()
	}
}

// Dispose gives up the handle's signal.
func (h *handle) Dispose() {
	if h.unwatchSignal != nil {
		h.unwatchSignal()
		h.unwatchSignal = nil
	}
}

//op:sync
func (h *handle) setRef(referenced bool) {
	if referenced {
		h.base.Ref()
	} else {
		h.base.Unref()
	}
}

//op:sync
func (h *handle) isActive() bool { return h.base.Active() }

//op:sync
func (h *handle) close(onClosed op.Callback) {
	h.base.Close(func() {
		h.owner.env.Remove(h)
		h.owner.call(onClosed)
		onClosed.Release()
	})
	h.onEvent.Release()
	h.Dispose()
}
