package op

// ID is the number by which JavaScript knows a resource. None is used twice, and zero is none.
type ID int64

// Resource is embedded in a struct that JavaScript holds by ID. Returning a pointer to such a struct
// registers it, and it then lives until Remove, Dispose or the runtime's end. If it has a Dispose
// method, the last two call it.
type Resource struct{ id ID }

// Resourceful is a pointer to a struct that embeds Resource.
type Resourceful interface{ resource() *Resource }

func (r *Resource) resource() *Resource { return r }

// Register returns the resource's ID, giving it one if it has none.
func (env *Env) Register(r Resourceful) ID {
	header := r.resource()
	if header.id == 0 {
		env.lastID++
		header.id = env.lastID
		env.resources[header.id] = r
	}
	return header.id
}

// Remove makes a resource's ID invalid.
func (env *Env) Remove(r Resourceful) {
	delete(env.resources, r.resource().id)
	r.resource().id = 0
}

// Dispose removes the resource with that ID, if there is one, and calls its Dispose method.
func (env *Env) Dispose(id ID) {
	r := env.resources[id]
	if r == nil {
		return
	}
	env.Remove(r)
	if disposable, ok := r.(interface{ Dispose() }); ok {
		disposable.Dispose()
	}
}

// Lookup returns the resource with that ID if it is a T, which may be an interface.
func Lookup[T any](env *Env, id ID) (T, error) {
	r, ok := env.resources[id].(T)
	if !ok {
		return r, errClosedResource
	}
	return r, nil
}

var errClosedResource = &Error{Code: "ERR_INVALID_STATE", Message: "Invalid state: the resource is closed or of another type"}
