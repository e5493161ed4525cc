package main

import (
	"net/netip"
	"time"

	"github.com/nodus-runtime/nodus/loop"
)

// Each workload has a twin in peer/peer.c.

func idleTurns(l *loop.Loop, count int) (calls int) {
	idle := l.NewIdle()
	idle.Start(func() {
		if calls++; calls == count {
			idle.Stop()
		}
	})
	l.Run(loop.RunDefault)
	return calls
}

// manyTimers starts timers with scattered delays, runs them and closes them.
func manyTimers(l *loop.Loop, count int) (calls int) {
	fire := func() { calls++ }
	timers := make([]*loop.Timer, count)
	for i := range timers {
		timers[i] = l.NewTimer()
		timers[i].Start(time.Duration(i*7919%50)*time.Millisecond, 0, fire)
	}
	l.Run(loop.RunDefault)
	for _, timer := range timers {
		timer.Close(nil)
	}
	l.Run(loop.RunDefault)
	return calls
}

// asyncWakeUps has two loops, on two threads, wake each other in turn.
func asyncWakeUps(l *loop.Loop, count int) (calls int) {
	other := must(loop.New())
	var here, there *loop.Async
	here = l.NewAsync(func() {
		if calls++; calls == count {
			here.Close(nil)
		} else {
			there.Send()
		}
	})
	there = other.NewAsync(here.Send)
	go other.Run(loop.RunDefault)
	there.Send()
	l.Run(loop.RunDefault)
	return calls
}

// pingPong bounces a byte over one loopback connection.
func pingPong(l *loop.Loop, count int) (calls int) {
	listener, client := l.NewTCP(), l.NewTCP()
	check(listener.Bind(netip.MustParseAddrPort("127.0.0.1:0"), 0))
	check(listener.Listen(1, func(server *loop.Stream, err error) {
		check(err)
		check(server.SetNoDelay(true))
		check(server.ReadStart(func(data []byte, err error) {
			check(err)
			must(server.TryWrite(data))
		}))
	}))
	check(client.Connect(must(listener.LocalAddr()), func(err error) {
		check(err)
		check(client.SetNoDelay(true))
		check(client.ReadStart(func(data []byte, err error) {
			check(err)
			if calls++; calls == count {
				l.Stop()
			} else {
				must(client.TryWrite(data))
			}
		}))
		must(client.TryWrite([]byte("x")))
	}))
	l.Run(loop.RunDefault)
	return calls
}
