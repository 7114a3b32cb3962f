package schema

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// Type is one served version of a kind.
type Type struct {
	Group      string `json:"group"`
	Version    string `json:"version"`
	Kind       string `json:"kind"`
	Namespaced bool   `json:"namespaced,omitempty"`
	Storage    bool   `json:"storage,omitempty"`
	// HasStatus is set where status is a subresource, which "kubectl apply" does not write.
	HasStatus bool `json:"hasStatus,omitempty"`
	// Line is the root's line in the table, or 0 for a kind that is known by name alone.
	Line int `json:"line,omitempty"`
	// BuiltIn marks a kind of Kubernetes itself. Its schema only names fields: Go code validates it.
	BuiltIn bool `json:"-"`

	table      *table
	grow       sync.Mutex
	validators atomic.Pointer[validatorSet]
}

// APIVersion is the type's group and version, as a manifest spells them.
func (t *Type) APIVersion() string {
	if t.Group == "" {
		return t.Version
	}
	return t.Group + "/" + t.Version
}

// HasSchema is false for a kind that is known by name alone.
func (t *Type) HasSchema() bool { return t.Line != 0 }

// Root returns the schema of the whole object.
func (t *Type) Root() *Node { return t.table.node(t.Line) }

// At returns the schema at a path. Unlike Root().At, it knows the fields of metadata, which no CRD lists.
func (t *Type) At(path fieldpath.Path) *Node {
	if rest, ok := path.Below("metadata"); ok {
		return metadata().Root().At(rest)
	}
	return t.Root().At(path)
}

// LeadsTo reports whether each map and list on the way to a path is what the schema expects there.
// Under one that is not, pruning calls every key unknown, though the mistake is a missing or a stray dash.
func (t *Type) LeadsTo(path fieldpath.Path, object map[string]any) bool {
	for at := path.Parent(); at != ""; at = at.Parent() {
		value, _ := at.Get(object)
		if node := t.At(at); node == nil || node.Type() != TypeOf(value) {
			return false
		}
	}
	return true
}

// Catalog is the types that a cluster serves. Of two equal types, the first counts.
type Catalog []*Type

// For returns the built-in types and those of the cluster's releases.
func For(cluster release.Cluster) Catalog {
	var types Catalog
	for _, r := range cluster.Releases() {
		types = append(types, OfRelease(r)...)
	}
	return append(types, builtIn()...)
}

// OfRelease returns one release's types. Their schemas are parsed only as they are used.
func OfRelease(r release.Release) Catalog {
	if !r.Installed() {
		return nil
	}
	return releases()[r.Slug()]()
}

// OfCRD returns the types that a CustomResourceDefinition serves.
func OfCRD(crd apiextensionsv1.CustomResourceDefinition) (Catalog, error) {
	text, err := Encode([]apiextensionsv1.CustomResourceDefinition{crd})
	if err != nil {
		return nil, err
	}
	return new(table).decode(strings.NewReader(text), func() string { return text }), nil
}

// Find returns the type that an object names, or nil.
func (c Catalog) Find(apiVersion, kind string) *Type {
	for _, t := range c {
		if t.Kind == kind && t.APIVersion() == apiVersion {
			return t
		}
	}
	return nil
}

// Where returns the types that match.
func (c Catalog) Where(match func(*Type) bool) Catalog {
	return slices.DeleteFunc(slices.Clone(c), func(t *Type) bool { return !match(t) })
}

// BuiltInTable names the table of Kubernetes' own kinds, and MetadataKind the entry in it that describes metadata.
const (
	BuiltInTable = "kubernetes"
	MetadataKind = "ObjectMeta"
)

var releases = sync.OnceValue(func() map[string]func() Catalog {
	loaders := map[string]func() Catalog{}
	for _, r := range release.Supported {
		loaders[r.Slug()] = sync.OnceValue(func() Catalog { return load(r.Slug()) })
	}
	return loaders
})

var builtInTable = sync.OnceValue(func() Catalog {
	types := load(BuiltInTable)
	for _, t := range types {
		t.BuiltIn = true
	}
	return types
})

func builtIn() Catalog {
	return builtInTable().Where(func(t *Type) bool { return t.Kind != MetadataKind })
}

func metadata() *Type { return builtInTable().Find("meta.k8s.io/v1", MetadataKind) }
