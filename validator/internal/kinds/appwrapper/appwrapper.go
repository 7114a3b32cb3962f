// Package appwrapper is the AppWrapper, which holds other objects as its components and has Kueue admit them together.
package appwrapper

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	group      = "workload.codeflare.dev"
	kindName   = "AppWrapper"
	controller = group + "/appwrapper-controller"

	componentsPath rule.Path = "spec.components"
	managedByPath  rule.Path = "spec.managedBy"
)

// Package holds the kind and its rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{{
		GroupKind:   schema.GroupKind{Group: group, Kind: kindName},
		Integration: workload.Integration{Framework: group + "/appwrapper", PodsAfterAdmission: true, SkipsTopology: true},
		NewView:     rule.View[appWrapper],
		Workloads:   rule.Adapter(adapt),
		Children:    children,
	}},
	Rules: []*rule.Rule{componentInvalid, podSetsInvalid, componentsImmutable, fieldDropped, podsMiscounted},
}

type appWrapper struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Components []componentSpec `json:"components"`
		Suspend    bool            `json:"suspend,omitempty"`
		ManagedBy  *string         `json:"managedBy,omitempty"`
	} `json:"spec,omitzero"`
}

type componentSpec struct {
	Declared []declaredPodSet `json:"podSets,omitempty"`
	Template map[string]any   `json:"template,omitempty"`
}

type declaredPodSet struct {
	Replicas *int32 `json:"replicas,omitempty"`
	Path     string `json:"path,omitempty"`
}

// A component is one wrapped object. Its paths are those of the AppWrapper.
type component struct {
	*componentSpec
	path rule.Path
}

func (a *appWrapper) components() []component {
	components := make([]component, len(a.Spec.Components))
	for i := range components {
		components[i] = component{&a.Spec.Components[i], componentsPath.Index(i)}
	}
	return components
}

func (c component) templatePath() rule.Path { return c.path.Child("template") }
func (c component) declaredPath() rule.Path { return c.path.Child("podSets") }
func (c component) apiVersion() string      { return rule.APIVersionPath.Text(c.Template) }
func (c component) kind() string            { return rule.KindPath.Text(c.Template) }
func (c component) nested() bool            { return c.apiVersion() == group+"/v1beta2" && c.kind() == kindName }

// refused holds for what is no object, or is another AppWrapper. Either has its own finding.
func (c component) refused() bool { return c.apiVersion() == "" || c.kind() == "" || c.nested() }

// at returns what the wrapped object has at a path, or nil.
func (c component) at(path rule.Path) any {
	rest, _ := path.Below(c.templatePath())
	value, _ := rest.Get(c.Template)
	return value
}
