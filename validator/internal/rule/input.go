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

	byView map[reflect.Type][]*Object
	byName map[identity][]*Object
	memos  sync.Map
}

type identity struct {
	view            reflect.Type
	namespace, name string
}

// Add makes an object known to Objects and Find.
func (in *Input) Add(o *Object) {
	if in.byView == nil {
		in.byView, in.byName = map[reflect.Type][]*Object{}, map[identity][]*Object{}
	}
	view := reflect.TypeOf(o.Kind.NewView())
	in.byView[view] = append(in.byView[view], o)
	id := identity{view, o.Namespace, o.Name}
	in.byName[id] = append(in.byName[id], o)
}

// Objects returns the objects whose view is a *T, in input order. Old objects that the input
// does not update follow them, as they are still in the cluster. Of another JobSet or Job,
// read only the name, the namespace and, for a queue object, the text's metadata: the rest lives only while it is checked.
func Objects[T any](in *Input) []*Object { return in.byView[reflect.TypeFor[*T]()] }

// Find returns the objects of that name whose view is a *T. Overlays make several ordinary.
func Find[T any](in *Input, namespace, name string) []*Object {
	return in.byName[identity{reflect.TypeFor[*T](), namespace, name}]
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
