package workload

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresource "k8s.io/component-helpers/resource"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Plan says what the workload creates, at a cost that does not grow with its counts.
func (w *Workload) Plan() *report.Plan {
	plan := &report.Plan{Service: w.Service, Coordinator: w.Coordinator, Copies: w.Copies.Reported(), ReplicatedJobs: make([]report.PlannedJob, len(w.PodSets))}
	for _, claim := range w.Claims {
		plan.Claims = append(plan.Claims, claim.Name)
	}
	total, steps := corev1.ResourceList{}, map[string]int{}
	for i := range w.PodSets {
		planned := w.PodSets[i].plan(steps)
		steps[planned.Name] = planned.Step

		pods := planned.Jobs * planned.PodsPerJob
		plan.Pods += min(pods, math.MaxInt64-plan.Pods)
		requests := podRequests(w.PodSets[i].Spec())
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

// Reported returns the copies as a report shows them, or nil if there are none.
func (c *Copies) Reported() *report.Copies {
	if c == nil {
		return nil
	}
	return &report.Copies{Count: c.Count, Noun: c.Noun}
}

// plan is given the steps of the pod sets before this one.
func (s *PodSet) plan(steps map[string]int) report.PlannedJob {
	names := Names{Own: s.Name}
	if s.Names != nil {
		names = s.Names()
	}
	planned := report.PlannedJob{
		Name: names.Own, Unit: s.ReplicaNoun, Jobs: max(0, int64(s.Replicas)), PodsPerJob: max(0, int64(s.PerReplica)), Step: 1,
		JobNames: names.Replicas, PodNames: names.Pods, HostNames: names.Hosts,
	}
	for _, dependency := range s.After {
		planned.Step = max(planned.Step, steps[dependency.Name]+1)
		planned.After = append(planned.After, dependency.Name+" is "+dependency.State)
	}
	return planned
}

// podRequests is what the scheduler counts for one Pod, in which a limit stands in for a missing request.
func podRequests(spec *corev1.PodSpec) corev1.ResourceList {
	pod := &corev1.Pod{Spec: *spec.DeepCopy()}
	coredefaults.SetDefaults_Pod(pod)
	return podresource.PodRequests(pod, podresource.PodResourcesOptions{})
}

func listed(amounts corev1.ResourceList) []report.Request {
	var requests []report.Request
	for name, amount := range amounts {
		if amount.Sign() > 0 {
			requests = append(slices.Grow(requests, len(amounts)-len(requests)), report.Request{Name: string(name), Amount: reported(name, amount)})
		}
	}
	slices.SortFunc(requests, func(a, b report.Request) int { return strings.Compare(a.Name, b.Name) })
	return requests
}

func reported(name corev1.ResourceName, amount resource.Quantity) report.Amount {
	value := min(amount.AsApproximateFloat64(), math.MaxFloat64)
	// A sum takes the notation of its first term, which may spell it in single bytes or count cpu in Ki.
	if counted := quota.AmountOf(name, amount); counted < quota.Unlimited && (value >= 1000 || amount.Format == resource.BinarySI) {
		return report.Amount{Text: counted.Format(name), Value: value}
	}
	return report.Amount{Text: amount.String(), Value: value}
}
