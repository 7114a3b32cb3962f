package engine

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/storage/names"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/textrules"
)

var crdKind = &rule.Kind{
	GroupKind: runtimeschema.GroupKind{Group: apiextensionsv1.GroupName, Kind: "CustomResourceDefinition"},
	Context:   true,
}

func (it *item) groupKind() runtimeschema.GroupKind {
	version, _ := runtimeschema.ParseGroupVersion(rule.APIVersionPath.Text(it.Text.Value))
	return runtimeschema.GroupKind{Group: version.Group, Kind: rule.KindPath.Text(it.Text.Value)}
}

// gatherTypes lists the cluster's types, after those that the input's own CRDs define.
func (c *check) gatherTypes() {
	c.hasOwnSchema = map[*schema.Type]*manifest.Source{}
	for _, it := range slices.Concat(c.items, c.olds) {
		if it.Object == nil || it.groupKind() != crdKind.GroupKind {
			continue
		}
		types, err := typesOf(it.Text.Value)
		if err != nil {
			c.pass(it, rule.Apply).NotCheckedf("", "This CustomResourceDefinition cannot be used to check other objects: %v.", err)
		}
		for _, t := range types {
			if t.Root() != nil {
				c.hasOwnSchema[t] = it.source
				c.input.Types = append(c.input.Types, t)
			}
		}
	}
	c.input.Types = append(c.input.Types, schema.For(c.Cluster)...)
}

func typesOf(value map[string]any) (schema.Catalog, error) {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(value, &crd); err != nil {
		return nil, err
	}
	return schema.OfCRD(crd)
}

// typeOf prefers a CRD in the object's own file, where overlays define a kind twice.
func (c *check) typeOf(it *item, kind string) *schema.Type {
	for _, t := range c.input.Types[:len(c.hasOwnSchema)] {
		if c.hasOwnSchema[t] == it.source && t.Kind == kind && t.APIVersion() == it.APIVersion {
			return t
		}
	}
	return c.input.Types.Find(it.APIVersion, kind)
}

// identify finds an object's kind, schema, name and namespace.
func (c *check) identify(it *item) {
	text, groupKind := it.Text.Value, it.groupKind()
	it.APIVersion = rule.APIVersionPath.Text(text)
	served := c.typeOf(it, groupKind.Kind)
	if served != nil && served.Root() != nil {
		it.Schema = served
	}
	for _, kind := range append(slices.Clip(c.Kinds), crdKind) {
		if kind.GroupKind == groupKind && (it.Schema != nil || kind.Context) {
			it.Kind = kind
		}
	}
	if it.Kind == nil && c.hasOwnSchema[served] == nil {
		// A schema that ships for a kind without rules serves the editor, and gives no verdict.
		it.Schema = nil
	}
	it.checked = it.Schema != nil && (it.Kind == nil || !it.Kind.Context)

	if it.Name = rule.NamePath.Text(text); it.Name == "" {
		if prefix := rule.GenerateNamePath.Text(text); prefix != "" {
			it.Name = prefix[:min(len(prefix), names.MaxGeneratedNameLength)] + rule.RandomSuffix
		}
	}
	if served == nil || served.Namespaced {
		for _, namespace := range []string{"default", c.Namespace, rule.NamespacePath.Text(text)} {
			if namespace != "" {
				it.Namespace = namespace
			}
		}
	}
	it.Stored = rule.Path("metadata.uid").Text(text) != "" || rule.Path("metadata.resourceVersion").Text(text) != ""
	textrules.MarkUnreadable(it.Object)
}

// index makes the objects known to rules. Old ones that nothing updates are still in the cluster.
func (c *check) index() {
	updated := map[*rule.Object]bool{}
	for _, it := range slices.Concat(c.items, c.olds) {
		if it.Object != nil && it.Kind == nil && strings.HasPrefix(it.APIVersion, "kueue.") {
			// A slip in its kind or version hides a queue object.
			c.input.Partial = true
		}
		if it.Object == nil || it.Kind == nil || it.Kind.NewView == nil || it.crash != nil || updated[it.Object] {
			continue
		}
		updated[it.Old] = true
		c.input.Add(it.Object)
	}
}
