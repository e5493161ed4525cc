package main

import (
	"fmt"
	"go/types"
	"log"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// What fits in a descriptor.
const (
	maxOps   = 256
	maxArity = 14
)

func (b *binding) glue() string {
	var ops []string
	for _, f := range b.functions {
		ops = append(ops, b.op(f, false))
		if f.async {
			ops = append(ops, b.op(f, true))
		}
	}
	if len(ops) > maxOps {
		log.Fatalf("%s: a binding has at most %d ops", b.name, maxOps)
	}
	table := strings.Join(ops, "")
	b.imports["op"] = modulePath + "/internal/op"
	var imports strings.Builder
	for _, name := range slices.Sorted(maps.Keys(b.imports)) {
		if !regexp.MustCompile(`[^.\w]` + regexp.QuoteMeta(name) + `\.[A-Z]`).MatchString(table) {
			continue
		}
		if name != path.Base(b.imports[name]) {
			imports.WriteString(name + " ")
		}
		fmt.Fprintf(&imports, "%q\n", b.imports[name])
	}
	return fmt.Sprintf("package %s\n\nimport (\n%s)\n\n// Binding is binding(%q).\nvar Binding = op.Binding{Name: %q, Ops: []op.Op{\n%s}}\n",
		b.packageName, &imports, b.name, b.name, table)
}

func (b *binding) op(f function, async bool) string {
	name := f.name
	reads, args, modes := b.arguments(f, async)
	callee := f.goName
	if f.isMethod {
		callee, args = args[0]+"."+callee, args[1:]
	}
	call := callee + "(" + strings.Join(args, ", ") + ")"

	var body string
	if async {
		name, modes, body = name+"Async", append(modes, modePlain), b.asyncBody(f, call)
	} else {
		body = b.syncBody(f, call)
	}
	if len(modes) > maxArity {
		log.Fatalf("%s.%s: an op takes at most %d arguments", b.name, f.goName, maxArity)
	}
	digits := 0
	for _, mode := range slices.Backward(modes) {
		digits = digits*modeCount + mode
	}
	signature := digits<<4 | len(modes)
	return fmt.Sprintf("{Name: %q, Signature: %#x, Run: func(c *op.Call) error {\n%s%s\n}},\n", name, signature, reads, body)
}

// arguments returns the code that reads a function's arguments, their variables, and the mode of each that crosses.
func (b *binding) arguments(f function, async bool) (reads string, args []string, modes []int) {
	if len(f.params) > 0 {
		reads = "r := &c.Reader\n"
	}
	for i, p := range f.params {
		typeName := types.ExprString(p.typ)
		read, isSupplied := supplied[typeName]
		if async && typeName == "*op.Env" {
			log.Fatalf("%s.%s: an Env cannot be used on the pool; take a *host.Host", b.name, f.goName)
		}
		if !isSupplied {
			c := b.conversion(p.typ)
			read = strings.ReplaceAll(c.read, "BYTES", "Bytes")
			if async && read != c.read {
				read = strings.ReplaceAll(c.read, "BYTES", "Lent")
				if c.mode == modePlain {
					c.mode = modePinned
				}
			}
			modes = append(modes, c.mode)
		}
		if read == "" {
			log.Fatalf("%s.%s: %s can only be a result", b.name, f.goName, typeName)
		}
		args = append(args, fmt.Sprint("a", i))
		reads += fmt.Sprintf("%s := %s\n", args[i], read)
	}
	return reads, args, modes
}

func (b *binding) syncBody(f function, call string) string {
	if f.result == nil {
		if f.fails {
			return "return " + call
		}
		return call + "\nreturn nil"
	}
	write := "w := c.Result\n" + b.conversion(f.result).write + "\nreturn nil"
	if f.fails {
		return "v, err := " + call + "\nif err != nil {\nreturn err\n}\n" + write
	}
	return "v := " + call + "\n" + write
}

func (b *binding) asyncBody(f function, call string) string {
	if f.result == nil {
		return "c.Async(func() error {\n" + b.syncBody(f, call) + "\n}, nil)\nreturn nil"
	}
	assign := "v = "
	if f.fails {
		assign = "v, err = "
	}
	return fmt.Sprintf("var v %s\nc.Async(func() (err error) {\n%s%s\nreturn\n}, func(w *op.Writer) { %s })\nreturn nil",
		types.ExprString(f.result), assign, call, b.conversion(f.result).write)
}
