package rule

import (
	"reflect"
	"slices"
	"sync"

	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"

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
	// Started reports whether the old files, though no export, show that Kueue started the job which the pass's object updates.
	Started func(*Pass) bool
	// All lists the objects of every kind that has a view, in the order of an Index.
	All []*Object
	// Others lists those of the kinds that no package reads.
	Others []*Object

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

// Add makes objects known to IndexOf and Lookup. An index of an earlier input, which may be nil, is used again if it has the very same objects.
func (in *Input) Add(objects []*Object, earlier *Input) {
	in.All, in.indexes = objects, map[reflect.Type]*Index{}
	views, byView := map[*Kind]reflect.Type{}, map[reflect.Type][]*Object{}
	// An export lists thousands of one kind in a row, so they are taken a run at a time.
	for len(objects) > 0 {
		kind, run := objects[0].Kind, 1
		for run < len(objects) && objects[run].Kind == kind {
			run++
		}
		if views[kind] == nil {
			views[kind] = reflect.TypeOf(kind.NewView())
		}
		byView[views[kind]], objects = append(byView[views[kind]], objects[:run]...), objects[run:]
	}
	for view, objects := range byView {
		if earlier != nil && earlier.indexes[view] != nil && slices.Equal(earlier.indexes[view].Objects, objects) {
			in.indexes[view] = earlier.indexes[view]
		} else {
			in.indexes[view] = newIndex(objects[0].Kind.Kind, objects)
		}
	}
}

// With returns an input of the same cluster that has other objects.
func (in *Input) With(objects []*Object) *Input {
	other := &Input{
		Cluster: in.Cluster, Types: in.Types, Complete: in.Complete, Namespace: in.Namespace, Rules: in.Rules, Partial: in.Partial,
		PodMutators: in.PodMutators, Others: in.Others,
	}
	other.Add(objects, in)
	return other
}

// OfKind indexes the objects of a kind that is known only at run time. It goes through the whole input, so keep the result.
func (in *Input) OfKind(kind runtimeschema.GroupKind) *Index {
	return newIndex(kind.Kind, slices.DeleteFunc(slices.Concat(in.All, in.Others), func(o *Object) bool {
		if o.Kind != nil {
			return o.Kind.GroupKind != kind
		}
		return runtimeschema.FromAPIVersionAndKind(o.APIVersion, KindPath.Text(o.Text.Value)).GroupKind() != kind
	}))
}

// Memo computes one T for the whole input, such as an index, however many objects ask for it.
// The type is the key, so give each memo a type of its own. A memo that a mutator
// asks for first sees the views as they were before any mutator ran.
func Memo[T any](in *Input, compute func(*Input) T) T { return memoize(&in.memos, in, compute) }

// IndexMemo is Memo, for what depends on the objects of one kind alone. A Workspace keeps it while those stay the same.
func IndexMemo[T any](index *Index, compute func(*Index) T) T {
	return memoize(&index.memos, index, compute)
}

func memoize[From, T any](memos *sync.Map, from From, compute func(From) T) T {
	key := reflect.TypeFor[T]()
	once, ok := memos.Load(key)
	if !ok {
		once, _ = memos.LoadOrStore(key, sync.OnceValue(func() T { return compute(from) }))
	}
	return once.(func() T)()
}
