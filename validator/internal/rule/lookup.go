package rule

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
)

// Definitions are the objects of one kind, namespace and name. Overlays make several ordinary.
type Definitions struct {
	Variants[*Object]
	// All has every one, those that are alike too.
	All []*Object
}

// Index holds the objects of one kind. Its order is that of the files' names, so that the order of files decides nothing.
type Index struct {
	Kind string
	// Objects has every object, and Definitions an entry for each name.
	Objects     []*Object
	Definitions []*Definitions
	// Names lists each namespace's names, and Namespaces each name's namespaces.
	Names, Namespaces map[string][]string

	byName map[[2]string]*Definitions
	memos  sync.Map
}

func newIndex(kind string, objects []*Object) *Index {
	ix := &Index{
		Kind: kind, Objects: objects,
		Names: map[string][]string{}, Namespaces: map[string][]string{}, byName: map[[2]string]*Definitions{},
	}
	for _, o := range objects {
		ix.add(o)
	}
	return ix
}

// IndexOf returns the objects whose view is a *T, with the old objects that the input does not update, as those are still in the cluster.
// Of another object whose kind has Children, read only the name, the namespace, WrittenLabel, WrittenAnnotation and Text.Whole:
// the rest lives only while it is checked.
func IndexOf[T any](in *Input) *Index {
	if index := in.indexes[reflect.TypeFor[*T]()]; index != nil {
		return index
	}
	return &Index{Kind: reflect.TypeFor[T]().Name()}
}

// Objects is IndexOf's Objects.
func Objects[T any](in *Input) []*Object {
	if index := in.indexes[reflect.TypeFor[*T]()]; index != nil {
		return index.Objects
	}
	return nil
}

// Lookup returns the object of that name whose view is a *T, or nil. It is the one way to follow a reference: see Variants.Pick.
func Lookup[T any](p *Pass, namespace, name string) *Object {
	if index := p.Input.indexes[reflect.TypeFor[*T]()]; index != nil {
		return p.Pick(index.Find(namespace, name))
	}
	return nil
}

// LookupView returns the view of what Lookup finds, or nil.
func LookupView[T any](p *Pass, namespace, name string) *T {
	if found := Lookup[T](p, namespace, name); found != nil {
		return found.View.(*T)
	}
	return nil
}

// Exists reports whether the input has an object of that name whose view is a *T.
func Exists[T any](in *Input, namespace, name string) bool {
	index := in.indexes[reflect.TypeFor[*T]()]
	return index != nil && index.Find(namespace, name) != nil
}

// ExistsFor is Exists, at the moment when the pass's object is applied.
func ExistsFor[T any](p *Pass, namespace, name string) bool {
	d := IndexOf[T](p.Input).Find(namespace, name)
	return d != nil && slices.ContainsFunc(d.All, func(o *Object) bool { return !o.ComesAfter(p.Object) })
}

// Pick is Variants.Pick, for definitions that may be nil.
func (p *Pass) Pick(d *Definitions) *Object {
	if d == nil {
		return nil
	}
	return d.Pick(p)
}

// Find returns the definitions of a name, or nil.
func (ix *Index) Find(namespace, name string) *Definitions {
	return ix.byName[[2]string{namespace, name}]
}

// add keeps one of the objects that are alike. No rule reads the spec of a kind that has children, so those are all alike.
func (ix *Index) add(o *Object) {
	d := ix.Find(o.Namespace, o.Name)
	if d == nil {
		d = &Definitions{}
		ix.byName[[2]string{o.Namespace, o.Name}], ix.Definitions = d, append(ix.Definitions, d)
		ix.Names[o.Namespace] = append(ix.Names[o.Namespace], o.Name)
		ix.Namespaces[o.Name] = append(ix.Namespaces[o.Name], o.Namespace)
	} else if d.Name == "" {
		d.Name = fmt.Sprintf("%s %q", ix.Kind, o.Name)
	}
	d.All = append(d.All, o)
	d.Add(o.Text.Source, o, func(other *Object) bool { return o.Kind != nil && o.Kind.Children != nil || alike(o, other) })
}

func alike(a, b *Object) bool {
	content := func(o *Object) []any {
		value := o.Value
		if value == nil {
			value = o.Text.Value // an update, which is not merged yet
		}
		fields := maps.Clone(value)
		for _, name := range []string{"apiVersion", "metadata", "status"} {
			delete(fields, name)
		}
		all := []any{fields}
		for _, path := range cmp.Or(o.Kind, &Kind{}).Significant {
			found, _ := path.Get(value)
			all = append(all, found)
		}
		return all
	}
	return slices.EqualFunc(content(a), content(b), reflect.DeepEqual)
}
