package engine

import (
	"cmp"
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

func (it *item) groupKind() runtimeschema.GroupKind { return groupKindOf(it.Text.Value) }

func groupKindOf(value map[string]any) runtimeschema.GroupKind {
	version, _ := runtimeschema.ParseGroupVersion(rule.APIVersionPath.Text(value))
	return runtimeschema.GroupKind{Group: version.Group, Kind: rule.KindPath.Text(value)}
}

// gatherTypes lists the cluster's types, after those that the input's own CRDs define.
func (c *check) gatherTypes() {
	c.hasOwnSchema = map[*schema.Type]*manifest.Source{}
	for _, it := range slices.Concat(inNameOrder(c.files), inNameOrder(c.oldFiles)) {
		if it.Object == nil || it.settled != nil || it.groupKind() != crdKind.GroupKind {
			continue
		}
		types, err := typesOf(it.Text.Value)
		if err != nil {
			c.pass(it, rule.Apply).NotCheckedf("", "This CustomResourceDefinition cannot be used to check other objects: %v.", err)
		}
		for _, t := range types {
			if t.HasSchema() {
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
func (c *check) typeOf(apiVersion, kind string, file *manifest.Source) *schema.Type {
	for _, t := range c.input.Types[:len(c.hasOwnSchema)] {
		if c.hasOwnSchema[t] == file && t.Kind == kind && t.APIVersion() == apiVersion {
			return t
		}
	}
	return c.input.Types.Find(apiVersion, kind)
}

func (c *check) identify(it *item) {
	text := it.Text.Value
	it.Namespace = cmp.Or(c.Namespace, "default")
	c.identifyValue(it.Object, text, it.source)
	it.Stored = rule.Path("metadata.uid").Text(text) != "" || rule.Path("metadata.resourceVersion").Text(text) != ""
	textrules.MarkUnreadable(it.Object)
}

// identifyValue finds an object's kind, schema, name and namespace. The object comes with the namespace that it gets if it names none.
func (c *check) identifyValue(o *rule.Object, value map[string]any, file *manifest.Source) {
	groupKind := groupKindOf(value)
	o.APIVersion = rule.APIVersionPath.Text(value)
	served := c.typeOf(o.APIVersion, groupKind.Kind, file)
	if served != nil && served.HasSchema() {
		o.Schema = served
	}
	for _, kind := range c.Kinds {
		if kind.GroupKind == groupKind && (o.Schema != nil || kind.Context && (served != nil || !c.validates(kind))) {
			o.Kind = kind
		}
	}
	if o.Kind == nil && c.hasOwnSchema[served] == nil {
		// A schema that ships for a kind without rules serves the editor, and gives no verdict.
		o.Schema = nil
	}
	if o.Name = rule.NamePath.Text(value); o.Name == "" {
		if prefix := rule.GenerateNamePath.Text(value); prefix != "" {
			o.Name = prefix[:min(len(prefix), names.MaxGeneratedNameLength)] + rule.RandomSuffix
		}
	}
	if o.Namespace = cmp.Or(rule.NamespacePath.Text(value), o.Namespace); served != nil && !served.Namespaced {
		o.Namespace = ""
	}
}

// validates reports whether a kind gets a verdict under some version, so that one which is not served is a mistake.
func (c *check) validates(kind *rule.Kind) bool {
	return kind.Validate != nil && slices.ContainsFunc(c.input.Types, func(t *schema.Type) bool { return t.Group == kind.Group && t.Kind == kind.Kind })
}

// index makes the objects known to rules. Old ones that nothing updates are still in the cluster.
func (c *check) index() {
	updated := map[*rule.Object]bool{}
	known := make([]*rule.Object, 0, len(c.items))
	for _, it := range slices.Concat(inNameOrder(c.files), inNameOrder(c.oldFiles)) {
		if it.Object != nil && it.Kind == nil && strings.HasPrefix(it.APIVersion, "kueue.") {
			// A slip in its kind or version hides a queue object.
			c.input.Partial = true
		}
		if it.Object == nil || it.crash != nil || updated[it.Object] {
			continue
		}
		if it.Old != nil {
			updated[it.Old] = true
		}
		if it.Kind == nil {
			c.input.Others = append(c.input.Others, it.Object)
		} else if it.Kind.NewView != nil {
			known = append(known, it.Object)
		}
	}
	var earlier *rule.Input
	if c.Memory != nil {
		earlier = c.Memory.input
	}
	c.input.Add(known, earlier)
}
