package http2

import (
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// The pseudo-headers.
const (
	method = iota
	scheme
	authority
	path
	protocol
	status
	pseudoCount
)

const unknownLength = -1

// head is what the checks of RFC 9113, section 8, need from a block.
type head struct {
	pseudo  [pseudoCount]string
	present uint8 // a bit for each pseudo-header
	hasHost bool
	length  int64
}

func pseudoIndex(name string) int {
	switch name {
	case ":method":
		return method
	case ":scheme":
		return scheme
	case ":authority":
		return authority
	case ":path":
		return path
	case ":protocol":
		return protocol
	case ":status":
		return status
	}
	return -1
}

// readFields reports whether a block is well formed. It drops the ordinary fields that hold forbidden characters.
func (s *Session) readFields(b *incomingBlock, requestMethod string) (h head, valid bool) {
	h.length = unknownLength
	kept, inPseudo := b.Fields[:0], true
	for _, field := range b.Fields {
		if field.IsPseudo() {
			if !inPseudo || !h.addPseudo(field) {
				return h, false
			}
		} else if inPseudo = false; strings.ContainsFunc(field.Name, isUpperCase) {
			return h, false
		} else if !httpguts.ValidHeaderFieldName(field.Name) || !s.isValidValue(field.Value) {
			continue
		} else if field.Name == "content-length" && h.ignoresLength(requestMethod) {
			continue
		} else if !h.addOrdinary(field) {
			return h, false
		}
		kept = append(kept, field)
	}
	b.Fields = kept
	return h, true
}

func isUpperCase(c rune) bool { return 'A' <= c && c <= 'Z' }

func isInvisible(c rune) bool { return c <= ' ' || c == 0x7f }

func (s *Session) isValidValue(value string) bool {
	if !httpguts.ValidHeaderFieldValue(value) {
		return false
	}
	return s.config.LaxWhitespace || value == "" || value[0] > ' ' && value[len(value)-1] > ' '
}

func (h *head) addPseudo(field Field) bool {
	index := pseudoIndex(field.Name)
	if index < 0 || h.pseudo[index] != "" || field.Value == "" || strings.ContainsFunc(field.Value, isInvisible) {
		return false
	}
	h.pseudo[index] = field.Value
	h.present |= 1 << index
	return index != method || httpguts.ValidHeaderFieldName(field.Value)
}

func (h *head) addOrdinary(field Field) bool {
	switch field.Name {
	case "connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade":
		return false
	case "te":
		return strings.EqualFold(field.Value, "trailers")
	case "host":
		h.hasHost = true
	case "content-length":
		length, err := strconv.ParseUint(field.Value, 10, 63)
		if err != nil || h.length != unknownLength {
			return false
		}
		h.length = int64(length)
	}
	return true
}

func (h *head) has(index int) bool { return h.present&(1<<index) != 0 }

func (h *head) isRequest(allowsProtocol bool) bool {
	connects := h.pseudo[method] == "CONNECT"
	switch {
	case h.has(status), h.has(protocol) && (!allowsProtocol || !connects || !h.has(authority)):
		return false
	case connects && !h.has(protocol):
		return h.present == 1<<method|1<<authority
	case !h.has(method) || !h.has(scheme) || !h.has(path) || !h.has(authority) && !h.hasHost:
		return false
	case h.pseudo[path][0] == '/', h.pseudo[path] == "*" && h.pseudo[method] == "OPTIONS":
		return true
	}
	return !strings.EqualFold(h.pseudo[scheme], "http") && !strings.EqualFold(h.pseudo[scheme], "https")
}

func (h *head) isResponse() bool {
	code, err := strconv.Atoi(h.pseudo[status])
	return h.present == 1<<status && err == nil && len(h.pseudo[status]) == 3 && code >= 100 && code != 101
}

func (h *head) isInformational() bool { return strings.HasPrefix(h.pseudo[status], "1") }

func (h *head) ignoresLength(requestMethod string) bool {
	code := h.pseudo[status]
	return h.isInformational() || code == "204" || requestMethod == "CONNECT" && strings.HasPrefix(code, "2")
}

func (h *head) responseLength(requestMethod string) int64 {
	if code := h.pseudo[status]; requestMethod == "HEAD" || code == "204" || code == "304" {
		return 0
	}
	return h.length
}
