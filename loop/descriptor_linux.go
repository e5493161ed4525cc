package loop

import (
	"net/netip"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	noDescriptor = -1
	lastStdio    = 2
)

// BindFlags adjust how a socket takes its address.
type BindFlags uint8

// The flags, which combine.
const (
	IPv6Only  BindFlags = 1 << iota // an IPv6 socket gets no IPv4 traffic
	ReusePort                       // the kernel spreads traffic over all the sockets on the port
	ReuseAddr                       // other sockets may bind the address too; TCP always allows it
)

// descriptor is the part that streams and UDP handles share: a descriptor that they own and watch.
type descriptor struct {
	Handle
	// poll is in no list and keeps nothing alive. It joins the poller when first needed.
	poll    Poll
	polling bool
	// shared says that the descriptor came from Open, so other processes may be serving it too.
	shared bool
}

func (d *descriptor) setUp(l *Loop, kind Kind, owner releaser, onEvents func(Events)) {
	d.init(l, kind, owner)
	d.poll = Poll{Handle: Handle{loop: l, unreferenced: true}, fd: noDescriptor, fn: onEvents}
}

// share limits how much to take from the kernel in a turn. From a shared descriptor it is one item, since
// an owner that closes on the first would lose the rest, which another process could have had.
func (d *descriptor) share(limit int) int {
	if d.shared {
		return 1
	}
	return limit
}

// FD returns the descriptor, or -1 while there is none.
func (d *descriptor) FD() int { return d.poll.fd }

func (d *descriptor) watch(events Events) error {
	if d.poll.wanted&events == events {
		return nil
	}
	if !d.polling {
		if d.poll.fd == noDescriptor {
			return syscall.EBADF
		}
		if d.loop.poller.byFD[int32(d.poll.fd)] != nil {
			return syscall.EEXIST
		}
		d.loop.poller.byFD[int32(d.poll.fd)], d.polling = &d.poll, true
	}
	return d.poll.Start(d.poll.wanted|events, d.poll.fn)
}

func (d *descriptor) unwatch(events Events) {
	if d.poll.wanted&events != 0 {
		d.poll.want(d.poll.wanted &^ events)
	}
}

// closeDescriptor leaves standard input, output and error open, so that no file takes their numbers.
func (d *descriptor) closeDescriptor() {
	if d.polling {
		d.poll.release()
	}
	if d.poll.fd > lastStdio {
		_ = unix.Close(d.poll.fd)
	}
	d.poll.fd, d.polling = noDescriptor, false
}

// beforeClosed runs fn in the close phase, ahead of the callback given to Close.
func (d *descriptor) beforeClosed(fn func()) {
	onClosed := d.onClosed
	d.onClosed = func() {
		fn()
		if onClosed != nil {
			onClosed()
		}
	}
}

func (d *descriptor) checkUnopened() error {
	if d.closing {
		return syscall.EINVAL
	}
	if d.poll.fd != noDescriptor {
		return syscall.EBUSY
	}
	return nil
}

// ensureSocket makes a socket unless the handle has one.
func (d *descriptor) ensureSocket(family, socketType int) error {
	if d.closing {
		return syscall.EINVAL
	}
	if d.poll.fd != noDescriptor {
		return nil
	}
	fd, err := unix.Socket(family, socketType|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		d.poll.fd = fd
	}
	return err
}

// bind leaves no socket behind when it fails, so that another family can be tried.
func (d *descriptor) bind(address netip.AddrPort, socketType int, flags BindFlags) error {
	isNew := d.poll.fd == noDescriptor
	err := d.ensureSocket(familyOf(address.Addr()), socketType)
	if err == nil && flags&ReuseAddr != 0 {
		err = d.SetOption(unix.SOL_SOCKET, unix.SO_REUSEADDR, 1)
	}
	if err == nil && flags&ReusePort != 0 {
		err = d.SetOption(unix.SOL_SOCKET, unix.SO_REUSEPORT, 1)
	}
	if err == nil && address.Addr().Is6() {
		err = d.SetOption(unix.IPPROTO_IPV6, unix.IPV6_V6ONLY, int(flags&IPv6Only))
	}
	if err == nil {
		err = unix.Bind(d.poll.fd, toSockaddr(address))
	}
	if err != nil && isNew {
		d.closeDescriptor()
	}
	return err
}

// LocalAddr returns the socket's own IP address and port.
func (d *descriptor) LocalAddr() (netip.AddrPort, error) {
	return addressOrError(unix.Getsockname(d.poll.fd))
}

// RemoteAddr returns the IP address and port of the peer.
func (d *descriptor) RemoteAddr() (netip.AddrPort, error) {
	return addressOrError(unix.Getpeername(d.poll.fd))
}

// SetOption sets an integer socket option.
func (d *descriptor) SetOption(level, name, value int) error {
	if d.poll.fd == noDescriptor {
		return syscall.EBADF
	}
	return unix.SetsockoptInt(d.poll.fd, level, name, value)
}

// Option returns an integer socket option.
func (d *descriptor) Option(level, name int) (int, error) {
	return unix.GetsockoptInt(d.poll.fd, level, name)
}

// transfer is recv or send. It cannot block, so Go's scheduler need not know.
func transfer(call uintptr, fd int, data []byte) (int, error) {
	count, _, errno := syscall.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))),
		uintptr(len(data)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), nil
}
