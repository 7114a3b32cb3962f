package children

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var jobImmutable = &rule.Rule{
	ID:      "job-immutable",
	Stage:   rule.Apply,
	Summary: "An update changes a part of a Job that is fixed once it exists.",
	Advice:  "Delete the Job and create it again, or undo the change.",
	Explains: []string{
		"The Job * is invalid: *spec.template*field is immutable",
		"The Job * is invalid: *spec.*field is immutable",
		"Job.batch * is invalid: *field is immutable",
		"can only be modified in tandem with spec.parallelism",
		"spec.template.metadata.labels[*controller-uid]: Required value: must be",
	},
	Check: rule.OnUpdate(checkGeneratedLabelsKept),
	Reword: rule.Reword(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		if strings.HasPrefix(problem.Detail, "can only be modified in tandem") {
			p.Errorf(problem.Path, "An Indexed Job's completions can change only to equal its parallelism, which is %d. Set both to %d, or delete the Job and create it again.",
				*job.Spec.Parallelism, *job.Spec.Completions).
				Fix("Set parallelism to match", manifest.Set("spec.parallelism", int64(*job.Spec.Completions))).DependsOn("spec.parallelism")
			return true
		}
		change, changed := problem.BadValue.(apiserver.Change)
		if !changed {
			return false
		}
		advice := "Delete the Job and create it again."
		if slices.ContainsFunc(apiserver.MutableWhileIdle, problem.Path.Within) {
			advice = "Suspend the Job first and let its Pods end, or delete it and create it again."
		}
		reportChange(p, problem.Path, change, advice)
		return true
	}),
}

// checkGeneratedLabelsKept finds an update whose patch deletes the template's labels whole, the generated ones with them.
func checkGeneratedLabelsKept(p *rule.Pass, old, job *batchv1.Job) {
	deleted := func(path rule.Path) bool {
		_, kept := path.Get(p.Value)
		written, present := path.Get(p.Text.Value)
		return p.Old.Wrote(path) && !kept || present && written == nil
	}
	// A Job that is not suspended cannot lose its own labels or annotations either, which the library reports.
	immutable := !ptr.Deref(old.Spec.Suspend, false) && len(old.Spec.Template.Labels)+len(old.Spec.Template.Annotations) > 0
	if !immutable && !ptr.Deref(job.Spec.ManualSelector, false) && (deleted(templateLabels) || deleted(templateLabels.Parent())) {
		p.Errorf(templateLabels, "Without the Pod template's labels, kubectl apply also deletes those that Kubernetes generated for the Job's selector. "+
			`Keep "labels: {}" in the template's metadata.`).
			Fix("Keep an empty labels map", manifest.Set(templateLabels, map[string]any{})).DependsOn(templateLabels)
	}
}

var podImmutable = &rule.Rule{
	ID:      "pod-immutable",
	Stage:   rule.Apply,
	Summary: "An update changes a part of a Pod that is fixed once it exists.",
	Advice:  "Delete the Pod and create it again, or undo the change.",
	Explains: []string{
		"pod updates may not change fields other than",
		"pod updates may not add or remove containers",
		"existing toleration can not be modified except its tolerationSeconds",
		"only deletion is allowed, but found new scheduling gate",
	},
	Reword: rule.Reword(func(p *rule.Pass, _ *corev1.Pod, problem rule.Problem) bool {
		const advice = "Delete the Pod and create it again."
		switch change, changed := problem.BadValue.(apiserver.Change); {
		case changed && p.Stored && p.Old != nil && !p.Old.Stored && grew(change):
			p.NotCheckedf(problem.Path, "The old file does not show whether the cluster added this to %s. Use the output of kubectl get as the old Pod.", problem.Path.Name())
		case changed:
			reportChange(p, problem.Path, change, advice)
		case strings.HasPrefix(problem.Detail, "existing toleration can not be modified"):
			p.Errorf(problem.Path, "An update may add tolerations to a Pod, but not change or remove one. %s", advice).AtKey()
		case strings.HasPrefix(problem.Detail, "only deletion is allowed"):
			p.Errorf(problem.Path, "An update may remove scheduling gates from a Pod, but not add one. %s", advice)
		default:
			return false
		}
		return true
	}),
}

func grew(change apiserver.Change) bool {
	before, _ := change.Old.([]any)
	after, _ := change.New.([]any)
	return change.Old == nil || len(after) > len(before)
}

func reportChange(p *rule.Pass, path rule.Path, change apiserver.Change, advice string) {
	if p.Old == nil || followsAnotherMistake(p, path) {
		return
	}
	var f *rule.Finding
	name := path.Name()
	if holder := path.Parent(); holdsLabels(holder) || holder.Parent().Last() == "resources" {
		name = holder.Last() + "." + name
	}
	oldItems, _ := change.Old.([]any)
	switch {
	case len(oldItems) > 0:
		f = p.Errorf(path, "%s cannot gain or lose items in a %s that exists (it had %d). %s", name, p.Kind.Kind, len(oldItems), advice)
	case change.Old == nil:
		f = p.Errorf(path, "%s cannot be added to a %s that exists. %s", name, p.Kind.Kind, advice)
	case change.New == nil:
		f = p.Errorf(path, "%s cannot be removed from a %s that exists (it was %s). %s", name, p.Kind.Kind, phrase.Value(change.Old), advice)
	default:
		f = p.Errorf(path, "%s cannot change in a %s that exists (it was %s). %s", name, p.Kind.Kind, phrase.Value(change.Old), advice)
	}
	if p.Old.Wrote(path) {
		was, _ := p.Old.Written(path).Get(p.Old.Text.Value)
		f.See(p.Old, path, "before the update")
		if scalar(was) != "" && p.Wrote(path) {
			f.Fix("Change back to "+phrase.Value(was), manifest.Set(path, was))
		}
	}
}

// followsAnotherMistake reports whether a change has been refused for its value, or is a default that follows a written change.
func followsAnotherMistake(p *rule.Pass, path rule.Path) bool {
	if path.EndsWith("resources.requests.*") && !p.Wrote(path) && !p.Old.Wrote(path) {
		return true
	}
	return slices.ContainsFunc(p.Findings, func(f *rule.Finding) bool {
		return f.Severity == report.Error && !f.Dropped && f.Rule != p.Rule && (f.Path.Is(path) || f.Rule == jobSelector && path.Within(selectorPath))
	})
}
