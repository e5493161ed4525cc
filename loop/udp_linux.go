package loop

import (
	"net/netip"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A flood of datagrams must leave time for other handles.
const datagramsPerTurn = 32

// UDP is a datagram socket. It is active while it receives, and an unfinished send keeps the loop alive.
// Errors from the kernel are bare errnos. Closing it ends its unfinished sends with ECANCELED.
type UDP struct {
	descriptor
	onReceive   func([]byte, netip.AddrPort, error)
	queue       []datagram
	queuedBytes int
}

type datagram struct {
	data []byte
	to   netip.AddrPort
	done func(error)
}

// NewUDP returns a handle with no socket yet.
func (l *Loop) NewUDP() *UDP {
	u := &UDP{}
	u.setUp(l, "udp", u, u.onEvents)
	return u
}

// Open takes over a socket.
func (u *UDP) Open(fd int) error {
	err := u.checkUnopened()
	if err == nil {
		u.poll.fd, u.shared = fd, true
	}
	return err
}

// Bind gives the socket its local address. Port zero picks a free one.
func (u *UDP) Bind(address netip.AddrPort, flags BindFlags) error {
	return u.bind(address, unix.SOCK_DGRAM, flags)
}

// Connect limits the socket to one peer, which is then where a zero address sends.
func (u *UDP) Connect(peer netip.AddrPort) error {
	if err := u.ensureSocket(familyOf(peer.Addr()), unix.SOCK_DGRAM); err != nil {
		return err
	}
	return unix.Connect(u.poll.fd, toSockaddr(peer))
}

// Disconnect undoes Connect.
func (u *UDP) Disconnect() error {
	none := unix.RawSockaddr{Family: unix.AF_UNSPEC}
	_, _, errno := unix.Syscall(unix.SYS_CONNECT, uintptr(u.poll.fd), uintptr(unsafe.Pointer(&none)), unsafe.Sizeof(none))
	if errno != 0 {
		return errno
	}
	return nil
}

// ReceiveStart calls fn with each datagram, which is valid only during the call, or with an error.
func (u *UDP) ReceiveStart(fn func(data []byte, from netip.AddrPort, err error)) error {
	if err := u.watch(Readable); err != nil {
		return err
	}
	u.onReceive = fn
	u.setActive(true)
	return nil
}

// ReceiveStop ends the calls.
func (u *UDP) ReceiveStop() {
	u.onReceive = nil
	u.unwatch(Readable)
	u.setActive(false)
}

// TrySend sends a datagram now, or fails with EAGAIN.
func (u *UDP) TrySend(data []byte, to netip.AddrPort) error {
	if len(u.queue) > 0 {
		return syscall.EAGAIN
	}
	return u.send(data, to)
}

// Send sends data, which must not change until done has run, after any that waits.
// Unless it returns an error, done gets the outcome, and never during this call.
func (u *UDP) Send(data []byte, to netip.AddrPort, done func(error)) error {
	if outcome := u.TrySend(data, to); outcome != syscall.EAGAIN {
		u.loop.Defer(func() { done(outcome) })
		return nil
	}
	if err := u.watch(Writable); err != nil {
		return err
	}
	u.queue = append(u.queue, datagram{data, to, done})
	u.queuedBytes += len(data)
	u.loop.requests++
	return nil
}

// Queued returns how many datagrams wait to be sent, and their size.
func (u *UDP) Queued() (count, bytes int) { return len(u.queue), u.queuedBytes }

func (u *UDP) send(data []byte, to netip.AddrPort) error {
	if !to.IsValid() {
		_, err := transfer(unix.SYS_SENDTO, u.poll.fd, data)
		return err
	}
	if err := u.ensureSocket(familyOf(to.Addr()), unix.SOCK_DGRAM); err != nil {
		return err
	}
	return unix.Sendto(u.poll.fd, data, unix.MSG_DONTWAIT, toSockaddr(to))
}

func (u *UDP) onEvents(events Events) {
	if events&Readable != 0 {
		u.receiveSome()
	}
	for events&Writable != 0 && len(u.queue) > 0 && !u.closing {
		err := u.send(u.queue[0].data, u.queue[0].to)
		if err == unix.EAGAIN {
			return
		}
		u.finishSend(err)
	}
	if len(u.queue) == 0 {
		u.unwatch(Writable)
	}
}

func (u *UDP) receiveSome() {
	buffer := u.loop.readBuffer()
	for i := 0; i < u.share(datagramsPerTurn) && u.onReceive != nil; i++ {
		count, sender, err := unix.Recvfrom(u.poll.fd, buffer, unix.MSG_DONTWAIT)
		if err == unix.EAGAIN {
			return
		}
		from, err := addressOrError(sender, err)
		u.onReceive(buffer[:max(count, 0)], from, err)
	}
}

func (u *UDP) finishSend(err error) {
	finished := u.queue[0]
	u.queue[0] = datagram{}
	u.queue = u.queue[1:]
	u.queuedBytes -= len(finished.data)
	u.loop.requests--
	finished.done(err)
}

func (u *UDP) release() {
	u.onReceive = nil
	u.closeDescriptor()
	u.beforeClosed(func() {
		for len(u.queue) > 0 {
			u.finishSend(syscall.ECANCELED)
		}
	})
}
