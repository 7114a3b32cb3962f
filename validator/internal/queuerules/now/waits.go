package now

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// waits words why a workload that would fit an empty cluster does not get its quota.
func (a *asker) waits() {
	d := a.decision
	a.State = report.Waits
	if len(d.Ahead) > 0 {
		if a.behind(); d.Fits() {
			return
		}
	}
	short := false
	for _, c := range d.Choices {
		if c.Chosen == nil || len(c.Chosen.Busy) > 0 {
			a.shortOfQuota(c)
			short = true
		}
		// Kueue stops here too.
		if c == d.Unmet {
			break
		}
	}
	if d.Misplaced != nil {
		a.shortOfRoom(d.Misplaced, short)
	}
	a.whyNoPreemption()
}

// behind words the pending workloads that come first.
func (a *asker) behind() {
	ahead, queue := a.decision.Ahead, a.Route.Queue.Name
	for _, w := range ahead[:min(len(ahead), mostListed)] {
		a.Ahead = append(a.Ahead, a.ref(w.Identity, w.Snapshot.Queue.Name()))
		a.blockedBy(w.Identity, "is ahead of it")
	}
	head := ahead[0]
	if other := head.Snapshot.Queue.Name(); other != queue {
		a.addf("The quota that it needs is unused, but Kueue keeps it for %s, which waits at the head of ClusterQueue %q (StrictFIFO) and comes first.",
			a.label(head.Identity), other)
		return
	}
	needs := ""
	if wanted := wanted(head.Alone()); len(wanted) > 0 {
		needs = " for " + a.quantities(wanted)
	}
	a.addf("ClusterQueue %q is StrictFIFO, so it admits nothing past %s (priority %d), which waits at its head%s. "+
		"This one, with priority %d, is number %d in line.",
		queue, a.label(head.Identity), head.Priority, needs, a.workload.Priority, len(ahead)+1)
	if a.decision.Fits() && len(a.decision.Victims) == 0 {
		a.addf("There is room for it otherwise.")
	}
}

// wanted is what a workload lacks in the first flavor that suits it.
func wanted(d *scheduler.Decision) quota.Quantities {
	wanted := quota.Quantities{}
	for _, c := range d.Choices {
		if trials := suitable(c); len(trials) > 0 {
			for _, name := range slices.Concat(trials[0].Busy, trials[0].Short) {
				wanted[trials[0].Key(name)] = c.Demand[name].Plus(trials[0].Earlier[name])
			}
		}
	}
	return wanted
}

// suitable lists the trials that fail for quota at most, those first that would fit in an empty cluster.
func suitable(c *scheduler.Choice) []*scheduler.Trial {
	trials := slices.DeleteFunc(slices.Clone(c.Trials), func(t *scheduler.Trial) bool { return t.Mismatch != nil })
	slices.SortStableFunc(trials, func(x, y *scheduler.Trial) int { return min(len(x.Short), 1) - min(len(y.Short), 1) })
	return trials
}

// shortOfQuota gives the sum for each flavor that could serve a choice.
func (a *asker) shortOfQuota(c *scheduler.Choice) {
	trials := suitable(c)
	for i, t := range trials[:min(len(trials), mostNamed)] {
		if len(t.Short) > 0 {
			key := t.Key(t.Short[0])
			a.addf("Flavor %q is too small for %s, with %s %s at most.",
				t.Name, a.Route.Labels(c.Sets...), a.Route.Format(key, a.decision.Snapshot.Queue.Path.Capacity(key)), key.Resource)
			continue
		}
		for j, name := range t.Busy {
			key, subject := t.Key(name), a.Route.Subject(c.Sets)
			if j > 0 {
				subject = "it also needs"
			} else if i > 0 {
				subject = "or it needs"
			}
			earlier := ""
			if t.Earlier[name] > 0 {
				earlier = fmt.Sprintf(" on top of the %s of its earlier pod sets", a.Route.Format(key, t.Earlier[name]))
			}
			gap := fmt.Sprintf("%s more than ClusterQueue %q can give now", a.Route.Format(key, a.missing(c, t, name)), a.Route.Queue.Name)
			if a.balance(key).free == 0 {
				gap = fmt.Sprintf("and ClusterQueue %q has none free", a.Route.Queue.Name)
			}
			a.addf("%s %s%s, %s: %s.", subject, a.quantities(quota.Quantities{key: c.Demand[name]}), earlier, gap, a.sum(key))
		}
	}
	if untold := len(trials) - mostNamed; untold > 0 {
		a.addf("%s cannot serve it either.", phrase.Count(untold, "other flavor"))
	}
}

// missing is how much of a choice's demand a flavor does not have free.
func (a *asker) missing(c *scheduler.Choice, t *scheduler.Trial, name corev1.ResourceName) quota.Amount {
	return c.Demand[name].Plus(t.Earlier[name]).Minus(a.balance(t.Key(name)).free)
}

// sum says where one of the ClusterQueue's quotas has gone.
func (a *asker) sum(key quota.Key) string {
	b, path := a.balance(key), a.decision.Snapshot.Queue.Path
	show := func(amount quota.Amount) string { return a.Route.Format(key, amount) }
	var clauses []string
	holders := a.holdersOf(key)
	switch a.waitsFor(holders); {
	case b.borrowed > 0 && len(path) > 1:
		clauses = append(clauses, fmt.Sprintf("its own %s and %s borrowed are held by %s", show(b.nominal), show(b.borrowed), a.shares(holders, key)))
	case len(holders) > 0:
		clauses = append(clauses, fmt.Sprintf("%s of its %s are held by %s", show(b.held), show(b.nominal), a.shares(holders, key)))
	case b.lent == 0:
		clauses = append(clauses, "it has "+show(b.nominal)+" of its own")
	}
	if len(path) == 1 {
		return strings.Join(clauses, ", and ")
	}
	terms, _ := path[0].Terms(key)
	borrowers := a.borrowersOf(key)
	switch atLimit := b.borrowed.Plus(b.borrowable) >= terms.BorrowingLimit; {
	case b.lent > 0:
		a.waitsFor(borrowers)
		clauses = append(clauses, fmt.Sprintf("%s of its %s are lent to %s", show(b.lent), show(b.nominal), queuesOf(borrowers)))
	case atLimit && terms.BorrowingLimit == 0:
		clauses = append(clauses, "it may not borrow")
	case atLimit:
		clauses = append(clauses, fmt.Sprintf("it may borrow %s at most, its borrowingLimit", show(terms.BorrowingLimit)))
	case b.borrowable > 0:
		a.waitsFor(borrowers)
		clauses = append(clauses, fmt.Sprintf("Cohort %q has only %s left to lend", path[1].Name, show(b.borrowable)))
	default:
		a.waitsFor(borrowers)
		clauses = append(clauses, fmt.Sprintf("Cohort %q has none left to lend", path[1].Name))
	}
	return strings.Join(clauses, ", and ")
}

func queuesOf(holders []*usage.Holder) string {
	var names []string
	for _, h := range holders {
		if label := "ClusterQueue " + phrase.Value(h.ClusterQueue); !slices.Contains(names, label) {
			if names = append(names, label); len(names) > mostNamed {
				return phrase.And(append(names[:mostNamed], "others"))
			}
		}
	}
	return cmp.Or(phrase.And(names), "its cohort")
}

// shortOfRoom words Nodes that are too full, or on which the room that is left lies in pieces.
func (a *asker) shortOfRoom(m *scheduler.Misplacement, alsoQuota bool) {
	if m.Reason != scheduler.NoRoom {
		a.addf("%s cannot be placed on the Nodes of the flavors that have the quota for it now.", a.Route.Labels(m.Sets()...))
		return
	}
	lead := "It has the quota, but "
	if alsoQuota {
		lead = "Besides, "
	}
	where := fmt.Sprintf("the Nodes of flavor %q have room for %d now", m.Flavor.Name, m.Shortfall.Pods)
	if m.Request.Mode == topology.Required {
		var free int64
		for _, domain := range a.survey(m.Unit, 0) {
			free += domain.Free
		}
		where = fmt.Sprintf("the roomiest of flavor %q, %s, has room for %d now", m.Flavor.Name, phrase.Value(m.Shortfall.Domain), m.Shortfall.Pods)
		if free >= m.Request.Count {
			where += fmt.Sprintf(". There is room for %d in all, but in pieces", free)
		}
	}
	a.addf("%s%s; %s.", lead, a.Route.NeedsRoom(m.Unit), where)
	if placed := a.usage.PlacedIn(m.Flavor.Name); len(placed) > 0 {
		a.waitsFor(placed)
		a.addf("The Nodes run the Pods of %s.", a.labels(placed))
	} else if len(a.usage.OtherPods(a.decision.Snapshot.Nodes.Of(m.Flavor).Tree)) > 0 {
		a.addf("Pods that Kueue did not place take the rest.")
	}
}

// whyNoPreemption says why none of the holders has to go.
func (a *asker) whyNoPreemption() {
	policy, queue := ptr.Deref(a.Route.Queue.Spec.Preemption, api.ClusterQueuePreemption{}), a.Route.Queue.Name
	never := func(p api.PreemptionPolicy) bool {
		return cmp.Or(p, api.PreemptionPolicyNever) == api.PreemptionPolicyNever
	}
	lent := slices.ContainsFunc(wanted(a.decision).Keys(), func(key quota.Key) bool { return a.balance(key).lent > 0 })
	switch {
	case len(a.decision.Ahead) > 0 || len(a.Holders) == 0 && !a.LacksWorkloads:
	case never(policy.WithinClusterQueue) && never(policy.ReclaimWithinCohort):
		a.addf("The queue does not preempt.")
	case a.LacksWorkloads:
		a.addf("Whether it could preempt is not known, as only the status of a ClusterQueue tells of some Workloads.")
	case lent && never(policy.ReclaimWithinCohort):
		a.addf("ClusterQueue %q does not take back what it has lent (reclaimWithinCohort: Never).", queue)
	default:
		a.addf("With priority %d, it cannot free enough by preemption.", a.workload.Priority)
	}
}
