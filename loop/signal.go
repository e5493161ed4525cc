package loop

import (
	"os"
	"os/signal"
	"syscall"
)

const (
	highestSignal = 64
	signalBacklog = 256
)

// Signal calls a function when the process receives a signal.
type Signal struct {
	Handle
	number   syscall.Signal
	received chan os.Signal
}

// NewSignal returns a stopped handle.
func (l *Loop) NewSignal() *Signal {
	s := &Signal{}
	s.init(l, "signal", s)
	return s
}

// Number returns the signal being watched, or zero.
func (s *Signal) Number() syscall.Signal { return s.number }

// Start watches a signal, in place of any earlier one. It fails with EINVAL if the signal cannot be caught.
func (s *Signal) Start(number syscall.Signal, fn func()) error {
	if s.closing || number <= 0 || number > highestSignal || number == syscall.SIGKILL || number == syscall.SIGSTOP {
		return syscall.EINVAL
	}
	received := make(chan os.Signal, signalBacklog)
	signal.Notify(received, number)
	s.Stop()
	s.number, s.received = number, received
	s.setActive(true)
	deliver := func() {
		if s.received == received {
			fn()
		}
	}
	go func() {
		for range received {
			s.loop.Post(deliver)
		}
	}()
	return nil
}

// Stop ends the calls.
func (s *Signal) Stop() {
	if s.received != nil {
		signal.Stop(s.received)
		close(s.received)
	}
	s.number, s.received = 0, nil
	s.setActive(false)
}

func (s *Signal) release() { s.Stop() }
