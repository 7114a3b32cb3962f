package rule

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Kind is everything that the engine knows of one API kind. Only GroupKind is required.
type Kind struct {
	schema.GroupKind
	workload.Integration
	// NewView returns a pointer to the Go type that rules read the kind through.
	NewView func() any
	// Context marks a kind that is read to check other objects. It gets a verdict itself only if it has a schema and Validate.
	Context bool
	// Convert returns the value to fill the view from, for an object whose API version
	// is not the view's. It must not change value. The function that it returns, if any, maps a
	// path in the view back to the path as written.
	Convert func(apiVersion string, value map[string]any) (map[string]any, func(Path) Path)
	// Significant lists what, in metadata and status, makes two objects of one name differ. All their other fields do.
	Significant []Path
	// Unread lists bulky fields, at most two levels down, that no rule reads. The items of a large List are read without them.
	Unread []Path
	// SelfContained is set if what rules say of such an object depends on no other, so that a Workspace need not ask again.
	SelfContained bool

	// Default is the kind's own defaulting, which precedes the engine's Mutators.
	Default Mutator
	// Validate is the API server's validation of a built-in kind. A custom resource has its schema instead.
	Validate func(*Pass) field.ErrorList
	// Checks holds what the kind adds to rules that several kinds share.
	Checks map[*Rule]func(*Pass)
	// Workloads is the kind's adapter. Rules call Pass.Workloads. Of several equal workloads, it gives one, with Copies.
	Workloads func(*Pass) []workload.Workload
	// Children builds the objects that a controller would create, with Object.Derive or Object.DeriveValue.
	// They pass through the mutators, validation and the rules, and may have children in turn.
	Children func(*Pass) []*Object
	// NameParts are the fields, beside the object's name and namespace, from which controllers make names and label values.
	NameParts []Path
}

// Mutator is a mutating webhook, or other defaulting that precedes validation. It is offered every
// object, on create and on update. It changes the object through Pass.Set and Pass.Default alone;
// the view shows the result once every mutator has run.
type Mutator func(*Pass)

// View is a NewView for the type T.
func View[T any]() any { return new(T) }

// PodMutator is an admission plugin, or a webhook, that changes a new Pod. It is given a copy, which validation then reads.
type PodMutator func(*Pass, *corev1.Pod)

// ContextKind is a built-in kind whose view is a T, and that is read only to check other objects.
func ContextKind[T any](group, name string, significant ...Path) *Kind {
	return &Kind{GroupKind: schema.GroupKind{Group: group, Kind: name}, NewView: View[T], Context: true, Significant: significant}
}

// Adapter makes a Kind.Workloads for a kind that has one workload, and whose view is a *T.
func Adapter[T any](adapt func(*Pass, *T) workload.Workload) func(*Pass) []workload.Workload {
	return func(p *Pass) []workload.Workload { return []workload.Workload{adapt(p, p.View.(*T))} }
}

// Package is what one rule package, or one folder under kinds, adds to the engine.
type Package struct {
	Kinds []*Kind
	// Mutators run on objects of every kind, and PodMutators on each new Pod.
	Mutators    []Mutator
	PodMutators []PodMutator
	Rules       []*Rule
	Describers  []Describer
	// Started is for the one package that can tell Input.Started.
	Started func(*Pass) bool
}

// Describer adds to the report what a stage learns beside findings, such as a route. It runs after the stage's rules, and cannot be ignored.
type Describer struct {
	Stage    report.Stage
	Describe func(*Pass)
}
