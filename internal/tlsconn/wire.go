package tlsconn

import (
	"net"
	"time"
)

// starved is temporary, which tells crypto/tls that a later Read may go on from where this one stopped.
type starved struct{}

func (starved) Error() string   { return "no more records yet" }
func (starved) Timeout() bool   { return true }
func (starved) Temporary() bool { return true }

var errStarved error = starved{}

// wire is the connection that crypto/tls sees: two slices.
type wire struct {
	in, out []byte
	// refill blocks until in has data. It is set only during the handshake.
	refill func() error
}

func (w *wire) Read(into []byte) (int, error) {
	if len(w.in) == 0 {
		if w.refill == nil {
			return 0, errStarved
		}
		if err := w.refill(); err != nil {
			return 0, err
		}
	}
	count := copy(into, w.in)
	w.in = w.in[count:]
	return count, nil
}

func (w *wire) Write(data []byte) (int, error) {
	w.out = append(w.out, data...)
	return len(data), nil
}

func (w *wire) LocalAddr() net.Addr            { return w }
func (w *wire) RemoteAddr() net.Addr           { return w }
func (*wire) Network() string                  { return "memory" }
func (*wire) String() string                   { return "memory" }
func (*wire) Close() error                     { return nil }
func (*wire) SetDeadline(time.Time) error      { return nil }
func (*wire) SetReadDeadline(time.Time) error  { return nil }
func (*wire) SetWriteDeadline(time.Time) error { return nil }
