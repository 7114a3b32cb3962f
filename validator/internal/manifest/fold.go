package manifest

import (
	"maps"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/flat"
)

// folded is an object whose spec waits for its turn. It never changes, so any goroutine may read it.
type folded struct {
	withoutSpec map[string]any
	spec        *flat.Value
}

// Fold takes the spec out of Value until Unfold. With the specs of thousands of jobs in maps, collecting took a quarter of a check.
// An object that is read again stays whole: one that is kept or old, or has placeholders.
func (o *Object) Fold() {
	spec, written := o.Value["spec"]
	if !written || o.Source.kept != nil || o.Source.old || len(o.placeholders) > 0 {
		return
	}
	if o.folded == nil {
		delete(o.Value, "spec")
		o.folded = &folded{o.Value, flat.Of(spec)}
	}
	o.Value = o.folded.withoutSpec
}

// Unfold makes Value whole.
func (o *Object) Unfold() {
	if o.folded != nil {
		o.Value = o.Whole()
	}
}

// Whole returns Value with its spec. It is the way to read an object that another goroutine may fold or unfold.
func (o *Object) Whole() map[string]any {
	if o.folded == nil {
		return o.Value
	}
	whole := maps.Clone(o.folded.withoutSpec)
	whole["spec"] = o.folded.spec.Expand()
	return whole
}
