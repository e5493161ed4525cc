package nodus

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// field is a struct's field as JavaScript sees it, by the rules of encoding/json.
type field struct {
	name                string
	index               []int
	omitEmpty, omitZero bool
}

// Types are the same for every runtime, so this cache is too.
var fieldCache sync.Map

func fieldsOf(structType reflect.Type) []field {
	if known, ok := fieldCache.Load(structType); ok {
		return known.([]field)
	}
	var fields []field
	var closed [][]int // embedded structs whose own fields are not promoted
	for _, f := range reflect.VisibleFields(structType) {
		if slices.ContainsFunc(closed, func(outer []int) bool { return hasPrefix(f.Index, outer) }) {
			continue
		}
		tag := f.Tag.Get("json")
		options := strings.Split(tag, ",")
		if f.Anonymous && options[0] == "" && isStruct(f.Type) {
			continue
		}
		if f.Anonymous {
			closed = append(closed, f.Index)
		}
		if f.IsExported() && tag != "-" {
			omitEmpty, omitZero := slices.Contains(options[1:], "omitempty"), slices.Contains(options[1:], "omitzero")
			fields = append(fields, field{cmp.Or(options[0], f.Name), f.Index, omitEmpty, omitZero})
		}
	}
	fieldCache.Store(structType, fields)
	return fields
}

func hasPrefix(index, prefix []int) bool {
	return len(index) > len(prefix) && slices.Equal(index[:len(prefix)], prefix)
}

func isStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

// findField prefers an exact match to one that differs in case.
func findField(fields []field, name string) (field, bool) {
	i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, name) })
	}
	if i < 0 {
		return field{}, false
	}
	return fields[i], true
}

func (f field) omits(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Map, reflect.Slice, reflect.Array:
		return f.omitEmpty && value.Len() == 0 || f.omitZero && value.IsZero()
	case reflect.Struct:
		return f.omitZero && value.IsZero()
	default:
		return (f.omitEmpty || f.omitZero) && value.IsZero()
	}
}
