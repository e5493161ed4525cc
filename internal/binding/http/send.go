package http

import (
	"github.com/nodus-runtime/nodus/internal/binding/net"
	"github.com/nodus-runtime/nodus/internal/op"
)

// Up to this size, joining the pieces of a message costs less than having the kernel gather them.
const joinLimit = 8 << 10

var joined = op.NewLocal(func(*op.Env) *[joinLimit]byte { return new([joinLimit]byte) })

// send writes a message in one system call, and returns what net's Send does.
//
//op:sync
func send(env *op.Env, stream *net.Stream, head op.Latin1, body []byte, tail op.Latin1) int {
	if len(head)+len(body)+len(tail) > joinLimit {
		return stream.SendPieces(head, body, tail)
	}
	return stream.Send(append(append(append(joined.Of(env)[:0], head...), body...), tail...))
}

