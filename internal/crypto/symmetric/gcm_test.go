package symmetric

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"math/rand/v2"
	"testing"
)

func TestGCMInPiecesMatchesGo(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	some := func(size int) []byte {
		data := make([]byte, size)
		_, _ = source.Read(data)
		return data
	}
	for range 300 {
		key, iv, associated := some(16), some(1+random.IntN(40)), some(random.IntN(40))
		message := some(random.IntN(3)*pieceSize + random.IntN(70))
		block, _ := aes.NewCipher(key)
		reference, _ := cipher.NewGCMWithNonceSize(block, len(iv))
		want := reference.Seal(nil, iv, message, associated)

		session, err := Named("aes-128-gcm").Start(key, iv, Options{TagSize: 16})
		if err != nil {
			t.Fatal(err)
		}
		session.Authenticate(associated)
		var got []byte
		for rest := message; len(rest) > 0 && err == nil; {
			size := random.IntN(len(rest) + 1)
			got, err = session.Update(got, rest[:size])
			rest = rest[size:]
		}
		if got, err = session.Final(got); err != nil || !bytes.Equal(append(got, session.Tag...), want) {
			t.Fatalf("IV of %d, associated data of %d, message of %d: tag %x, %v; want %x",
				len(iv), len(associated), len(message), session.Tag, err, want[len(message):])
		}
	}
}
