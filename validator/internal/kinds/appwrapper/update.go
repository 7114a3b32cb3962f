package appwrapper

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var componentsImmutable = &rule.Rule{
	ID: "appwrapper-immutable", Stage: rule.Apply,
	Summary:  "An update changes an AppWrapper's components, its managedBy, or the labels that say who created it.",
	Advice:   "Delete the AppWrapper and create it again.",
	Explains: []string{"Forbidden: attempt to change immutable field"},
	Check: rule.OnUpdate(func(p *rule.Pass, old, wrapper *appWrapper) {
		refuse := func(path rule.Path, what, was string) {
			f := p.Errorf(path, "%s cannot change (%s), even while the AppWrapper is suspended. Delete it and create it again.", what, was).DependsOn(path)
			f.Dropped = f.Dropped || !p.Old.Readable(path)
		}
		if !ptr.Equal(old.Spec.ManagedBy, wrapper.Spec.ManagedBy) {
			was, _ := managedByPath.Get(p.Old.Value)
			refuse(managedByPath, "managedBy", phrase.Was(was))
		}
		// The webhook writes these on creation, so only an export shows their values.
		for _, key := range []string{group + "/user", group + "/userid"} {
			if p.Old.Stored && old.Labels[key] != wrapper.Labels[key] {
				refuse(rule.LabelsPath.Key(key), "The label "+key, phrase.Was(old.Labels[key]))
			}
		}
		if count := len(old.Spec.Components); count != len(wrapper.Spec.Components) {
			refuse(componentsPath, "The number of components", phrase.Was(int64(count)))
			return
		}
		for i, c := range wrapper.components() {
			before := old.Spec.Components[i]
			for _, change := range c.templatePath().Diff(before.Template, c.Template) {
				refuse(change.Path, change.Path.Name(), phrase.Was(change.Old))
			}
			if !slices.EqualFunc(before.Declared, c.Declared, func(a, b declaredPodSet) bool { return a.Path == b.Path && a.count() == b.count() }) {
				refuse(c.declaredPath(), "A component's podSets", "it had "+phrase.Count(len(before.Declared), "pod set"))
			}
		}
	}),
}
