package worker

import (
	"slices"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/loop"
)

// listeners are the library's functions that hear of all a runtime's ports.
type listeners struct{ onReadable, onClosed op.Callback }

var portListeners = op.NewLocal(func(*op.Env) *listeners { return &listeners{} })

// listen sets onReadable(id, waiting, peerGone), which is called again if it throws, and onClosed(id).
//
//op:sync
func listen(env *op.Env, onReadable, onClosed op.Callback) {
	*portListeners.Of(env) = listeners{onReadable, onClosed}
}

// port is a mailbox in the hands of one runtime.
type port struct {
	op.Resource
	env   *op.Env
	box   *mailbox
	wake  *loop.Async
	leave func() // from a broadcast group
}

func attach(env *op.Env, box *mailbox) op.ID {
	p := &port{env: env, box: box}
	id := env.Register(p)
	p.wake = env.Loop.NewAsync(func() {
		waiting, peerGone := box.state()
		portListeners.Of(env).onReadable.QueueResumable(id, waiting, peerGone)
	})
	p.wake.Unref()
	box.setWake(p.wake)
	if _, peerGone := box.state(); peerGone {
		p.wake.Send()
	}
	return id
}

// detach ends the port in this runtime, and returns its mailbox.
func (p *port) detach() *mailbox {
	id := p.env.Register(p)
	p.env.Remove(p)
	p.box.setWake(nil)
	p.wake.Close(func() { portListeners.Of(p.env).onClosed.Queue(id) })
	return p.box
}

// Dispose closes the mailbox for good.
func (p *port) Dispose() {
	if p.leave != nil {
		p.leave()
	}
	p.box.close()
}

// channel returns two joined ports.
//
//op:sync
func channel(env *op.Env) []op.ID {
	a, b := newPair()
	return []op.ID{attach(env, a), attach(env, b)}
}

// post sends a parcel to the other port.
//
//op:sync
func (p *port) post(parcel uint32) error {
	m, err := newMessage(p.env, parcel, nil)
	if err == nil {
		p.box.peer.Load().put(m)
	}
	return err
}

// postWithPorts reports whether the message held its own destination, which loses the channel.
//
//op:sync
func (p *port) postWithPorts(parcel uint32, ports []op.ID) (bool, error) {
	m, err := newMessage(p.env, parcel, ports)
	if err != nil {
		return false, err
	}
	peer := p.box.peer.Load()
	if slices.Contains(m.ports, peer) {
		m.drop()
		return true, nil
	}
	peer.put(m)
	return false, nil
}

func newMessage(env *op.Env, parcel uint32, ports []op.ID) (message, error) {
	collected, found := env.Isolate.Collect(parcel)
	if !found {
		return message{}, op.TypeError("ERR_INVALID_ARG_VALUE", "No message has that id")
	}
	m := message{parcel: collected}
	for _, id := range ports {
		p, err := op.Lookup[*port](env, id)
		if err != nil {
			m.drop()
			return m, err
		}
		m.ports = append(m.ports, p.detach())
	}
	return m, nil
}

func receive(env *op.Env, m message) received {
	r := received{parcel: env.Isolate.Deliver(m.parcel)}
	for _, box := range m.ports {
		r.ports = append(r.ports, attach(env, box))
	}
	return r
}

// discard drops a message that has no port to go through.
//
//op:sync
func discard(env *op.Env, parcel uint32, ports []op.ID) error {
	m, err := newMessage(env, parcel, ports)
	if err == nil {
		m.drop()
	}
	return err
}

// bounce receives a message in the runtime that sends it.
//
//op:sync
func bounce(env *op.Env, parcel uint32, ports []op.ID) (received, error) {
	m, err := newMessage(env, parcel, ports)
	if err != nil {
		return received{}, err
	}
	return receive(env, m), nil
}

//op:sync
func (p *port) take() received {
	if m, found := p.box.take(); found {
		return receive(p.env, m)
	}
	return received{}
}

// check asks for a call of onReadable in a coming poll phase.
//
//op:sync
func (p *port) check() { p.wake.Send() }

//op:sync
func (p *port) setRef(referenced bool) {
	if referenced {
		p.wake.Ref()
	} else {
		p.wake.Unref()
	}
}

//op:sync
func (p *port) close() {
	p.detach()
	p.Dispose()
}
