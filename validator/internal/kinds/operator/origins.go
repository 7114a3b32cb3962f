package operator

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Origins says where the parts of something that an operator builds come from. A later entry overrides an earlier one.
type Origins []origin

type origin struct {
	part, from rule.Path
	added      bool
}

// Copied records that a part, with all that it holds, is a copy of what stands at another path.
func (o *Origins) Copied(part, from rule.Path) { *o = append(*o, origin{part, from, false}) }

// Added records that the operator makes a part itself, because of what stands at another path.
func (o *Origins) Added(part, cause rule.Path) { *o = append(*o, origin{part, cause, true}) }

func (o Origins) find(path rule.Path) (from rule.Path, added, found bool) {
	for _, entry := range slices.Backward(o) {
		if rest, below := path.Below(entry.part); below && entry.added {
			return entry.from, true, true
		} else if below {
			return entry.from.Join(rest), false, true
		}
	}
	return path, false, false
}

// Of returns the path that decides a part. A path without an entry is its own origin.
func (o Origins) Of(path rule.Path) rule.Path {
	from, _, _ := o.find(path)
	return from
}

// IsAdded reports whether the operator makes the part itself.
func (o Origins) IsAdded(path rule.Path) bool {
	_, added, _ := o.find(path)
	return added
}

// Derive is Object.Derive, for a child with these origins.
func (o Origins) Derive(p *rule.Pass, kind *rule.Kind, name string, view any) *rule.Object {
	child := p.Derive(kind, name, view, o.Of)
	child.Added = o.IsAdded
	return child
}

// Extend gives an object's own pod sets the parts that Kueue counts and that the object does not hold.
// No entry may come from a part that has an entry itself.
func (o Origins) Extend(object *rule.Object) {
	if len(o) == 0 {
		return
	}
	object.Added = o.IsAdded
	object.Base = func(path rule.Path) (rule.Place, bool) {
		from, _, found := o.find(path)
		return rule.Place{Object: object, Path: from}, found && from != path
	}
}
