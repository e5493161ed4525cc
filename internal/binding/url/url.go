// Package url has the ops that put URLs and their parts in canonical form. Each returns "" for text that has none.
package url

import (
	"bytes"

	"golang.org/x/net/idna"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/weburl"
)

// Memory that one long URL grew is not worth keeping.
const maxIdleCapacity = 64 << 10

type workspace struct {
	result weburl.URL
	// Programs resolve many URLs against one base.
	base      weburl.URL
	baseText  []byte
	baseValid bool
}

var workspaces = op.NewLocal(func(*op.Env) *workspace { return new(workspace) })

func workspaceOf(env *op.Env) *workspace {
	w := workspaces.Of(env)
	if cap(w.result.Href)+cap(w.baseText) > maxIdleCapacity {
		*w = workspace{}
	}
	return w
}

func (w *workspace) keep(text []byte, valid bool) op.Latin1 {
	w.result.Href = text
	if !valid {
		return op.Latin1{}
	}
	return text
}

//op:sync
func parse(env *op.Env, input []byte) op.Latin1 {
	w := workspaceOf(env)
	valid := w.result.Parse(input, nil)
	return w.keep(w.result.Href, valid)
}

//op:sync
func resolve(env *op.Env, input, base []byte) op.Latin1 {
	w := workspaceOf(env)
	if !bytes.Equal(base, w.baseText) {
		w.baseText, w.baseValid = append(w.baseText[:0], base...), w.base.Parse(base, nil)
	}
	valid := w.baseValid && w.result.Parse(input, &w.base)
	return w.keep(w.result.Href, valid)
}

//op:sync
func canonicalHost(env *op.Env, host []byte, special bool) op.Latin1 {
	w := workspaceOf(env)
	return w.keep(weburl.AppendHost(w.result.Href[:0], host, special))
}

//op:sync
func canonicalPath(env *op.Env, path, protocol []byte) op.Latin1 {
	w := workspaceOf(env)
	return w.keep(weburl.AppendPath(w.result.Href[:0], path, protocol), true)
}

//op:sync
func percentEncode(env *op.Env, text []byte, set uint32) op.Latin1 {
	w := workspaceOf(env)
	return w.keep(weburl.EncodeSet(set).Append(w.result.Href[:0], text), set < uint32(weburl.SetCount))
}

//op:sync
func toASCII(name string) string { return weburl.ToASCII(name) }

// toUnicode decodes the Punycode labels of a canonical host name.
//
//op:sync
func toUnicode(hostname string) string {
	decoded, _ := idna.Punycode.ToUnicode(hostname) // A label that does not decode stays as it is.
	return decoded
}

// encodeLabel returns the Punycode form of a label that is not ASCII, prefix included, or "" if it overflows.
//
//op:sync
func encodeLabel(label string) string {
	encoded, err := idna.Punycode.ToASCII(label)
	if err != nil {
		return ""
	}
	return encoded
}
