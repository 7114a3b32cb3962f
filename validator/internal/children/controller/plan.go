package controller

import (
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Plan says what a JobSet creates, at a cost that does not grow with its counts.
func Plan(js *jobset.JobSet) *report.Plan {
	plan := &report.Plan{ReplicatedJobs: make([]report.PlannedJob, len(js.Spec.ReplicatedJobs))}
	if HasHostNames(js) {
		plan.Service = Subdomain(js)
	}
	if js.Spec.Coordinator != nil {
		plan.Coordinator = Coordinator(js)
	}
	for _, template := range ClaimTemplates(js) {
		plan.Claims = append(plan.Claims, ClaimName(js, template))
	}
	total := corev1.ResourceList{}
	steps := map[string]int{}
	for i := range js.Spec.ReplicatedJobs {
		replicated := &js.Spec.ReplicatedJobs[i]
		planned := planJob(js, replicated)
		planned.Step, planned.After = start(js, i, steps)
		steps[replicated.Name] = planned.Step

		pods := planned.Jobs * planned.PodsPerJob
		plan.Pods += min(pods, math.MaxInt64-plan.Pods)
		requests := podRequests(&replicated.Template.Spec.Template.Spec)
		planned.PodRequests = listed(requests)
		for name, amount := range requests {
			amount.Mul(pods)
			requests[name] = amount
			sum := total[name]
			sum.Add(amount)
			total[name] = sum
		}
		planned.Requests = listed(requests)
		plan.ReplicatedJobs[i] = planned
	}
	plan.Requests = listed(total)
	return plan
}

func planJob(js *jobset.JobSet, replicated *jobset.ReplicatedJob) report.PlannedJob {
	spec := &replicated.Template.Spec
	planned := report.PlannedJob{Name: replicated.Name, Jobs: max(0, int64(replicated.Replicas)), PodsPerJob: running(spec)}
	if planned.Jobs == 0 {
		return planned
	}
	first, last := JobName(js, replicated, 0), JobName(js, replicated, planned.Jobs-1)
	planned.JobNames = report.Names{First: first, Last: last}
	if planned.PodsPerJob == 0 {
		return planned
	}
	planned.PodNames = report.Names{First: PodName(first, spec, 0), Last: PodName(last, spec, LastIndex(spec))}
	if HasHostNames(js) && Indexed(spec) {
		domain := "." + Subdomain(js)
		planned.HostNames = &report.Names{First: hostName(first, 0) + domain, Last: hostName(last, LastIndex(spec)) + domain}
	}
	return planned
}

// start returns a replicated job's step and what it waits for, given the steps of those before it.
func start(js *jobset.JobSet, index int, steps map[string]int) (step int, after []string) {
	waitsFor := js.Spec.ReplicatedJobs[index].DependsOn
	if policy := js.Spec.StartupPolicy; policy != nil && policy.StartupPolicyOrder == jobset.InOrder && index > 0 {
		waitsFor = []jobset.DependsOn{{Name: js.Spec.ReplicatedJobs[index-1].Name, Status: jobset.DependencyReady}}
	}
	for _, dependency := range waitsFor {
		step = max(step, steps[dependency.Name])
		after = append(after, dependency.Name+" is "+string(dependency.Status))
	}
	return step + 1, after
}

// podRequests is what the scheduler counts for one Pod, in which a limit stands in for a missing request.
func podRequests(spec *corev1.PodSpec) corev1.ResourceList {
	pod := &corev1.Pod{Spec: *spec.DeepCopy()}
	coredefaults.SetDefaults_Pod(pod)
	return podresource.PodRequests(pod, podresource.PodResourcesOptions{})
}

func listed(amounts corev1.ResourceList) []report.Request {
	var requests []report.Request
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		if amount := amounts[name]; amount.Sign() > 0 {
			value := min(amount.AsApproximateFloat64(), math.MaxFloat64)
			requests = append(requests, report.Request{Name: string(name), Amount: report.Amount{Text: amount.String(), Value: value}})
		}
	}
	return requests
}
