package loop

import (
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const ringSize = 128

// From linux/io_uring.h.
const (
	ringOpSend         = 26
	ringOpReceive      = 27
	ringSetupSubmitAll = 1 << 7 // since Linux 5.18, which has all else that is used here
	ringEnterGetEvents = 1
	ringEntriesOffset  = 0x10000000
)

type ringOffsets struct {
	head, tail, mask, entries, _, completions, indexes, _ uint32
	_                                                     uint64
}

type ringParams struct {
	submissions, completions, flags uint32
	_                               [7]uint32
	submitted, completed            ringOffsets
}

type submission struct {
	op         uint8
	_          [3]uint8
	fd         int32
	_, address uint64
	size       uint32
	flags      uint32
	tag        uint64
	_          [3]uint64
}

type completion struct {
	tag    uint64
	result int32
	_      uint32
}

// A socketCall is one send or receive that does not block, and then its outcome.
type socketCall struct {
	stream *Stream
	data   []byte
	onRead func([]byte, error)
	count  int
	err    error
}

// ring makes many socket calls in one system call, or one at a time where io_uring is denied.
type ring struct {
	tried           bool
	fd              int
	queues, entries []byte
	params          ringParams
}

func (r *ring) open() {
	r.tried, r.params.flags = true, ringSetupSubmitAll
	fd, _, errno := unix.RawSyscall(unix.SYS_IO_URING_SETUP, ringSize, uintptr(unsafe.Pointer(&r.params)), 0)
	if errno != 0 {
		return
	}
	r.fd = int(fd)
	const access, flags = unix.PROT_READ | unix.PROT_WRITE, unix.MAP_SHARED | unix.MAP_POPULATE
	r.queues, _ = unix.Mmap(r.fd, 0, int(r.params.submitted.indexes)+4*ringSize, access, flags)
	r.entries, _ = unix.Mmap(r.fd, ringEntriesOffset, ringSize*int(unsafe.Sizeof(submission{})), access, flags)
	if r.queues == nil || r.entries == nil {
		r.close()
		return
	}
	for i := range uint32(ringSize) {
		r.word(r.params.submitted.indexes + 4*i).Store(i)
	}
}

func (r *ring) close() {
	if r.params.submissions == 0 {
		return
	}
	_, _, _ = unix.Munmap(r.queues), unix.Munmap(r.entries), unix.Close(r.fd)
	*r = ring{tried: true}
}

func (r *ring) word(offset uint32) *atomic.Uint32 {
	return (*atomic.Uint32)(unsafe.Pointer(&r.queues[offset]))
}

// run makes at most ringSize calls, all sends or all receives.
func (r *ring) run(op uint8, calls []socketCall) {
	if !r.tried {
		r.open()
	}
	if r.entries != nil {
		calls = calls[r.submit(op, calls):]
	}
	number := uintptr(unix.SYS_SENDTO)
	if op == ringOpReceive {
		number = unix.SYS_RECVFROM
	}
	for i := range calls {
		calls[i].count, calls[i].err = transfer(number, calls[i].stream.poll.fd, calls[i].data)
	}
}

// submit returns how many of the calls the kernel made. As none may wait, each is complete when it returns.
func (r *ring) submit(op uint8, calls []socketCall) int {
	entries := (*[ringSize]submission)(unsafe.Pointer(&r.entries[0]))
	tail := r.word(r.params.submitted.tail)
	first := tail.Load()
	for i := range calls {
		call := &calls[i]
		entries[(first+uint32(i))%ringSize] = submission{
			op: op, fd: int32(call.stream.poll.fd), flags: unix.MSG_DONTWAIT | unix.MSG_NOSIGNAL, tag: uint64(i),
			address: uint64(uintptr(unsafe.Pointer(unsafe.SliceData(call.data)))), size: uint32(len(call.data)),
		}
	}
	tail.Store(first + uint32(len(calls)))
	r.enter(len(calls), 0)
	// Entries that the kernel did not take are withdrawn.
	last := r.word(r.params.submitted.head).Load()
	tail.Store(last)
	r.collect(calls[:last-first])
	return int(last - first)
}

func (r *ring) enter(submit, await int) {
	_, _, _ = unix.RawSyscall6(unix.SYS_IO_URING_ENTER, uintptr(r.fd), uintptr(submit), uintptr(await), ringEnterGetEvents, 0, 0)
}

func (r *ring) collect(calls []socketCall) {
	offsets := &r.params.completed
	completions := unsafe.Slice((*completion)(unsafe.Pointer(&r.queues[offsets.completions])), r.params.completions)
	first := r.word(offsets.head).Load()
	for int(r.word(offsets.tail).Load()-first) < len(calls) {
		r.enter(0, len(calls))
	}
	for i := range uint32(len(calls)) {
		done := &completions[(first+i)&(r.params.completions-1)]
		call := &calls[done.tag]
		if call.count = int(done.result); call.count < 0 {
			call.count, call.err = 0, syscall.Errno(-done.result)
		}
	}
	r.word(offsets.head).Store(first + uint32(len(calls)))
}
