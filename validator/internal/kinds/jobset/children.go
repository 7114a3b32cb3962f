package jobset

import (
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// children builds what JobSet's controller would create, and shows the plan.
func children(p *rule.Pass) []*rule.Object {
	js := p.View.(*jobsetapi.JobSet)
	if plannable(p, js) {
		p.AddPlan(p.Workloads()[0].Plan())
	}
	if manager, elsewhere := managerOf(js); elsewhere {
		p.Skipf("spec.managedBy", "The JobSet is managed by %s, so the Jobs and Pods that it gets were not checked.", phrase.Value(manager))
		return nil
	}

	var made []*rule.Object
	for i, last := range controller.Jobs(js, p.Input.Cluster) {
		// A count that is negative or unknown has its own finding, and the Job still shows what else is wrong.
		if js.Spec.ReplicatedJobs[i].Replicas != 0 || !p.Readable(controller.ReplicatedJobs.Index(i).Child("replicas")) {
			child := p.Derive(job.Kind, last.Object.Name, last.Object, last.Origin)
			// Under exclusive placement, the leader alone gets affinities.
			child.LeaderFirst = controller.PlacedByWebhook(&last.Object.Spec.Template.ObjectMeta)
			made = append(made, child)
		}
	}
	if controller.HasHostNames(js) {
		service := controller.Service(js, p.Input.Cluster)
		made = append(made, p.Derive(pod.ServiceKind, service.Object.Name, service.Object, service.Origin))
	}
	for _, claim := range controller.Claims(js) {
		made = append(made, p.Derive(pod.ClaimKind, claim.Object.Name, claim.Object, claim.Origin))
	}
	return made
}

// managerOf returns the controller that manages a JobSet, and whether that is not JobSet's own.
func managerOf(js *jobsetapi.JobSet) (name string, elsewhere bool) {
	name = ptr.Deref(js.Spec.ManagedBy, jobsetapi.JobSetControllerName)
	return name, name != jobsetapi.JobSetControllerName
}

// plannable reports whether every name and amount in the plan is known.
func plannable(p *rule.Pass, js *jobsetapi.JobSet) bool {
	if p.Readable("") {
		return true
	}
	needed := []rule.Path{"metadata.name", "metadata.generateName", "spec.network", "spec.startupPolicy"}
	for i := range js.Spec.ReplicatedJobs {
		replicated := controller.ReplicatedJobs.Index(i)
		job, pod := replicated.Join("template.spec"), replicated.Join("template.spec.template.spec")
		needed = append(needed, replicated.Child("name"), replicated.Child("replicas"), replicated.Child("dependsOn"),
			job.Child("parallelism"), job.Child("completions"), job.Child("completionMode"), pod.Child("resources"))
		for path := range workload.Containers(pod, &js.Spec.ReplicatedJobs[i].Template.Spec.Template.Spec) {
			needed = append(needed, path.Child("resources"))
		}
	}
	return p.Readable(needed...) && len(js.Spec.ReplicatedJobs) > 0
}
