package symmetric

import (
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/ProtonMail/go-crypto/ocb"
	"github.com/pion/dtls/v3/pkg/crypto/ccm"
	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/poly1305" //nolint:staticcheck // The AEAD that replaces it cannot stream.
)

// A piece of this size is still in the cache when the second pass reads it.
const pieceSize = 16 << 10

// authenticator is a one-time MAC over blocks of 16 bytes.
type authenticator interface {
	Write(data []byte) (int, error)
	Sum(out []byte) []byte
}

// sealedStream is the shape that GCM and ChaCha20-Poly1305 share: a stream cipher, and a MAC over the
// associated data, the ciphertext and their lengths. Go's AEADs need the whole message at once.
type sealedStream struct {
	*Session
	stream       cipher.Stream
	mac          authenticator
	appendLength func(out []byte, length uint64) []byte
	limit        uint64
	associated   uint64
	length       uint64
	inBody       bool
	scratch      [16]byte
}

func startChaChaPoly(s *Session, key *Key, iv []byte) (mode, error) {
	if len(iv) != chacha20.NonceSize {
		return nil, errors.New("the nonce has the wrong size")
	}
	stream, err := chacha20.NewUnauthenticatedCipher(key.secret, iv)
	if err != nil {
		return nil, err
	}
	var macKey [32]byte
	stream.XORKeyStream(macKey[:], macKey[:])
	stream.SetCounter(1)
	return &sealedStream{
		Session: s, stream: stream, mac: poly1305.New(&macKey),
		appendLength: binary.LittleEndian.AppendUint64, limit: 1<<38 - 64,
	}, nil
}

func (m *sealedStream) feed(data []byte) { _, _ = m.mac.Write(data) }

func (m *sealedStream) pad(length uint64) { m.feed(m.scratch[:-length%16]) }

func (m *sealedStream) authenticate(data []byte) {
	m.feed(data)
	m.associated += uint64(len(data))
}

func (m *sealedStream) update(out, in []byte) ([]byte, error) {
	if !m.inBody {
		m.pad(m.associated)
		m.inBody = true
	}
	if m.length += uint64(len(in)); m.length > m.limit {
		return nil, ErrState
	}
	out, added := extend(out, len(in))
	for len(in) > 0 {
		size := min(len(in), pieceSize)
		piece := added[:size]
		if m.Decrypt {
			// The copy is what gets both checked and decrypted, whatever another thread does to the input.
			copy(piece, in)
			m.feed(piece)
			m.stream.XORKeyStream(piece, piece)
		} else {
			m.stream.XORKeyStream(piece, in[:size])
			m.feed(piece)
		}
		in, added = in[size:], added[size:]
	}
	return out, nil
}

func (m *sealedStream) final(out []byte) ([]byte, error) {
	if _, err := m.update(nil, nil); err != nil {
		return nil, err
	}
	m.pad(m.length)
	m.feed(m.appendLength(m.appendLength(m.scratch[:0], m.associated), m.length))
	tag := m.mac.Sum(m.scratch[:0])[:m.TagSize]
	if !m.Decrypt {
		m.Tag = tag
	} else if len(tag) == 0 || subtle.ConstantTimeCompare(tag, m.Tag) == 0 {
		return nil, ErrNotAuthentic
	}
	return out, nil
}

// sealedWhole runs an AEAD that needs the whole message.
type sealedWhole struct {
	*Session
	aead              cipher.AEAD
	nonce, associated []byte
	// atOnce takes the first update for the whole message, as CCM does. Otherwise input waits for final.
	atOnce bool
	held   []byte
	done   bool
	err    error
}

func startCCM(s *Session, key *Key, iv []byte) (mode, error) {
	aead, err := ccm.NewCCM(key.block, s.TagSize, len(iv))
	return &sealedWhole{Session: s, aead: aead, nonce: slices.Clone(iv), atOnce: true}, err
}

func startOCB(s *Session, key *Key, iv []byte) (mode, error) {
	aead, err := ocb.NewOCBWithNonceAndTagSize(key.block, len(iv), s.TagSize)
	return &sealedWhole{Session: s, aead: aead, nonce: slices.Clone(iv)}, err
}

func (m *sealedWhole) authenticate(data []byte) { m.associated = append(m.associated, data...) }

func (m *sealedWhole) update(out, in []byte) ([]byte, error) {
	if m.done {
		return nil, ErrState
	}
	m.held = append(m.held, in...)
	if m.atOnce {
		out = m.crypt(out)
	}
	return out, nil
}

func (m *sealedWhole) final(out []byte) ([]byte, error) {
	if !m.done {
		out = m.crypt(out)
	}
	return out, m.err
}

// crypt appends nothing of a message that is not authentic.
func (m *sealedWhole) crypt(out []byte) []byte {
	in := m.held
	m.held, m.done = nil, true
	if !m.Decrypt {
		sealed := m.aead.Seal(nil, m.nonce, in, m.associated)
		m.Tag = slices.Clone(sealed[len(in):])
		return append(out, sealed[:len(in)]...)
	}
	plain, err := m.aead.Open(nil, m.nonce, append(in, m.Tag...), m.associated)
	if err != nil || len(m.Tag) != m.aead.Overhead() {
		m.err = ErrNotAuthentic
		return out
	}
	return append(out, plain...)
}
