package loop_test

import (
	"fmt"
	"log"
	"net/netip"
	"time"

	"github.com/nodus-runtime/nodus/loop"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// An idle watcher runs once a turn. When it stops, nothing keeps the loop alive.
func Example_idleCounter() {
	l, err := loop.New()
	check(err)
	defer l.Shutdown()

	count := 0
	idle := l.NewIdle()
	idle.Start(func() {
		if count++; count == 100_000 {
			idle.Stop()
		}
	})
	l.Run(loop.RunDefault)
	fmt.Println(count, "turns")
	// Output: 100000 turns
}

// echo sends back what it reads. It stops reading while the peer is not, so its memory stays bounded.
func echo(connection *loop.Stream) {
	var onRead func(data []byte, err error)
	onWritten := func(err error) {
		if err != nil || connection.ReadStart(onRead) != nil {
			connection.Close(nil)
		}
	}
	onRead = func(data []byte, err error) {
		connection.ReadStop()
		// The data is only lent, and the write may have to wait.
		if err != nil || connection.Write(append([]byte(nil), data...), onWritten) != nil {
			connection.Close(nil)
		}
	}
	onWritten(nil)
}

// An echo server, and a client on the same loop.
func Example_echoServer() {
	l, err := loop.New()
	check(err)
	defer l.Shutdown()

	server := l.NewTCP()
	check(server.Bind(netip.MustParseAddrPort("127.0.0.1:0"), 0))
	check(server.Listen(128, func(connection *loop.Stream, err error) {
		check(err)
		echo(connection)
	}))
	address, err := server.LocalAddr()
	check(err)

	client := l.NewTCP()
	check(client.Connect(address, check))
	check(client.Write([]byte("hello"), check))
	check(client.Shutdown(check))
	check(client.ReadStart(func(data []byte, err error) {
		fmt.Printf("%q %v\n", data, err)
		if err != nil {
			client.Close(nil)
			server.Close(nil)
		}
	}))
	l.Run(loop.RunDefault)
	// Output:
	// "hello" <nil>
	// "" EOF
}

func ExampleTimer() {
	l, err := loop.New()
	check(err)
	defer l.Shutdown()

	l.NewTimer().Start(2*time.Millisecond, 0, func() { fmt.Println("second") })
	l.NewTimer().Start(time.Millisecond, 0, func() { fmt.Println("first") })
	never := l.NewTimer()
	never.Start(time.Hour, 0, func() { fmt.Println("never") })
	never.Unref()
	l.Run(loop.RunDefault)
	// Output:
	// first
	// second
}

func ExampleUDP() {
	l, err := loop.New()
	check(err)
	defer l.Shutdown()

	receiver := l.NewUDP()
	check(receiver.Bind(netip.MustParseAddrPort("127.0.0.1:0"), 0))
	check(receiver.ReceiveStart(func(data []byte, from netip.AddrPort, err error) {
		check(err)
		fmt.Printf("%s from %s\n", data, from.Addr())
		receiver.Close(nil)
	}))
	address, err := receiver.LocalAddr()
	check(err)
	check(l.NewUDP().Send([]byte("ping"), address, check))
	l.Run(loop.RunDefault)
	// Output: ping from 127.0.0.1
}

func ExampleLoop_Work() {
	l, err := loop.New()
	check(err)
	defer l.Shutdown()

	sum := 0
	l.Work(func() {
		for i := range 1000 {
			sum += i
		}
	}, func() { fmt.Println(sum) })
	l.Run(loop.RunDefault)
	// Output: 499500
}
