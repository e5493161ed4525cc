package loop

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// ReadSize is the most that one read delivers.
const ReadSize = 64 << 10

// The kernel's limit on descriptors in one message.
const maxDescriptorsPerMessage = 253

// readBuffer is lent only while a read callback runs, so a loop needs one however many handles it has.
func (l *Loop) readBuffer() []byte {
	if l.incoming == nil {
		l.incoming = make([]byte, ReadSize)
	}
	return l.incoming
}

type reader struct {
	onRead           func([]byte, error)
	received         []int
	takesDescriptors bool
}

// ReadStart calls fn with each piece of data, which is valid only during the call, at most once a turn.
// An error, or io.EOF at the end, stops the reading.
func (s *Stream) ReadStart(fn func(data []byte, err error)) error {
	if s.closing {
		return syscall.EINVAL
	}
	if s.poll.fd == noDescriptor || s.listener != nil {
		return syscall.ENOTCONN
	}
	if err := s.watch(Readable); err != nil {
		return err
	}
	s.onRead = fn
	s.setActive(true)
	return nil
}

// ReadStop ends the calls.
func (s *Stream) ReadStop() {
	if s.onRead != nil {
		s.onRead = nil
		s.unwatch(Readable)
		s.setActive(false)
	}
}

// ReadMore lets a read callback take what else a socket holds into its own memory, without waiting.
// It returns the count. After a failure, the next read finds the end.
func (s *Stream) ReadMore(buffer []byte) int {
	if !s.isSocket || s.closing {
		return 0
	}
	count, _ := s.read(buffer)
	return count
}

// ReceiveDescriptors makes a Unix socket keep the descriptors that arrive with its data, for TakeDescriptor.
func (s *Stream) ReceiveDescriptors() { s.takesDescriptors = true }

// TakeDescriptor returns the oldest descriptor received, which is then the caller's to close, or -1.
func (s *Stream) TakeDescriptor() int {
	if len(s.received) == 0 {
		return noDescriptor
	}
	fd := s.received[0]
	s.received = dropFirst(s.received, 1)
	return fd
}

func (s *Stream) readOnce() {
	buffer := s.loop.readBuffer()
	count, err := s.read(buffer)
	s.finishRead(s.onRead, buffer[:max(count, 0)], err)
}

func (s *Stream) finishRead(fn func([]byte, error), data []byte, err error) {
	if err == unix.EAGAIN || err == unix.EINTR {
		return
	}
	if len(data) > 0 {
		s.lastActive, s.readsLittle = s.loop.now, len(data) < readSlotSize
		fn(data, nil)
		return
	}
	if err == nil {
		err = io.EOF
	}
	s.ReadStop()
	fn(nil, err)
}

// read leaves the descriptor's flags alone, as other processes may share them: poll has found it ready.
func (s *Stream) read(buffer []byte) (int, error) {
	switch {
	case !s.isSocket:
		return unix.Read(s.poll.fd, buffer)
	case s.takesDescriptors:
		return s.readWithDescriptors(buffer)
	default:
		return transfer(unix.SYS_RECVFROM, s.poll.fd, buffer)
	}
}

func (s *Stream) readWithDescriptors(buffer []byte) (int, error) {
	control := make([]byte, unix.CmsgSpace(4*maxDescriptorsPerMessage))
	count, controlSize, _, _, err := unix.Recvmsg(s.poll.fd, buffer, control, unix.MSG_DONTWAIT|unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return 0, err
	}
	messages, _ := unix.ParseSocketControlMessage(control[:controlSize])
	for i := range messages {
		descriptors, _ := unix.ParseUnixRights(&messages[i])
		s.received = append(s.received, descriptors...)
	}
	return count, nil
}
