package appwrapper

import (
	"slices"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const mostPodSets = 8

var podSetsInvalid = &rule.Rule{
	ID: "appwrapper-pod-sets-invalid", Stage: rule.Apply,
	Summary: "An AppWrapper has no pod set or more than 8, or declares pod sets that do not match their component.",
	Advice:  "Declare podSets only for a kind that AppWrapper does not know, each with the path of a Pod template and its number of Pods.",
	Explains: []string{
		"components contains no podspecs", "podspecs; at most 8 are allowed", "path does not refer to a v1.PodSpecTemplate", "podspec must specify path",
		"multiple DeclaredPodSets with path", "differs from inferred count", "PodSet with path * is missing",
	},
	Check: rule.OnCreate(func(p *rule.Pass, wrapper *appWrapper) {
		total, components := 0, wrapper.components()
		for _, c := range components {
			checkDeclared(p, c)
			total += max(len(c.Declared), len(c.inferred()))
		}
		var f *rule.Finding
		switch {
		case total > mostPodSets:
			f = p.Errorf(componentsPath, "These components have %d pod sets, and an AppWrapper takes at most %d. Merge some, or split the AppWrapper.",
				total, mostPodSets).AtKey()
		case total == 0 && !slices.ContainsFunc(components, component.refused):
			f = reportNoPodSets(p, components)
		default:
			return
		}
		f.Replaces(func(other *rule.Finding) bool { return other.Stage == rule.Queue })
	}),
}

func reportNoPodSets(p *rule.Pass, components []component) *rule.Finding {
	const start = "An AppWrapper needs at least one pod set, and this has none."
	for _, c := range components {
		if paths := c.podTemplates(); len(paths) > 0 {
			return p.Errorf(c.templatePath().Join(rule.KindPath), "%s AppWrapper finds the Pods of only these kinds: %s. "+
				"Give this component podSets, each with replicas and a path such as %s.", start, phrase.And(knownKinds), paths[0]).DependsOn(componentsPath)
		}
	}
	return p.Errorf(componentsPath, "%s Add a component that runs Pods.", start).AtKey().DependsOn(componentsPath)
}

// podTemplates returns the places that look like Pod templates, as a declared pod set spells them.
func (c component) podTemplates() (paths []string) {
	rule.Path("template").Walk(c.Template, func(at rule.Path, value any) bool {
		containers, _ := rule.Path("spec.containers").Get(value)
		if containers != nil {
			paths = append(paths, spelt(at))
		}
		return containers == nil
	})
	slices.Sort(paths)
	return paths
}

// spelt writes a path with brackets for indexes alone.
func spelt(path rule.Path) string {
	var written rule.Path
	for _, step := range path.Steps() {
		if index, err := strconv.Atoi(step); err == nil {
			written = written.Index(index)
		} else {
			written = written.Child(step)
		}
	}
	return string(written)
}

func checkDeclared(p *rule.Pass, c component) {
	inferred, sound := c.inferred(), true
	for i, declared := range c.Declared {
		at, template := c.declaredPath().Index(i), c.templateOf(declared)
		path, k := at.Child("path"), indexOfTemplate(inferred, template)
		switch earlier := slices.IndexFunc(c.Declared[:i], func(other declaredPodSet) bool { return other.Path == declared.Path }); {
		case !p.Has(path):
			// The schema requires it.
		case template == "" || c.podSpec(template) == nil:
			p.Errorf(path, "The component has no Pod template at %s.", phrase.Value(declared.Path)).
				DependsOn(c.templatePath()).Suggest(declared.Path, c.podTemplates())
		case earlier >= 0:
			p.Errorf(path, "An earlier pod set has this path too. Remove one.").See(p.Object, c.declaredPath().Index(earlier), "the earlier pod set")
		case len(inferred) > 0 && k < 0:
			p.Errorf(path, "AppWrapper finds the pod sets of a %s itself, and has none at this path. Remove podSets.", c.kind())
		case k >= 0 && inferred[k].Count() != int64(declared.count()):
			replicas, pods := at.Child("replicas"), inferred[k].Count()
			p.Errorf(replicas, "This pod set declares %s, and AppWrapper counts %d in the %s. Make the two agree, or remove podSets.",
				phrase.Count(declared.count(), "Pod"), pods, c.kind()).DependsOn(inferred[k].CountPaths...).
				Fix("Set replicas to "+phrase.Value(pods), manifest.Set(replicas, pods))
			continue
		default:
			continue
		}
		sound = false
	}
	if count := len(c.Declared); sound && count > 0 && count < len(inferred) {
		p.Errorf(c.declaredPath(), "This declares %s, and AppWrapper finds %d in the %s. Declare them all, or remove podSets.",
			phrase.Count(count, "pod set"), len(inferred), c.kind()).AtKey().Fix("Remove podSets", manifest.Remove(c.declaredPath()))
	}
}
