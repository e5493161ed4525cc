package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"github.com/nodus-runtime/nodus/internal/op/jsname"
)

// Deeper types, which may be recursive, are declared as any.
const maxTypeDepth = 5

func (b *binding) declarations() string {
	var out strings.Builder
	fmt.Fprintf(&out, "interface Bindings {\n  %s: {\n", b.name)
	for _, f := range b.functions {
		var params []string
		for i, p := range f.params {
			if _, isSupplied := supplied[types.ExprString(p.typ)]; !isSupplied {
				// The number keeps a Go name from being a reserved word.
				params = append(params, fmt.Sprintf("%s%d: %s", p.name, i, b.conversion(p.typ).in))
			}
		}
		result := "void"
		if f.result != nil {
			result = b.conversion(f.result).out
		}
		fmt.Fprintf(&out, "    %s(%s): %s;\n", f.name, strings.Join(params, ", "), result)
		if f.async {
			params = append(params, "callback: OpCallback<"+result+">")
			fmt.Fprintf(&out, "    %sAsync(%s): void;\n", f.name, strings.Join(params, ", "))
		}
	}
	return out.String() + "  };\n}\n"
}

// typeScript spells a type that crosses by reflection, as an input or as a result.
func (b *binding) typeScript(typ ast.Expr, input bool, depth int) string {
	name := types.ExprString(typ)
	if known, ok := conversions[name]; ok && input {
		return known.in
	} else if ok {
		return known.out
	}
	if depth > maxTypeDepth || b.encoders[name] {
		return "any"
	}
	absent := " | null"
	if input {
		absent += " | undefined"
	}
	switch t := typ.(type) {
	case *ast.Ident:
		if declared := b.types[name]; declared != nil {
			return b.typeScript(declared, input, depth+1)
		}
	case *ast.StarExpr:
		if b.isResource(t) {
			return "number" + absent
		}
		return b.typeScript(t.X, input, depth) + absent
	case *ast.ArrayType:
		if input {
			return "ReadonlyArray<" + b.typeScript(t.Elt, input, depth+1) + ">" + absent
		}
		return "Array<" + b.typeScript(t.Elt, input, depth+1) + ">"
	case *ast.MapType:
		return "Record<string, " + b.typeScript(t.Value, input, depth+1) + ">"
	case *ast.StructType:
		return b.objectType(t, input, depth)
	}
	return "any"
}

func (b *binding) objectType(t *ast.StructType, input bool, depth int) string {
	var members, embedded string
	for _, field := range t.Fields.List {
		if len(field.Names) == 0 {
			embedded += " & " + b.typeScript(field.Type, input, depth+1)
		}
		var tag reflect.StructTag
		if field.Tag != nil {
			tag = reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		}
		for _, goName := range field.Names {
			name, omitZero := jsname.OfField(goName.Name, tag.Get("js"))
			if !goName.IsExported() || name == "-" {
				continue
			}
			members += fmt.Sprintf(" %q", name)
			if input || omitZero {
				members += "?"
			}
			members += ": " + b.typeScript(field.Type, input, depth+1) + ";"
		}
	}
	return "{" + members + " }" + embedded
}
