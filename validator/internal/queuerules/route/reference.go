package route

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Reference is one object's use of another's name. Its Place is in the object that refers.
type Reference struct {
	rule.Place
	// Among holds the input's objects of the kind that is sought.
	Among           *rule.Index
	Namespace, Name string
	State           State
	// Target is set if the State is Found.
	Target *rule.Object
}

// State is what the input says of a name.
type State int

// The states.
const (
	// Unknown is for an object that the input does not show, or not readably.
	Unknown State = iota
	Found
	// Empty is for a reference without a name.
	Empty
	// Missing is for an object that certainly does not exist.
	Missing
	// Unlisted is for a name, in the object being checked, that is not among the input's others of that kind.
	Unlisted
)

// Broken reports whether the reference certainly leads nowhere.
func (ref *Reference) Broken() bool { return ref.State == Empty || ref.State == Missing }

// follow looks up the *T that a place names, and records the reference.
func follow[T any](r *resolver, from *rule.Object, path rule.Path, namespace, name string) *Reference {
	ref := &Reference{Place: rule.Place{Object: from, Path: path}, Among: rule.IndexOf[T](r.Input), Namespace: namespace, Name: name}
	r.References = append(r.References, ref)
	if !from.Readable(path) {
		r.skipf(rule.NamePath, "Admission is not checked past a %s whose name cannot be read.", ref.Among.Kind)
		return ref
	}
	switch o := rule.Lookup[T](r.Pass, namespace, name); {
	case o != nil && o.Readable(specPath):
		ref.State, ref.Target = Found, o
	case name == "":
		ref.State = Empty
	case o != nil || MayHide(ref.Among) || r.Input.Partial:
		r.lacks(ref.Place, ref.Among.Kind, name, o)
	case r.Input.Complete:
		ref.State = Missing
	case len(ref.Among.Objects) > 0 && from == r.Object:
		ref.State = Unlisted
	default:
		r.lacks(ref.Place, ref.Among.Kind, name, nil)
	}
	return ref
}

// Complete reports whether an object that is not in the input certainly does not exist.
func Complete(in *rule.Input) bool { return in.Complete && !in.Partial }

type unreadableName bool

// MayHide reports whether some object's name cannot be read, so that it may be any that is sought.
func MayHide(index *rule.Index) bool {
	return len(index.Objects) > 0 && bool(rule.IndexMemo(index, func(index *rule.Index) unreadableName {
		return unreadableName(slices.ContainsFunc(index.Objects, func(o *rule.Object) bool { return !o.Readable(rule.NamePath, rule.NamespacePath) }))
	}))
}

// absent reports whether a *T of that name certainly does not exist.
func absent[T any](in *rule.Input, name string) bool {
	return Complete(in) && !rule.Exists[T](in, "", name) && !MayHide(rule.IndexOf[T](in))
}

// Absence lists the objects of one kind that a route depends on and the input lacks.
type Absence struct {
	Kind  string
	Names []string
}

// lacks records an object that the route depends on. It is nil if the input lacks it, and otherwise cannot be read.
func (r *resolver) lacks(from rule.Place, kind, name string, o *rule.Object) {
	path := rule.NamePath
	if from.Object == r.Object {
		path = from.Path
	}
	if o != nil {
		r.skipf(path, "%s %s cannot be read in full, so admission is not fully checked.", kind, phrase.Value(name))
		return
	}
	if len(r.Absent) == 0 {
		r.AbsentAt = path
	}
	i := slices.IndexFunc(r.Absent, func(a Absence) bool { return a.Kind == kind })
	if i < 0 {
		r.Absent = append(r.Absent, Absence{kind, []string{name}})
	} else if !slices.Contains(r.Absent[i].Names, name) {
		r.Absent[i].Names = append(r.Absent[i].Names, name)
	}
}
