package appwrapper

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schemarules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var componentInvalid = &rule.Rule{
	ID: "appwrapper-component-invalid", Stage: rule.Apply,
	Summary: "A component of an AppWrapper is another AppWrapper, is in another namespace, or has a Pod spec that cannot be read.",
	Advice:  "Wrap only objects of the AppWrapper's own namespace, and correct the field that the message names.",
	Explains: []string{
		"Nested AppWrappers are forbidden", "AppWrappers cannot create objects in other namespaces", "not parseable as a v1.PodSpec", "error inferring PodSets",
	},
	Check: rule.OnCreate(func(p *rule.Pass, wrapper *appWrapper) {
		components := wrapper.components()
		for i, c := range components {
			checkMetadata(p, c, components[:i])
			if c.nested() {
				p.Errorf(c.templatePath().Join(rule.KindPath), "An AppWrapper cannot hold another. List the inner one's components here instead.")
			}
			checkNamespace(p, c)
			for _, set := range c.podSets() {
				checkPodSpec(p, c, set.TemplatePath)
			}
			checkInferred(p, c)
		}
	}),
}

func checkMetadata(p *rule.Pass, c component, earlier []component) {
	// The API server reads a component's metadata strictly, whatever its kind.
	for _, unknown := range unknownFields(p, map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": c.Template["metadata"]}) {
		unknown.suggest(p, p.Errorf(c.templatePath().Join(unknown.path), "An object's metadata has no field %s here.", phrase.Value(unknown.path.Last())))
	}
	name := rule.NamePath.Text(c.Template)
	twin := slices.IndexFunc(earlier, func(other component) bool {
		return other.apiVersion() == c.apiVersion() && other.kind() == c.kind() && rule.NamePath.Text(other.Template) == name
	})
	if name != "" && twin >= 0 {
		p.Warnf(c.templatePath().Join(rule.NamePath), "An earlier component is %s %s too, so AppWrapper never creates this one. Rename it.",
			phrase.Shorten(c.kind()), phrase.Value(name)).See(p.Object, earlier[twin].templatePath().Join(rule.NamePath), "the earlier component")
	}
}

func checkNamespace(p *rule.Pass, c component) {
	namespace, path := rule.NamespacePath.Text(c.Template), c.templatePath().Join(rule.NamespacePath)
	if namespace == "" || namespace == p.Namespace {
		return
	}
	severity, own := report.Error, "the AppWrapper is in "+phrase.Value(p.Namespace)
	if route.NamespaceAssumed(p) {
		severity, own = report.Warning, "the AppWrapper names none"
	}
	p.Reportf(severity, path, "This component names the namespace %s, and %s. An AppWrapper is refused unless its components are in its own namespace. "+
		"Remove this line.", phrase.Value(namespace), own).DependsOn(rule.NamespacePath).Fix("Remove namespace", manifest.Remove(path))
}

// checkPodSpec reads a Pod spec strictly, as AppWrapper's webhook does.
func checkPodSpec(p *rule.Pass, c component, template rule.Path) {
	spec := c.podSpec(template)
	if spec == nil {
		return
	}
	pod := map[string]any{"apiVersion": "v1", "kind": "Pod", "spec": spec}
	for _, unknown := range unknownFields(p, pod) {
		path := template.Join(unknown.path)
		unknown.suggest(p, p.Errorf(path, "A Pod spec has no field %s here, so the AppWrapper is refused.", phrase.Value(path.Last())))
	}
	var errs field.ErrorList
	for _, typeError := range view.Fill(new(corev1.PodSpec), spec) {
		if !view.Outsized(typeError.Value) {
			typeError.Path = template.Child("spec").Join(typeError.Path)
			errs = append(errs, schemarules.FieldErrorOf(typeError))
		}
	}
	p.ReportFieldErrors(errs)
}

// checkInferred finds what keeps AppWrapper from reading a kind that it knows.
func checkInferred(p *rule.Pass, c component) {
	for _, set := range c.inferred() {
		if path := set.TemplatePath.Child("spec"); c.podSpec(set.TemplatePath) == nil {
			within, _ := path.Below(c.templatePath())
			p.Errorf(path, "AppWrapper looks for a Pod spec at %s of this %s, and finds none. Add one.", within, c.kind()).DependsOn(path)
			p.MarkUnreadable(path)
		}
		// It skips a Job's count that is no number, and refuses any other.
		if len(set.SizePaths) != 1 {
			continue
		}
		path := set.SizePaths[0]
		if _, isNumber := c.at(path).(int64); !isNumber && c.at(path) != nil {
			p.ReportFieldErrors(field.ErrorList{schemarules.FieldErrorOf(view.TypeError{Path: path, Value: c.at(path), Type: reflect.TypeFor[int32]()})})
		}
	}
}

var fieldDropped = &rule.Rule{
	ID: "appwrapper-field-dropped", Stage: rule.Apply, Warning: true,
	Summary: "A component of an AppWrapper has a field that its kind does not know, which is dropped without an error.",
	Advice:  "Correct the field's name or its indentation.",
	Check: rule.For(func(p *rule.Pass, wrapper *appWrapper) {
		for _, c := range wrapper.components() {
			sets := c.podSets()
			for _, unknown := range unknownFields(p, c.Template) {
				path := c.templatePath().Join(unknown.path)
				inPodSpec := func(set workload.PodSet) bool { return path.Within(set.SpecPath()) }
				// In a Pod spec, and in the component's own metadata, it is an error.
				if !slices.ContainsFunc(sets, inPodSpec) && !unknown.path.Within("metadata") && p.Wrote(path) {
					f := p.Warnf(path, "A %s has no field %s here, and AppWrapper creates it without that field.", phrase.Shorten(c.kind()), phrase.Value(path.Last()))
					unknown.suggest(p, f)
				}
			}
		}
	}),
}

// An unknownField is one that an object's schema lacks. near is the field beside it that it may be a misspelling of.
type unknownField struct {
	path rule.Path
	near string
}

// unknownFields returns nothing for a kind without a schema.
func unknownFields(p *rule.Pass, object map[string]any) (fields []unknownField) {
	t := p.Input.Types.Find(rule.APIVersionPath.Text(object), rule.KindPath.Text(object))
	if t == nil || !t.HasSchema() {
		return nil
	}
	// A schema that cannot be used is reported when the component is created.
	unknown, _ := t.Coerce(runtime.DeepCopyJSON(object))
	for _, printed := range unknown {
		path := fieldpath.Resolve(printed, object)
		if value, _ := path.Get(object); value == nil || !t.LeadsTo(path, object) {
			continue
		}
		parent, name := path.Split()
		free := slices.DeleteFunc(slices.Clone(t.At(parent).Fields()), func(known string) bool {
			_, written := parent.Child(known).Get(object)
			return written
		})
		found := unknownField{path: path}
		if near, isNear := phrase.Nearest(name, free); isNear {
			found.near = near
		}
		fields = append(fields, found)
	}
	return fields
}

func (u unknownField) suggest(p *rule.Pass, f *rule.Finding) {
	if f.AtKey(); u.near == "" {
		f.Addf("Remove it, or check its spelling and indentation.")
		return
	}
	f.Addf("Did you mean %q?", u.near).FixOnCreate(false, "Rename to "+u.near, manifest.Rename(f.Path, u.near))
	if f.Refuses() {
		p.MarkUnreadable(f.Path.Parent().Child(u.near))
	}
}
