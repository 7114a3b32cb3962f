package route

import (
	"cmp"
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Change is what an update does to the queue set-up.
type Change struct {
	// Before is the input as it was.
	Before *rule.Input
	// Edits holds the objects that are changed or added, each with the first field that differs.
	Edits map[*rule.Object]rule.Path

	// byName is by kind, namespace and name, and byCohort has an object at or under each cohort.
	byName   map[[3]string]*rule.Object
	byCohort map[string]*rule.Object
}

// ChangeOf returns nil unless the input has old objects, and some object of the queue set-up differs.
func ChangeOf(in *rule.Input) *Change {
	if in.Update == nil {
		return nil
	}
	return rule.Memo(in, findChange)
}

func inSetUp(o *rule.Object) bool { return o.Kind.Group == kueue.Group && o.Kind.Kind != "Workload" }

// hadOne reports whether the old objects include a *T.
func hadOne[T any](in *rule.Input) bool {
	return slices.ContainsFunc(rule.Objects[T](in), func(o *rule.Object) bool { return o.Old != nil || o.Text.Source.Old() })
}

func findChange(in *rule.Input) *Change {
	c := &Change{Edits: map[*rule.Object]rule.Path{}, byName: map[[3]string]*rule.Object{}, byCohort: map[string]*rule.Object{}}
	// An object without an old one is new if the old files hold a whole set-up. Otherwise it is there as context.
	wholeSetUp := hadOne[api.LocalQueue](in) && hadOne[api.ClusterQueue](in) && hadOne[api.ResourceFlavor](in)
	var before, edited []*rule.Object
	for _, o := range in.All {
		was := o
		switch {
		case !inSetUp(o) || o.Text.Source.Old():
		case o.Old != nil:
			if path := firstDifference(o); path != "" {
				was, c.Edits[o] = o.Old, path
			}
		case wholeSetUp && !o.Stored:
			was, c.Edits[o] = nil, rule.NamePath
		}
		if was != nil {
			before = append(before, was)
		}
		if was != o {
			edited = append(edited, o)
		}
	}
	if len(edited) == 0 {
		return nil
	}
	c.Before = in.With(before)
	for _, o := range edited {
		c.index(in, o, o)
		if o.Old != nil {
			c.index(c.Before, o.Old, o)
		}
	}
	return c
}

// firstDifference returns a path as written, or "". A WorkloadPriorityClass has its value beside its metadata.
func firstDifference(o *rule.Object) rule.Path {
	for _, field := range []string{"spec", "value"} {
		if found := rule.Path(field).Diff(o.Old.Value[field], o.Value[field]); len(found) > 0 {
			written := slices.IndexFunc(found, func(d fieldpath.Difference) bool { return o.AsWritten().Wrote(d.Path) })
			return found[max(written, 0)].Path
		}
	}
	return ""
}

// index notes where one version of an edited object stands.
func (c *Change) index(in *rule.Input, version, edited *rule.Object) {
	c.byName[[3]string{edited.Kind.Kind, edited.Namespace, edited.Name}] = edited
	above := map[string]bool{}
	switch version.View.(type) {
	case *api.ClusterQueue:
		markUpwards(in, parentOf(version), above)
	case *api.Cohort:
		markUpwards(in, version.Name, above)
	}
	for name := range above {
		c.byCohort[name] = cmp.Or(c.byCohort[name], edited)
	}
}

// Touching returns the first edited object on some routes, else the nearest in their cohorts, else nil.
func (c *Change) Touching(routes ...*Route) *rule.Object {
	var nearest *rule.Object
	for _, r := range routes {
		for _, ref := range r.References {
			if o := c.byName[[3]string{ref.Among.Kind, ref.Namespace, ref.Name}]; o != nil {
				return o
			}
		}
		if r.Queue != nil {
			for _, name := range r.Queue.Cohorts {
				nearest = cmp.Or(nearest, c.byCohort[name])
			}
		}
	}
	return nearest
}
