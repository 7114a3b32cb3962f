package apps

import (
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// inApps makes a Reword for this package's kinds.
func inApps(reword func(*rule.Pass, rule.Problem) bool) func(*rule.Pass, rule.Problem) bool {
	return func(p *rule.Pass, problem rule.Problem) bool {
		return p.Kind != nil && p.Kind.Group == appsv1.GroupName && reword(p, problem)
	}
}

func selectorOf(object any) *metav1.LabelSelector {
	switch o := object.(type) {
	case *appsv1.Deployment:
		return o.Spec.Selector
	case *appsv1.ReplicaSet:
		return o.Spec.Selector
	case *appsv1.StatefulSet:
		return o.Spec.Selector
	}
	return nil
}

var selectorMismatch = &rule.Rule{
	ID: "selector-mismatch", Stage: rule.Apply,
	Summary: "The selector of a Deployment, StatefulSet or ReplicaSet is missing or empty, or does not match its Pod template.",
	Advice:  "Give the Pod template labels, and list the same under selector.matchLabels.",
	Explains: []string{
		"The Deployment * is invalid: *`selector` does not match template `labels`",
		"The StatefulSet * is invalid: *`selector` does not match template `labels`",
		".apps * is invalid: *`selector` does not match template `labels`",
		"The Deployment * is invalid: *spec.selector: Required value",
		"empty selector is invalid for",
	},
	Reword: inApps(func(p *rule.Pass, problem rule.Problem) bool {
		const labelsPath = templatePath + ".metadata.labels"
		selector, has := selectorOf(p.View), p.Workloads()[0].PodSets[0].Template.Labels
		absent := selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
		var f *rule.Finding
		switch mismatch := strings.HasPrefix(problem.Detail, "`selector` does not match"); {
		case absent && (mismatch || problem.Path.Is(selectorPath)):
			f = p.Errorf(selectorPath, "A %s needs a selector that matches its Pods. List the Pod template's labels under selector.matchLabels.", p.Kind.Kind)
			if written, _ := p.WrittenValue(labelsPath).(map[string]any); len(written) > 0 {
				f.FixOnCreate(false, "Select the template's labels", manifest.Set(selectorPath.Child("matchLabels"), written))
			}
		case mismatch:
			f = reportMismatch(p, selector, has, labelsPath)
		default:
			// A selector that cannot be parsed has an error at the part that is wrong.
			_, changed := problem.BadValue.(apiserver.Change)
			return problem.Path.Is(selectorPath) && problem.Type == field.ErrorTypeInvalid && !changed
		}
		f.DependsOn(selectorPath, labelsPath)
		return true
	}),
}

func reportMismatch(p *rule.Pass, selector *metav1.LabelSelector, has map[string]string, labelsPath rule.Path) *rule.Finding {
	var changes []manifest.Change
	var keys []string
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		if value, found := has[key]; !found || value != selector.MatchLabels[key] {
			keys, changes = append(keys, key), append(changes, manifest.Set(labelsPath.Key(key), selector.MatchLabels[key]))
		}
	}
	if len(keys) == 0 {
		return p.Errorf(selectorPath.Child("matchExpressions"), "The Pod template's labels do not meet the selector %s. Change one to match the other.",
			phrase.Value(metav1.FormatLabelSelector(selector))).AtKey()
	}
	key, instead := keys[0], "no such label"
	if value, found := has[key]; found {
		instead = phrase.Value(value)
	}
	f := p.Errorf(selectorPath.Child("matchLabels").Key(key), "The selector asks for the label %s: %s, but the Pod template has %s. Make the two agree.",
		phrase.Shorten(key), phrase.Value(selector.MatchLabels[key]), instead)
	if p.WrittenValue(labelsPath.Key(key)) == selector.MatchLabels[key] {
		return f.Addf("Kueue overwrites the template's label with the %s's own.", p.Kind.Kind)
	}
	return f.See(p.Object, labelsPath.Key(key), "the Pod template's labels").Fix("Give the template the selector's labels", changes...)
}

var podMustKeepRunning = &rule.Rule{
	ID: "pod-must-keep-running", Stage: rule.Apply,
	Summary: "The Pods of a Deployment, StatefulSet or LeaderWorkerSet have a deadline, or a restartPolicy other than Always.",
	Advice:  "Remove restartPolicy and activeDeadlineSeconds from the Pod template, or use a Job for work that ends.",
	Explains: []string{
		`spec.template.spec.restartPolicy: Unsupported value: *: supported values: "Always"`,
		"spec.template.spec.activeDeadlineSeconds: Forbidden: activeDeadlineSeconds in * is not Supported",
	},
	Reword: inApps(func(p *rule.Pass, problem rule.Problem) bool {
		path, kind := problem.Path, p.Kind.Kind
		if owner := p.Parent; owner != nil && owner.Kind.Serving {
			kind = owner.Kind.Kind
		}
		switch {
		case path.Is(templatePath + ".spec.restartPolicy"):
			p.Errorf(path, "A %s keeps its Pods running, so restartPolicy can only be Always, not %s. Remove it, or use a Job for work that ends.",
				kind, phrase.Value(problem.BadValue)).Fix("Remove restartPolicy", manifest.Remove(path))
		case path.Is(templatePath + ".spec.activeDeadlineSeconds"):
			p.Errorf(path, "A %s keeps its Pods running, so they cannot have a deadline. Remove activeDeadlineSeconds, or use a Job for work that ends.", kind).
				AtKey().Fix("Remove activeDeadlineSeconds", manifest.Remove(path))
		default:
			return false
		}
		return true
	}),
}
