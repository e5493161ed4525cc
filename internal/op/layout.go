package op

import (
	"reflect"
	"sync"

	"github.com/nodus-runtime/nodus/internal/op/jsname"
)

// layout is how a struct's fields appear in JavaScript.
type layout struct {
	fields []*field
	byName map[string]*field
}

type field struct {
	name     string
	index    []int
	omitZero bool
}

// Types are the same for every runtime, so this cache is too.
var layouts sync.Map

func layoutOf(structType reflect.Type) *layout {
	if known, ok := layouts.Load(structType); ok {
		return known.(*layout)
	}
	made := &layout{byName: map[string]*field{}}
	for _, f := range reflect.VisibleFields(structType) {
		name, omitZero := jsname.OfField(f.Name, f.Tag.Get("js"))
		if f.IsExported() && !f.Anonymous && name != "-" {
			made.byName[name] = &field{name, f.Index, omitZero}
			made.fields = append(made.fields, made.byName[name])
		}
	}
	layouts.Store(structType, made)
	return made
}
