package children

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// OfJobSet builds what JobSet's controller would create, and fills in the pass's plan.
func OfJobSet(p *rule.Pass) []*rule.Object {
	js := p.View.(*jobset.JobSet)
	if plannable(p, js) {
		p.Plan = controller.Plan(js)
		p.Plan.Object = p.Index
	}
	if manager, elsewhere := managerOf(js); elsewhere {
		skip(p, "spec.managedBy", "The JobSet is managed by %s, so the Jobs and Pods that it gets were not checked.", phrase.Value(manager))
		return nil
	}

	var children []*rule.Object
	for i, job := range controller.Jobs(js, p.Input.Cluster) {
		// A count that is negative or unknown has its own finding, and the Job still shows what else is wrong.
		if js.Spec.ReplicatedJobs[i].Replicas != 0 || !p.Readable(controller.ReplicatedJobs.Index(i).Child("replicas")) {
			children = append(children, derive(p, jobKind, "batch/v1", job.Object.Name, job))
		}
	}
	if controller.HasHostNames(js) {
		service := controller.Service(js, p.Input.Cluster)
		children = append(children, derive(p, serviceKind, "v1", service.Object.Name, service))
	}
	for _, claim := range controller.Claims(js) {
		children = append(children, derive(p, claimKind, "v1", claim.Object.Name, claim))
	}
	return children
}

// ofJob builds what the Job controller would create.
func ofJob(p *rule.Pass) []*rule.Object {
	job := p.View.(*batchv1.Job)
	if manager := ptr.Deref(job.Spec.ManagedBy, batchv1.JobControllerName); manager != batchv1.JobControllerName {
		skip(p, "spec.managedBy", "The Job is managed by %s, so the Pods that it gets were not checked.", phrase.Value(manager))
		return nil
	}
	if ptr.Deref(job.Spec.Parallelism, 1) == 0 || ptr.Deref(job.Spec.Completions, 1) == 0 {
		return nil
	}
	pod := controller.Pod(job)
	return []*rule.Object{derive(p, podKind, "v1", pod.Object.Name, pod)}
}

func derive[T any](p *rule.Pass, kind *rule.Kind, apiVersion, name string, child controller.Child[T]) *rule.Object {
	object := p.Derive(kind, name, child.Object, child.Origin)
	object.APIVersion = apiVersion
	return object
}

func skip(p *rule.Pass, path rule.Path, format string, args ...any) {
	p.NotCheckedf(path, format, args...)
	p.Conclude(report.Skipped)
}

// managerOf returns the controller that manages a JobSet, and whether that is not JobSet's own.
func managerOf(js *jobset.JobSet) (name string, elsewhere bool) {
	name = ptr.Deref(js.Spec.ManagedBy, jobset.JobSetControllerName)
	return name, name != jobset.JobSetControllerName
}

// plannable reports whether every name and amount in the plan is known.
func plannable(p *rule.Pass, js *jobset.JobSet) bool {
	if p.Readable("") {
		return true
	}
	needed := []rule.Path{"metadata.name", "metadata.generateName", "spec.network", "spec.startupPolicy"}
	for i := range js.Spec.ReplicatedJobs {
		replicated := controller.ReplicatedJobs.Index(i)
		job, pod := replicated.Join("template.spec"), replicated.Join("template.spec.template.spec")
		needed = append(needed, replicated.Child("name"), replicated.Child("replicas"), replicated.Child("dependsOn"),
			job.Child("parallelism"), job.Child("completions"), job.Child("completionMode"), pod.Child("resources"))
		for path := range controller.Containers(pod, &js.Spec.ReplicatedJobs[i].Template.Spec.Template.Spec) {
			needed = append(needed, path.Child("resources"))
		}
	}
	for _, path := range needed {
		if !p.Readable(path) {
			return false
		}
	}
	return len(js.Spec.ReplicatedJobs) > 0
}
