package worker

import (
	"slices"
	"sync"

	"github.com/nodus-runtime/nodus/internal/op"
)

// family is what a main thread and all the workers under it share.
type family struct {
	mu           sync.Mutex
	lastThreadID int
	// inboxes has the mailbox that takes each thread's control messages.
	inboxes    map[int]*mailbox
	broadcasts map[string][]*mailbox
	locks      lockTable
}

// member is a runtime's place in its family. A worker's is filled in before it starts.
type member struct{ *family }

var membership = op.NewLocal(func(*op.Env) *member {
	return &member{&family{inboxes: map[int]*mailbox{}, broadcasts: map[string][]*mailbox{}}}
})

func (f *family) newThread(inbox *mailbox) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lastThreadID++
	f.inboxes[f.lastThreadID] = inbox
	return f.lastThreadID
}

func (f *family) endThread(id int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.inboxes, id)
}

// mainInbox returns the port on which the main thread hears postToThread.
//
//op:sync
func mainInbox(env *op.Env) op.ID {
	f, inbox := membership.Of(env), &mailbox{}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.inboxes[0] = inbox
	return attach(env, inbox)
}

// postToThread reports whether the thread is running.
//
//op:sync
func postToThread(env *op.Env, thread float64, parcel uint32, ports []op.ID) (bool, error) {
	m, err := newMessage(env, parcel, ports)
	if err != nil {
		return false, err
	}
	f := membership.Of(env)
	f.mu.Lock()
	inbox := f.inboxes[int(thread)]
	f.mu.Unlock()
	return inbox.put(m), nil
}

// joinBroadcast returns a port that receives what the other ports of that name broadcast.
//
//op:sync
func joinBroadcast(env *op.Env, name string) (op.ID, error) {
	f, box := membership.Of(env), &mailbox{}
	id := attach(env, box)
	p, err := op.Lookup[*port](env, id)
	if err != nil {
		return 0, err
	}
	p.leave = func() { f.leaveBroadcast(name, box) }
	f.mu.Lock()
	defer f.mu.Unlock()
	f.broadcasts[name] = append(f.broadcasts[name], box)
	return id, nil
}

func (f *family) leaveBroadcast(name string, box *mailbox) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.broadcasts[name] = slices.DeleteFunc(f.broadcasts[name], func(other *mailbox) bool { return other == box })
	if len(f.broadcasts[name]) == 0 {
		delete(f.broadcasts, name)
	}
}

//op:sync
func (p *port) broadcast(name string, parcel uint32) error {
	m, err := newMessage(p.env, parcel, nil)
	if err != nil {
		return err
	}
	defer m.drop()
	f := membership.Of(p.env)
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, box := range f.broadcasts[name] {
		if box != p.box {
			box.put(message{parcel: m.parcel.Share()})
		}
	}
	return nil
}
