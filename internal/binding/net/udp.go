package net

import (
	"bytes"
	"net/netip"
	"syscall"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// udp is a datagram socket as JavaScript holds it.
type udp struct {
	emitter
	socket     *loop.UDP
	lastTicket int
}

//op:sync
func newUDP(env *op.Env) *udp {
	u := &udp{socket: env.Loop.NewUDP()}
	u.register(env, u)
	return u
}

func (u *udp) descriptor() descriptor { return u.socket }

// Dispose closes the socket.
func (u *udp) Dispose() { u.socket.Close(u.emitClosed) }

//op:sync
func (u *udp) bind(address string, port uint16, flags uint8) (int, error) {
	return withEndpoint(u.env.Host, address, port, func(local endpoint) error {
		return u.socket.Bind(local, loop.BindFlags(flags))
	})
}

//op:sync
func (u *udp) connect(address string, port uint16) (int, error) {
	return withEndpoint(u.env.Host, address, port, u.socket.Connect)
}

//op:sync
func (u *udp) disconnect() int { return op.Errno(u.socket.Disconnect()) }

//op:sync
func (u *udp) receiveStart() int {
	return op.Errno(u.socket.ReceiveStart(func(data []byte, from endpoint, err error) {
		args := u.Emit(eventDatagram, 2)
		WriteBuffer(args, data)
		addressResult{from, err}.Encode(args)
	}))
}

//op:sync
func (u *udp) receiveStop() { u.socket.ReceiveStop() }

// send returns what Stream.Send does. Port zero stands for the connected peer.
//
//op:sync
func (u *udp) send(data []byte, address string, port uint16) (status int, err error) {
	queued := false
	sendTo := func(to endpoint) error {
		if err := u.socket.TrySend(data, to); err != syscall.EAGAIN {
			return err
		}
		queued = true
		u.lastTicket++
		ticket := u.lastTicket
		return u.socket.Send(bytes.Clone(data), to, func(err error) { u.emitWritten(ticket, err) })
	}
	if port == 0 {
		status = op.Errno(sendTo(endpoint{}))
	} else {
		status, err = withEndpoint(u.env.Host, address, port, sendTo)
	}
	if queued && status == 0 {
		return u.lastTicket, err
	}
	return status, err
}

// queued returns the number of waiting datagrams, and their size.
//
//op:sync
func (u *udp) queued() []float64 {
	count, size := u.socket.Queued()
	return []float64{float64(count), float64(size)}
}

// setMembership takes "" for an interface or source that is left open.
//
//op:sync
func (u *udp) setMembership(join bool, group, device, source string) (int, error) {
	return withEndpoint(u.env.Host, group, 0, func(at endpoint) error {
		membership := loop.Membership{Group: at.Addr()}
		membership.Interface, _ = netip.ParseAddr(device)
		membership.Source, _ = netip.ParseAddr(source)
		if membership.Interface.IsValid() != (device != "") || membership.Source.IsValid() != (source != "") {
			return syscall.EINVAL
		}
		return u.socket.SetMembership(membership, join)
	})
}

//op:sync
func (u *udp) setMulticastInterface(device string) int {
	address, _ := netip.ParseAddr(device)
	return op.Errno(u.socket.SetMulticastInterface(address))
}
