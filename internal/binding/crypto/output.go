package crypto

import "github.com/nodus-runtime/nodus/internal/op"

// V8 keeps a typed array of this size on its own heap, but only if JavaScript makes it.
const onHeapSize = 64

// writeBytes writes a Buffer, or short output as Latin-1 for toBuffer in lib/internal/crypto/bytes.js.
// That is several times cheaper than a Buffer with memory of its own.
func writeBytes(w *op.Writer, data []byte) {
	if len(data) <= onHeapSize {
		op.Latin1(data).Encode(w)
	} else {
		w.Bytes(data)
	}
}
