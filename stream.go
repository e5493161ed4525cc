package nodus

import (
	"context"
	"errors"
	"io"
)

const streamChunkSize = 64 << 10

var errBlockingInCallback = errors.New("nodus: a stream cannot be waited for inside a callback; use Async")

// makeStream returns a Readable, a Writable or a Duplex. Reads and writes run off the runtime's thread,
// and an io.Closer is closed when the stream is.
func (rt *Runtime) makeStream(source any) (Value, error) {
	var read, write, closeSource any
	if reader, ok := source.(io.Reader); ok {
		read = Async(func() (any, error) { return readChunk(reader) })
	}
	if writer, ok := source.(io.Writer); ok {
		write = Async(func(chunk []byte) error {
			_, err := writer.Write(chunk)
			return err
		})
	}
	if closer, ok := source.(io.Closer); ok {
		closeSource = Async(closer.Close)
	}
	return rt.invokeOne("makeStream", read, write, closeSource)
}

// readChunk returns some bytes and whether they are the last. An error after bytes follows them.
func readChunk(reader io.Reader) (any, error) {
	chunk := make([]byte, streamChunkSize)
	size, err := reader.Read(chunk)
	if err == io.EOF {
		return []any{chunk[:size], true}, nil
	}
	return []any{chunk[:size], false, err}, nil
}

// streamEnd is a JavaScript stream as Go reads or writes it.
type streamEnd struct {
	adapter Value
	unread  []byte
}

func newStreamReader(stream Value) (io.ReadCloser, error) {
	adapter, err := stream.rt.invokeOne("readerOf", stream)
	return &streamEnd{adapter: adapter}, err
}

func newStreamWriter(stream Value) (io.WriteCloser, error) {
	adapter, err := stream.rt.invokeOne("writerOf", stream)
	return &streamEnd{adapter: adapter}, err
}

func (s *streamEnd) call(method string, args ...any) (Value, error) {
	if s.adapter.rt.onThread() {
		return Value{}, errBlockingInCallback
	}
	return s.adapter.CallMethod(context.Background(), method, args...)
}

func (s *streamEnd) Read(buffer []byte) (int, error) {
	for len(s.unread) == 0 {
		chunk, err := s.call("read")
		if err != nil {
			return 0, err
		}
		if chunk.IsUndefined() {
			return 0, io.EOF
		}
		err = chunk.Decode(&s.unread)
		chunk.Release()
		if err != nil {
			return 0, err
		}
	}
	size := copy(buffer, s.unread)
	s.unread = s.unread[size:]
	return size, nil
}

func (s *streamEnd) Write(data []byte) (int, error) {
	if _, err := s.call("write", data); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (s *streamEnd) Close() error {
	_, err := s.call("close")
	return err
}
