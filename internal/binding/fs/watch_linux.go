package fs

import (
	"bytes"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

const watchedEvents = unix.IN_ATTRIB | unix.IN_MODIFY | unix.IN_CREATE | unix.IN_DELETE | unix.IN_DELETE_SELF |
	unix.IN_MOVE | unix.IN_MOVE_SELF

// notifier is an inotify instance. A runtime needs one, and a user may have only a few.
type notifier struct {
	op.Resource
	poll    *loop.Poll
	onEvent op.Callback
	buffer  [16 << 10]byte
}

// newNotifier returns an unreferenced notifier. Each event calls onEvent with a watch's number, inotify's
// mask, and a name with one character for each byte.
//
//op:sync
func newNotifier(env *op.Env, onEvent op.Callback) (*notifier, error) {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, fdError("watch", err)
	}
	n := &notifier{onEvent: onEvent}
	if n.poll, err = env.Loop.NewPoll(fd); err != nil {
		_ = closeOnce(fd)
		return nil, fdError("watch", err)
	}
	n.poll.Unref()
	if err := n.poll.Start(loop.Readable, n.deliver); err != nil {
		n.Dispose()
		return nil, fdError("watch", err)
	}
	return n, nil
}

// Dispose ends every watch.
func (n *notifier) Dispose() {
	n.poll.Close(nil)
	_ = closeOnce(n.poll.FD())
}

func (n *notifier) deliver(loop.Events) {
	size, _ := unix.Read(n.poll.FD(), n.buffer[:])
	for offset := 0; offset < size; {
		event := (*unix.InotifyEvent)(unsafe.Pointer(&n.buffer[offset]))
		offset += unix.SizeofInotifyEvent
		args := n.onEvent.Begin(3)
		args.Int(int(event.Wd))
		args.Int(int(event.Mask))
		op.Latin1(bytes.TrimRight(n.buffer[offset:offset+int(event.Len)], "\x00")).Encode(args)
		offset += int(event.Len)
	}
}

// add returns the number of a file's watch, which is the same for each of its names.
//
//op:sync
func (n *notifier) add(h *host.Host, path string) (number int, err error) {
	err = onPath(h, "watch", path, host.Read, func(real string) (err error) {
		number, err = unix.InotifyAddWatch(n.poll.FD(), real, watchedEvents)
		return err
	})
	return number, err
}

// remove ends a watch, which the kernel may already have done.
//
//op:sync
func (n *notifier) remove(number uint32) { _, _ = unix.InotifyRmWatch(n.poll.FD(), number) }

//op:sync
func (n *notifier) keepAlive(wanted bool) {
	if wanted {
		n.poll.Ref()
	} else {
		n.poll.Unref()
	}
}
