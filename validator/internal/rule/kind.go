package rule

import "k8s.io/apimachinery/pkg/runtime/schema"

// Kind says how to read the objects of one API kind.
type Kind struct {
	schema.GroupKind
	// NewView returns a pointer to the Go type that rules read the kind through. It may be nil.
	NewView func() any
	// Context marks a kind that is read to judge other objects, and gets no verdict itself.
	Context bool
	// Convert, if set, returns the value to fill the view from, for an object whose API version
	// is not the view's. It must not change value. The function that it returns, if any, maps a
	// path in the view back to the path as written.
	Convert func(apiVersion string, value map[string]any) (map[string]any, func(Path) Path)
	// Children, if set, builds the objects that a controller would create, with Object.Derive.
	// They pass through the mutators and the apply rules, and may have children in turn.
	Children func(*Pass) []*Object
}

// Mutator is a mutating webhook, or other defaulting that precedes validation. It is offered every
// object, on create and on update. It changes the object through Pass.Set and Pass.Default alone;
// the view shows the result once every mutator has run.
type Mutator func(*Pass)

// View is a NewView for the type T.
func View[T any]() any { return new(T) }
