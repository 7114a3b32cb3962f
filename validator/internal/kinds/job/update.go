package job

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/podrules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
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
			p.Errorf(problem.Path, "An Indexed Job's completions can change only to equal its parallelism, which is %d. "+
				"Set both to %d, or delete the Job and create it again.",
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
		if f := podrules.ReportChange(p, problem.Path, change, advice); f != nil && problem.Path.Within(selectorPath) {
			f.FollowsFrom(func(other *rule.Finding) bool { return other.Rule == jobSelector })
		}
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

// noteResize qualifies an accepted update that only a recent Kubernetes takes, as many clusters are older.
func noteResize(p *rule.Pass, old, job *batchv1.Job) {
	containers := func(j *batchv1.Job) []corev1.Container {
		return slices.Concat(j.Spec.Template.Spec.InitContainers, j.Spec.Template.Spec.Containers)
	}
	if !slices.EqualFunc(containers(old), containers(job), func(a, b corev1.Container) bool { return equality.Semantic.DeepEqual(a.Resources, b.Resources) }) {
		p.NotCheckedf("spec.template.spec.containers", "The cluster's Kubernetes release is not known. Before 1.36, a suspended Job's resources cannot change.")
	}
}
