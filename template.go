package nodus

// FunctionTemplate describes a function that JavaScript can call or construct, as in V8. One template may
// serve many runtimes, each of which makes one function from it. Finish it before its first use.
type FunctionTemplate struct {
	callback Callback
	name     string
	parent   *FunctionTemplate
	members  []member
}

type member struct {
	name     string
	static   bool
	value    any
	get, set Callback
}

// NewFunctionTemplate returns a template for callback, which may be nil. Called with new, the function
// gives c.This(), unless callback returns another object.
func NewFunctionTemplate(callback Callback) *FunctionTemplate {
	if callback == nil {
		callback = func(*Call) (any, error) { return nil, nil }
	}
	return &FunctionTemplate{callback: callback}
}

// SetName names the function. Like the other setters, it returns the template.
func (t *FunctionTemplate) SetName(name string) *FunctionTemplate {
	t.name = name
	return t
}

// SetMethod adds a method to the prototype. It is a Callback or any other Go function.
func (t *FunctionTemplate) SetMethod(name string, method any) *FunctionTemplate {
	t.members = append(t.members, member{name: name, value: method})
	return t
}

// SetAccessor adds a property to the prototype. Without set, which gets the value as its argument, it is read-only.
func (t *FunctionTemplate) SetAccessor(name string, get, set Callback) *FunctionTemplate {
	t.members = append(t.members, member{name: name, get: get, set: set})
	return t
}

// SetStatic adds a property to the function itself.
func (t *FunctionTemplate) SetStatic(name string, value any) *FunctionTemplate {
	t.members = append(t.members, member{name: name, static: true, value: value})
	return t
}

// Inherit makes instances inherit the parent's members. As in V8, the parent's callback is not called.
func (t *FunctionTemplate) Inherit(parent *FunctionTemplate) *FunctionTemplate {
	t.parent = parent
	return t
}

func (rt *Runtime) instantiate(t *FunctionTemplate) (Value, error) {
	if known, ok := rt.templates[t]; ok {
		return known, nil
	}
	function, err := rt.invokeOne("makeFunction", rt.register(t.callback), t.name)
	if err != nil {
		return Value{}, err
	}
	// Recorded first, since a member may be the template itself.
	rt.templates[t] = function
	if err := rt.addMembers(function, t); err != nil {
		delete(rt.templates, t)
		return Value{}, err
	}
	return function, nil
}

func (rt *Runtime) addMembers(function Value, t *FunctionTemplate) error {
	if _, err := rt.invoke("inherit", function, t.parent); err != nil {
		return err
	}
	for _, m := range t.members {
		if _, err := rt.invoke("defineMember", function, m.name, m.static, m.value, m.get, m.set); err != nil {
			return within(err, m.name)
		}
	}
	return nil
}
