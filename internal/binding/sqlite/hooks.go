package sqlite

import (
	"bytes"

	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/sqlite"
)

// The questions that follow the purposes of a call. lib/internal/sqlite/hooks.js has the same list.
const (
	askAuthorize = int(sqlite.Final) + 1 + iota
	askFilter
	askConflict
)

// Call implements sqlite.Hooks.
func (d *database) Call(f *sqlite.Function, purpose sqlite.Purpose, group int64, args sqlite.Values) (sqlite.Value, error) {
	list, err := listOf(args, f.BigInts)
	if err != nil {
		return sqlite.Value{}, err
	}
	d.arguments = list
	returned, err := op.Invoke[result](d.env, d.answer, int(purpose), f.ID, float64(group), &d.arguments)
	return returned.Value, err
}

type result struct{ sqlite.Value }

// Decode implements op.Decoder.
func (v *result) Decode(r *op.Reader) {
	v.Value = readValue(r)
	v.Bytes = bytes.Clone(v.Bytes)
}

// Authorize implements sqlite.Hooks.
func (d *database) Authorize(action int, details [4]*string) (int, error) {
	if allowed, err := checkAction(d.env.Host, action, details[0]); !allowed || err != nil {
		return sqlite.Deny, err
	}
	if !d.authorizes {
		return sqlite.Allow, nil
	}
	return op.Invoke[int](d.env, d.answer, askAuthorize, action, nil, details[:])
}

// Filter implements sqlite.Hooks.
func (d *database) Filter(table string) (bool, error) {
	return op.Invoke[bool](d.env, d.answer, askFilter, table)
}

// Conflict implements sqlite.Hooks.
func (d *database) Conflict(kind int) (int, error) {
	return op.Invoke[int](d.env, d.answer, askConflict, kind)
}
