package sqlite

import (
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
func (d *database) Call(f *sqlite.Function, purpose sqlite.Purpose, group int64, args *sqlite.Values) (sqlite.Value, error) {
	list := valueList{args.List, f.BigInts}
	if err := list.check(); err != nil {
		return sqlite.Value{}, err
	}
	result, err := op.Invoke[any](d.env, d.answer, int(purpose), f.ID, float64(group), list)
	return toValue(result), err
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
