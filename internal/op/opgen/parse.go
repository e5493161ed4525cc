package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nodus-runtime/nodus/internal/op/jsname"
)

// binding is the ops of one package.
type binding struct {
	name, packageName string
	functions         []function
	types             map[string]ast.Expr // the package's own, by name
	encoders          map[string]bool     // those of them that convert themselves
	imports           map[string]string   // path by name
}

type function struct {
	name     string // in JavaScript
	goName   string
	isMethod bool // the first parameter is the receiver
	async    bool
	params   []param
	result   ast.Expr
	fails    bool
}

type param struct {
	name string
	typ  ast.Expr
}

func parseBinding(dir string) *binding {
	b := &binding{
		name: filepath.Base(dir), types: map[string]ast.Expr{}, encoders: map[string]bool{}, imports: map[string]string{},
	}
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	check(err)
	for _, name := range paths {
		if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, "_gen.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		check(err)
		b.packageName = file.Name.Name
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				b.addFunction(d)
			case *ast.GenDecl:
				b.addSpecs(d.Specs)
			}
		}
	}
	slices.SortFunc(b.functions, func(x, y function) int { return strings.Compare(x.name, y.name) })
	return b
}

func (b *binding) addSpecs(specs []ast.Spec) {
	for _, spec := range specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			b.types[s.Name.Name] = s.Type
		case *ast.ImportSpec:
			imported, _ := strconv.Unquote(s.Path.Value)
			name := path.Base(imported)
			if s.Name != nil {
				name = s.Name.Name
			}
			b.imports[name] = imported
		}
	}
}

func (b *binding) addFunction(d *ast.FuncDecl) {
	receiver := ""
	if d.Recv != nil {
		receiver = strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*")
		b.encoders[receiver] = b.encoders[receiver] || d.Name.Name == "Encode" || d.Name.Name == "Decode"
	}
	if d.Doc == nil {
		return
	}
	mark := d.Doc.List[len(d.Doc.List)-1].Text
	if mark != "//op:sync" && mark != "//op:async" {
		return
	}
	f := function{name: jsname.Of(d.Name.Name), goName: d.Name.Name, async: mark == "//op:async"}
	if f.isMethod = d.Recv != nil; f.isMethod {
		f.name = jsname.Of(receiver) + strings.ToUpper(f.goName[:1]) + f.goName[1:]
		f.params = []param{{"self", d.Recv.List[0].Type}}
	}
	f.params = append(f.params, flatten(d.Type.Params)...)
	results := flatten(d.Type.Results)
	if last := len(results) - 1; last >= 0 && types.ExprString(results[last].typ) == "error" {
		f.fails, results = true, results[:last]
	}
	if len(results) > 1 {
		log.Fatalf("%s.%s: an op returns at most one value and an error", b.name, f.goName)
	}
	if len(results) == 1 {
		f.result = results[0].typ
	}
	b.functions = append(b.functions, f)
}

func flatten(fields *ast.FieldList) (params []param) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		if len(field.Names) == 0 {
			params = append(params, param{"_", field.Type})
		}
		for _, name := range field.Names {
			params = append(params, param{name.Name, field.Type})
		}
	}
	return params
}

// isResource reports whether the type is a pointer to one of the package's structs that embeds op.Resource.
func (b *binding) isResource(typ ast.Expr) bool {
	pointer, ok := typ.(*ast.StarExpr)
	return ok && b.embedsResource(pointer.X)
}

func (b *binding) embedsResource(typ ast.Expr) bool {
	name := types.ExprString(typ)
	if fields, ok := b.types[name].(*ast.StructType); ok {
		return slices.ContainsFunc(fields.Fields.List, func(f *ast.Field) bool {
			return len(f.Names) == 0 && b.embedsResource(f.Type)
		})
	}
	return name == "op.Resource"
}
