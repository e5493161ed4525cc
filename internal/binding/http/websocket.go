package http

import (
	"crypto/rand"
	"crypto/sha1"
	"crypto/subtle"
	"encoding/base64"
)

// mask applies a WebSocket frame's key to data, in place. The key's first byte is its lowest.
//
//op:sync
func mask(data []byte, key uint32) {
	var pad [256]byte
	for i := range min(len(pad), len(data)) {
		pad[i] = byte(key >> (i % 4 * 8))
	}
	for len(data) > 0 {
		data = data[subtle.XORBytes(data, data, pad[:]):]
	}
}

//op:sync
func random(size uint16) ([]byte, error) {
	data := make([]byte, size)
	_, err := rand.Read(data)
	return data, err
}

// acceptanceOf returns what a WebSocket server must answer to a handshake's key.
//
//op:sync
func acceptanceOf(key string) string {
	digest := sha1.Sum([]byte(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	return base64.StdEncoding.EncodeToString(digest[:])
}
