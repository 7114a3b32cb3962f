package rule

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// The paths that every object has.
const (
	APIVersionPath    Path = "apiVersion"
	KindPath          Path = "kind"
	NamePath          Path = "metadata.name"
	GenerateNamePath  Path = "metadata.generateName"
	NamespacePath     Path = "metadata.namespace"
	LabelsPath        Path = "metadata.labels"
	AnnotationsPath   Path = "metadata.annotations"
	ManagedFieldsPath Path = "metadata.managedFields"
)

// RandomSuffix stands for the characters that a server appends to generateName.
const RandomSuffix = "xxxxx"

// Object is an object on its way through a cluster: one from the input, or one that a controller would create.
type Object struct {
	// Kind is nil for an object that no package reads.
	Kind *Kind
	// Schema is nil for an object from Derive, and for one whose kind or version has none.
	Schema     *schema.Type
	APIVersion string
	// Name is metadata.name, or else generateName with a stand-in for the random suffix.
	Name string
	// Namespace is the one that the object lands in. It is empty for a cluster-wide kind.
	Namespace string
	// Value is the truth: the object as a cluster would store it, merged with the old one
	// and with its defaults. It is nil for an object from Derive, which has only its view.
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
	// Base, if set, claims the paths that stand in another input object which this one builds on, as a TrainJob's Pods do in its runtime.
	Base func(Path) (Place, bool)
	// Added, if set, holds for the paths that a controller fills in. Origin or Base gives their cause, which no fix for them may overwrite.
	Added func(Path) bool
	// AfterAdmission is set on a derived object that is not created while Kueue holds the job.
	// Where Kueue refuses the same field, that is all that a cluster shows.
	AfterAdmission bool
	// CheckedInParent lists the fields of a derived object that its parent's validation covers.
	CheckedInParent []Path
	// LeaderFirst is set on a derived object whose first Pod gets more from a webhook than the others, and so is the one to check.
	LeaderFirst bool
	// Mutated is set once a mutator has changed Value.
	Mutated bool

	// metadata is that of Text, whose Value other objects' rules must not read, as it is folded and unfolded meanwhile.
	metadata any
	// unreadable is shared with the copy that AsWritten makes.
	unreadable *fieldpath.Set
}

// NewObject returns an input object, before anything is known of it.
func NewObject(text *manifest.Object) *Object {
	return &Object{Text: text, metadata: text.Value["metadata"], unreadable: new(fieldpath.Set)}
}

// WrittenLabel returns one of an input object's labels, as written.
func (o *Object) WrittenLabel(key string) string { return Path("labels").Key(key).Text(o.metadata) }

// WrittenAnnotation returns one of an input object's annotations, as written.
func (o *Object) WrittenAnnotation(key string) string {
	return Path("annotations").Key(key).Text(o.metadata)
}

// AsWritten returns an input object whose paths are those of its text, even where its view is of another API version.
// A derived object has no text, and is returned as it is.
func (o *Object) AsWritten() *Object {
	if o.Parent != nil {
		return o
	}
	written := *o
	written.Origin = nil
	return &written
}

// Derive returns an object of a built-in kind that o's controller would create.
// Its view is a pointer to the kind's Go type; origin maps its paths to those of o that decide them.
func (o *Object) Derive(kind *Kind, name string, view any, origin func(Path) Path) *Object {
	child := &Object{Kind: kind, Name: name, Namespace: o.Namespace, View: view, Parent: o, Index: o.Index, Origin: origin}
	if kind != nil {
		child.APIVersion = kind.WithVersion("v1").GroupVersion().String()
	}
	return child
}

// DeriveValue is Derive for an object of any kind, given whole. The engine finds its kind, and takes it through its schema.
func (o *Object) DeriveValue(value map[string]any, origin func(Path) Path) *Object {
	return &Object{Value: value, Namespace: o.Namespace, Parent: o, Index: o.Index, Origin: origin}
}

// Has reports whether Value has something at path, even something empty, as CEL's has() does.
func (o *Object) Has(path Path) bool {
	value, _ := path.Get(o.Value)
	return value != nil
}

// Checked reports whether the object gets a verdict. Context that kubectl printed does not: a newer cluster's may have more fields.
func (o *Object) Checked() bool {
	return o.Schema != nil && (o.Kind == nil || !o.Kind.Context || o.Kind.Validate != nil && !o.Stored)
}

// IsJob reports whether the object is of a kind that Kueue makes Workloads for. A Pod that kubectl printed only shows what is running.
func (o *Object) IsJob() bool {
	return o.Kind != nil && o.Kind.Framework != "" && (!o.Stored || o.Kind.Children != nil)
}

// AppliedAfter reports whether o comes later than other in the same file, and so does not exist yet when other is applied.
func (o *Object) AppliedAfter(other *Object) bool {
	o, other = o.Root(), other.Root()
	return o.Text.Source == other.Text.Source && o.Index > other.Index
}

// ComesAfter is AppliedAfter, for an o that the cluster does not hold already.
func (o *Object) ComesAfter(other *Object) bool {
	return !o.Stored && o.Old == nil && o.AppliedAfter(other)
}

// InCluster returns the view of what the cluster already holds under the object's name, or nil. An object that kubectl printed is its own.
func (o *Object) InCluster() any {
	switch {
	case o.Old != nil:
		return o.Old.View
	case o.Stored && Path("metadata.uid").Text(o.Value) != "":
		return o.View
	}
	return nil
}

// Root returns the input object that o is, or derives from.
func (o *Object) Root() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}
