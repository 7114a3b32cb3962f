package rule

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// The paths that every object has.
const (
	APIVersionPath   Path = "apiVersion"
	KindPath         Path = "kind"
	NamePath         Path = "metadata.name"
	GenerateNamePath Path = "metadata.generateName"
	NamespacePath    Path = "metadata.namespace"
	LabelsPath       Path = "metadata.labels"
	AnnotationsPath  Path = "metadata.annotations"
)

// RandomSuffix stands for the characters that a server appends to generateName.
const RandomSuffix = "xxxxx"

// Object is an object on its way through a cluster: one from the input, or one that a controller would create.
type Object struct {
	// Kind is nil for an object that no package reads.
	Kind *Kind
	// Schema is nil for a derived object, and for one whose kind or version has none.
	Schema     *schema.Type
	APIVersion string
	// Name is metadata.name, or else generateName with a stand-in for the random suffix.
	Name string
	// Namespace is the one that the object lands in. It is empty for a cluster-wide kind.
	Namespace string
	// Value is the truth: the object as a cluster would store it, merged with the old one
	// and with its defaults. It is nil for a derived object, which has only its view.
	Value map[string]any
	// View is Value in the kind's Go type, without what does not fit that type. Rules must not change it.
	View any
	// Old is the stored object that this one updates.
	Old *Object
	// Stored is set for an object that "kubectl get" printed.
	Stored bool
	// Text is the object as written. A derived object has none.
	Text *manifest.Object
	// Parent is the object whose controller creates this one.
	Parent *Object
	// Index is the place in the report's objects of the input object that this is, or derives from.
	Index int
	// Origin, if set, maps a path in the view to a path in the parent's view or, with no parent, to the path as written.
	Origin func(Path) Path

	// unreadable is shared with the copy that AsWritten makes.
	unreadable *fieldpath.Set
}

// NewObject returns an input object, before anything is known of it.
func NewObject(text *manifest.Object) *Object {
	return &Object{Text: text, unreadable: new(fieldpath.Set)}
}

// AsWritten returns an input object whose paths are those of its text, even where its view is of another API version.
func (o *Object) AsWritten() *Object {
	written := *o
	written.Origin = nil
	return &written
}

// Derive returns an object that o's controller would create.
// Its view is a pointer to the kind's Go type; origin maps its paths to those of o that decide them.
func (o *Object) Derive(kind *Kind, name string, view any, origin func(Path) Path) *Object {
	return &Object{Kind: kind, Name: name, Namespace: o.Namespace, View: view, Parent: o, Index: o.Index, Origin: origin}
}

// Root returns the input object that o is, or derives from.
func (o *Object) Root() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

// Written maps a path in o's view to the path in Root's text.
func (o *Object) Written(path Path) Path {
	if o.Origin != nil {
		path = o.Origin(path)
	}
	if o.Parent != nil {
		return o.Parent.Written(path)
	}
	if path == NamePath && NamePath.Text(o.Text.Value) == "" && GenerateNamePath.Text(o.Text.Value) != "" {
		return GenerateNamePath
	}
	return path
}

// Wrote reports whether the text itself, not a default, gives a value at path.
func (o *Object) Wrote(path Path) bool {
	value, ok := o.Written(path).Get(o.Root().Text.Value)
	return ok && value != nil
}

// Range returns the place in the text that stands for path.
func (o *Object) Range(path Path) report.Range {
	return o.Root().Text.Locate(o.Written(path), manifest.AtValue)
}

// MarkUnreadable records that the author's meaning at a path, as written, is unknown: the value has
// the wrong type, is a placeholder, or sits under a misspelt key. That has its own finding, so later
// findings at or under the path, or that depend on it, are dropped.
func (o *Object) MarkUnreadable(written Path) { o.Root().unreadable.Add(written) }

// Readable reports whether all of the author's meaning at, above and under path is known.
func (o *Object) Readable(path Path) bool {
	unreadable := o.Root().unreadable
	return unreadable.Empty() || !unreadable.Touches(o.Written(path))
}

// hides reports whether path is at or under an unreadable value.
func (o *Object) hides(path Path) bool {
	unreadable := o.Root().unreadable
	return !unreadable.Empty() && unreadable.Covers(o.Written(path))
}
