package rule

import (
	"reflect"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// Input is everything that one check was given. Objects are checked concurrently, so rules only read it.
type Input struct {
	Cluster release.Cluster
	// Types are the kinds that the cluster serves, those of the input's own CRDs first.
	Types schema.Catalog
	// Complete says that a queue object which is not in the input does not exist.
	Complete bool
	// Namespace is the request's stand-in for an omitted namespace. It is empty if the request gave none.
	Namespace string
	// Rules are those that hold for Cluster, in the order in which they may reword a library's error.
	Rules []*Rule
	// Partial is set when a document could not be read, so an object may be there unseen.
	Partial bool

	// Update is nil unless the request has old files.
	Update *Update
	// PodMutators are what admission does to a new Pod, in order.
	PodMutators []PodMutator
	// All lists the objects of every kind that has a view, in the order of an Index.
	All []*Object

	indexes map[reflect.Type]*Index
	memos   sync.Map
}

// Update says how the input's objects pair with the old ones.
type Update struct {
	// Paired counts the objects that update an old one, and Unpaired lists the old objects that none updates.
	Paired   int
	Unpaired []*Object
	// Unreadable is set if some old document is not an object.
	Unreadable bool
}

// Add makes an object known to IndexOf and Lookup.
func (in *Input) Add(o *Object) {
	view := reflect.TypeOf(o.Kind.NewView())
	if in.indexes == nil {
		in.indexes = map[reflect.Type]*Index{}
	}
	if in.indexes[view] == nil {
		in.indexes[view] = &Index{
			Kind: o.Kind.Kind, Names: map[string][]string{}, Namespaces: map[string][]string{}, byName: map[[2]string]*Definitions{},
		}
	}
	in.indexes[view].add(o)
	in.All = append(in.All, o)
}

// Memo computes one T for the whole input, such as an index, however many objects ask for it.
// The type is the key, so give each memo a type of its own. A memo that a mutator
// asks for first sees the views as they were before any mutator ran.
func Memo[T any](in *Input, compute func(*Input) T) T {
	key := reflect.TypeFor[T]()
	once, ok := in.memos.Load(key)
	if !ok {
		once, _ = in.memos.LoadOrStore(key, sync.OnceValue(func() T { return compute(in) }))
	}
	return once.(func() T)()
}
