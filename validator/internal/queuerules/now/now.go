// Package now says what becomes of a workload beside what is running. It asks the scheduler that the
// queue stage asks, with the usage that the input shows. Nothing here changes a verdict.
package now

import (
	"fmt"
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Answer is what becomes of one object now.
type Answer struct {
	report.Now
	Route *route.Route
	// Busy is set if it waits for what is running or waiting, and not for a fault in itself or its queues.
	Busy bool
	// Blockers are the first few Workloads that it waits for.
	Blockers []rule.Related
	// LacksWorkloads is set if the answer rests on a ClusterQueue's status, which does not say who holds the quota.
	LacksWorkloads bool
}

// asker works out the answer for one route.
type asker struct {
	*cluster
	*Answer
	// pass is detached, so that what is looked up here is no part of the verdict.
	pass *rule.Pass
	// own is the Workload that the cluster holds for it, or nil.
	own      *stored
	workload *scheduler.Workload
	decision *scheduler.Decision
}

// ShowsUsage reports whether the input shows what is running.
func ShowsUsage(in *rule.Input) bool { return inventoryOf(in).busy }

// Of returns nil if the input does not show what is running, or if Kueue does not queue the object.
func Of(p *rule.Pass) *Answer {
	routes := route.Of(p)
	if len(routes) == 0 || routes[0].Workload == nil || !ShowsUsage(p.Input) {
		return nil
	}
	return rule.Once(p, func(p *rule.Pass) (worst *Answer) {
		for _, r := range route.Of(p) {
			a := &asker{cluster: clusterOf(p.Input, r.Config), pass: rule.Detached(p.Input, p.Object), Answer: &Answer{Route: r}}
			a.Victims, a.Holders = []report.WorkloadRef{}, []report.WorkloadRef{}
			if a.answer(); a.State != "" && (worst == nil || worst.State != report.Waits && a.State == report.Waits) {
				worst = a.Answer
			}
		}
		return worst
	})
}

func (a *asker) answer() {
	owns := a.of(a.pass.Object, a.Route)
	if len(owns) == 0 {
		if !a.fromJobStatus() {
			a.schedule()
		}
		return
	}
	// A job and its Workload are one thing, and people know it by the job.
	if a.own = slices.MinFunc(owns, func(x, y *stored) int { return x.progress() - y.progress() }); a.own.job != nil && a.Route.Workload.Submitted != nil {
		return
	}
	if !a.fromStatus() {
		a.schedule()
		a.recallEviction()
	}
	a.compareWithCluster()
	if running := len(slices.DeleteFunc(slices.Clone(owns), func(w *stored) bool { return w.progress() != running })); len(owns) > 1 && running > 0 {
		a.Reason = fmt.Sprintf("Kueue has admitted %d of its %d Workloads. Of Workload %q: %s", running, len(owns), a.own.Name, a.Reason)
	}
}

// sayf sets the state, and adds a sentence to the reason.
func (a *asker) sayf(state report.State, format string, args ...any) {
	a.State = state
	a.addf(format, args...)
}

func (a *asker) addf(format string, args ...any) {
	a.Reason = strings.TrimSpace(a.Reason + " " + phrase.Sentence(fmt.Sprintf(format, args...)))
}

// schedule answers for a workload that is in its queue, or would be.
func (a *asker) schedule() {
	r := a.Route
	if obstacle := a.obstacle(); obstacle != "" {
		a.sayf(report.Waits, "%s, so it waits whatever else runs.", obstacle)
		return
	}
	if r.Decision == nil || !r.Queued {
		return
	}
	a.workload = a.identified()
	snapshot := a.snapshot(r)
	a.decision = scheduler.Admit(a.workload, snapshot)
	if a.decision.Admitted() {
		a.admitCopies(snapshot)
	}
	switch d := a.decision; {
	case d.Admitted():
		a.admitted()
	case !r.Decision.Complete() && r.Decision.Alternative == nil:
		a.sayf(report.Waits, "It does not fit in ClusterQueue %q even with nothing else running.", r.Queue.Name)
	default:
		a.Busy = true
		a.waits()
	}
	a.addDoubts()
	if a.detailed[nameOf(a.pass.Object)] {
		if a.Picture = a.picture(); a.State == report.Waits && !a.decision.Admitted() {
			a.Help = a.help()
		}
	}
}

// obstacle says what keeps the workload from the scheduler, or returns "". A Workload that exists no longer needs its priority class.
func (a *asker) obstacle() string {
	if class := a.Route.PriorityClass; class != nil && class.Broken() && a.own == nil {
		return class.Among.Kind + " " + phrase.Value(class.Name) + " does not exist"
	}
	return a.Route.Obstacle()
}

// admitCopies moves on to the first of several equal workloads that does not fit, if there is one.
func (a *asker) admitCopies(s *scheduler.Snapshot) {
	copies := a.Route.Workload.Copies
	if copies == nil || copies.Count < 2 || a.own != nil || len(a.decision.Victims) > 0 {
		return
	}
	if admitted, next := scheduler.Copies(a.workload, s, copies.Count); next != nil {
		a.addf("Kueue admits %d of its %s at once. As for the next:", admitted, phrase.Count(copies.Count, copies.Noun))
		a.decision = next
	}
}

// addDoubts says what the input leaves open.
func (a *asker) addDoubts() {
	d := a.decision
	if a.State == report.Waits && a.Busy && d.Snapshot.CohortsOpen() && !a.Route.Queue.Stored && len(d.Ahead) == 0 {
		a.addf("Cohort %q may have more to lend than the input shows.", a.Route.Queue.Cohorts[0])
	}
	if d.Fits() && len(d.Unplaced) > 0 {
		a.addf("Whether the Nodes have room for it is not checked.")
	}
	if d.Inexact != 0 {
		a.addf("Kueue may choose otherwise, as %s.", route.WhyInexact(d.Inexact))
	}
	if scope := a.Route.Queue.Spec.AdmissionScope; scope != nil && scope.AdmissionMode == api.UsageBasedAdmissionFairSharing && len(d.Ahead)+len(d.Victims) > 0 {
		a.addf("The queue also orders workloads by their LocalQueues' past usage, which is not followed here.")
	}
}
