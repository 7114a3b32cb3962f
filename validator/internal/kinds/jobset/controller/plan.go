package controller

import (
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Names returns the names of what a replicated job gets.
func Names(js *jobsetapi.JobSet, replicated *jobsetapi.ReplicatedJob) workload.Names {
	spec, names := &replicated.Template.Spec, workload.Names{Own: replicated.Name}
	if replicated.Replicas <= 0 {
		return names
	}
	first, last := JobName(js, replicated, 0), JobName(js, replicated, int64(replicated.Replicas)-1)
	names.Replicas = report.Names{First: first, Last: last}
	if jobcontroller.Running(spec) <= 0 {
		return names
	}
	lastIndex := jobcontroller.LastIndex(spec)
	names.Pods = report.Names{First: jobcontroller.PodName(first, spec, 0), Last: jobcontroller.PodName(last, spec, lastIndex)}
	if HasHostNames(js) && jobcontroller.Indexed(spec) {
		domain := "." + Subdomain(js)
		names.Hosts = &report.Names{First: jobcontroller.HostName(first, 0) + domain, Last: jobcontroller.HostName(last, lastIndex) + domain}
	}
	return names
}

// WaitsFor returns the replicated jobs that must reach some state before the one at an index is created.
func WaitsFor(js *jobsetapi.JobSet, index int) (after []workload.Dependency) {
	if policy := js.Spec.StartupPolicy; policy != nil && policy.StartupPolicyOrder == jobsetapi.InOrder && index > 0 {
		return []workload.Dependency{{Name: js.Spec.ReplicatedJobs[index-1].Name, State: string(jobsetapi.DependencyReady)}}
	}
	for _, dependency := range js.Spec.ReplicatedJobs[index].DependsOn {
		after = append(after, workload.Dependency{Name: dependency.Name, State: string(dependency.Status)})
	}
	return after
}
