package http

import "github.com/nodus-runtime/nodus/internal/op"

// gather has the rest of a body of known length put at the end of whole, and not delivered in pieces.
// It reports false if the reader is not attached or not in such a body.
//
//op:sync
func (r *reader) gather(whole op.Pinned) bool {
	left := r.parser.BodyLeft()
	if r.stream == nil || left == 0 || left > uint64(len(whole.Data)) {
		whole.Release()
		return false
	}
	r.stopGathering()
	r.whole, r.room = whole, whole.Data[uint64(len(whole.Data))-left:]
	return true
}

// fill takes data, and what else the socket holds of the body. Once that is all there, it returns what follows.
func (r *reader) fill(data []byte) (rest []byte, complete bool) {
	count := copy(r.room, data)
	rest = data[count:]
	if count < len(r.room) {
		count += r.stream.ReadMore(r.room[count:])
	}
	r.parser.Next(r.room[:count])
	if r.room = r.room[count:]; len(r.room) > 0 {
		return nil, false
	}
	r.stopGathering()
	return rest, true
}

func (r *reader) stopGathering() {
	r.whole.Release()
	r.whole, r.room = op.Pinned{}, nil
}
