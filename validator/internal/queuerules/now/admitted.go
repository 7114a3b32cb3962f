package now

import (
	"fmt"
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/preemption"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// admitted words a decision that gives the workload its quota.
func (a *asker) admitted() {
	d, queue := a.decision, a.Route.Queue.Name
	gets := fmt.Sprintf("%s in ClusterQueue %q", a.quantities(d.Quota()), queue)
	hindrance := a.hindrance()
	switch {
	case len(d.Victims) > 0:
		a.sayf(report.Preempts, "It gets %s once Kueue has evicted %s.", gets, a.victims(d.Victims))
	case hindrance != "":
		a.Busy = true
		a.sayf(report.Waits, "There is room for %s.", gets)
	default:
		a.sayf(report.Fits, "It gets %s at once.", gets)
	}
	for _, v := range d.Victims {
		a.Victims = append(a.Victims, a.ref(v.Identity, v.ClusterQueue))
	}
	for _, set := range a.workload.PodSets {
		if d.Count(set) < set.Count {
			a.addf("Partial admission leaves it %d of %s.", d.Count(set), phrase.Count(set.Count, "Pod"))
		}
	}
	if borrowed := a.borrowed(); len(borrowed) > 0 {
		a.Borrows = true
		a.addf("Of that, it borrows %s from Cohort %q.", a.quantities(borrowed), a.Route.Queue.Cohorts[0])
	}
	if hindrance != "" {
		a.addf("But %s.", hindrance)
	}
}

// borrowed is the part of the workload's quota that lies beyond its ClusterQueue's own.
func (a *asker) borrowed() quota.Quantities {
	d, borrowed := a.decision, quota.Quantities{}
	queue, left := d.Snapshot.Queue.Path[0], scheduler.Without(d.Used, d.Victims)
	for key, amount := range d.Quota() {
		if over := min(amount, left.Of(queue, key).Plus(amount).Minus(queue.Quota(key))); over > 0 && len(a.Route.Queue.Cohorts) > 0 {
			borrowed[key] = over
		}
	}
	return borrowed
}

var grounds = map[string]string{
	api.InClusterQueueReason:                "for its priority in the queue",
	api.InCohortReclamationReason:           "to take back quota that was lent",
	api.InCohortFairSharingReason:           "for a fair share of the cohort",
	api.InCohortReclaimWhileBorrowingReason: "by borrowWithinCohort, for its priority in the cohort",
}

// victims names them, with the ground on which each goes.
func (a *asker) victims(victims []preemption.Victim) string {
	var order []string
	named := map[string][]string{}
	for _, v := range victims {
		label := fmt.Sprintf("%s (priority %d)", a.label(v.Identity), v.Priority)
		if v.ClusterQueue != a.Route.Queue.Name {
			label = fmt.Sprintf("%s (ClusterQueue %q)", a.label(v.Identity), v.ClusterQueue)
		}
		if named[v.Reason] = append(named[v.Reason], label); len(named[v.Reason]) == 1 {
			order = append(order, v.Reason)
		}
	}
	for i, reason := range order {
		order[i] = some(named[reason]) + ", " + grounds[reason]
	}
	return strings.Join(order, ", and ")
}

// hindrance says what holds up a workload for which there is room, or returns "".
func (a *asker) hindrance() string {
	var checks []string
	for _, c := range a.decision.Choices {
		checks = append(checks, a.Route.FlavorOf(c.Chosen.Flavor).Checks...)
	}
	slices.Sort(checks)
	switch unseen := a.unseenAhead(); {
	case unseen > 0:
		a.LacksWorkloads = true
		return fmt.Sprintf("the queue is StrictFIFO, and its status counts %s that the input lacks. It comes after those, unless it has a higher priority",
			phrase.Count(unseen, "pending Workload"))
	case len(a.starting) > 0:
		a.waitsFor(a.starting)
		return fmt.Sprintf("with waitForPodsReady.blockAdmission, Kueue admits nothing until the Pods of %s are ready", a.labels(a.starting))
	case len(checks) > 0:
		return fmt.Sprintf("it is admitted only when AdmissionCheck %s lets it through", phrase.And(phrase.Quoted(slices.Compact(checks))))
	}
	return ""
}

// unseenAhead counts the workloads that wait in a StrictFIFO queue, of which only its status tells.
func (a *asker) unseenAhead() int {
	cq := a.Route.Queue.View.(*api.ClusterQueue)
	if cq.Spec.QueueingStrategy != api.StrictFIFO || len(a.all) > 0 {
		return 0
	}
	if a.pass.Stored {
		return int(cq.Status.PendingWorkloads) - 1
	}
	return int(cq.Status.PendingWorkloads)
}
