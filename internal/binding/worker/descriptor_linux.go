package worker

import (
	"syscall"

	"github.com/nodus-runtime/nodus/internal/op"
)

// carry returns a port that owns a descriptor, so that a message which is never read closes it.
//
//op:sync
func carry(env *op.Env, fd int) (op.ID, error) {
	real, err := env.Host.FD(fd)
	if err != nil {
		return 0, err
	}
	env.Host.Disown(fd)
	box := &mailbox{}
	box.descriptor.Store(&real)
	return attach(env, box), nil
}

// unload gives the runtime the descriptor that a port carries.
//
//op:sync
func (p *port) unload() (int, error) {
	fd := p.box.descriptor.Swap(nil)
	if fd == nil {
		return 0, syscall.EBADF
	}
	p.env.Host.Adopt(*fd)
	return *fd, nil
}

func (box *mailbox) closeDescriptor() {
	if fd := box.descriptor.Swap(nil); fd != nil {
		_ = syscall.Close(*fd)
	}
}
