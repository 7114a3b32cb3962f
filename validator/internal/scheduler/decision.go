package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/preemption"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// Decision is what Kueue does with a workload.
type Decision struct {
	// Assignment is the one that admits the workload. If none does, it is the first, with as few Pods as the workload allows.
	*Assignment
	// Cycles is how many scheduling cycles were followed.
	Cycles int
	// MayFit is set if a choice turned on what the cluster may have beyond the snapshot: more cohort members, or more Nodes.
	MayFit bool
	// Inexact, if set, is why Kueue's choices could not be followed exactly.
	Inexact Inexact
	// Alternative, for a workload that an empty cluster does not admit, is an assignment that fits. Kueue skips
	// it while the flavors before it have room, so it may come to it in a busy cluster.
	Alternative *Assignment
	// Served are the pending workloads that are admitted before it, and Used is the quota in use by then.
	Served []*usage.Holder
	Used   *quota.Usage
	// Ahead lists the pending workloads that keep this one waiting, whether or not it fits.
	Ahead []*Waiting
}

// Admitted reports whether the workload gets its quota, at once or after its Victims have left.
func (d *Decision) Admitted() bool { return d.Complete() && len(d.Ahead) == 0 }

// Inexact is a reason why Kueue may choose otherwise than Admit.
type Inexact int

// The reasons.
const (
	UnknownFlavors Inexact = iota + 1
	UnknownClaims
	ConcurrentAdmission
	TooManyCycles
	RandomRetryOrder
	BalancedPlacement
	PreferredAffinity
	LeaderBeforeV19
	// SharedHostname is for Nodes that share a host name and differ otherwise, of which Kueue reads one by chance.
	SharedHostname
	// TooMuchWork is set when the search for victims on very many Nodes was given up.
	TooMuchWork
)

// Assignment is the outcome of one scheduling cycle.
type Assignment struct {
	Snapshot *Snapshot
	// Groups are the pod sets that share flavors, in the order in which they take quota.
	Groups  [][]*PodSet
	Choices []*Choice
	// Unmet is the first choice that found no flavor. Choices for later groups are made only to show them.
	Unmet *Choice
	Placement
	// Victims must leave first. Blocked is set if some would have to, but Kueue finds none.
	Victims []preemption.Victim
	Blocked bool
	// skipped is set if Kueue settles on a blocked assignment, and only then finds that it "no longer fits".
	skipped bool

	// cut is how many Pods partial admission took from the set that allows it.
	cut int64
}

// Fits reports whether the cycle admits the workload, at once or after its Victims have left.
func (a *Assignment) Fits() bool { return a.Unmet == nil && a.Misplaced == nil && !a.Blocked }

// nominated reports whether Kueue looks no further in this cycle.
func (a *Assignment) nominated() bool { return a.Fits() || a.skipped }

// Count is how many of a set's Pods are asked for.
func (a *Assignment) Count(set *PodSet) int64 { return max(set.Count-a.cut, set.MinCount) }

// Choice is the search of one resource group's flavors for one group of pod sets.
type Choice struct {
	Slot
	Sets   []*PodSet
	Demand quota.Amounts
	Trials []*Trial
	// Chosen is nil if no flavor serves.
	Chosen *Trial
	// resume is the flavor that the next cycle starts from.
	resume int
}

// Slot indexes Assignment.Groups and ClusterQueue.Groups.
type Slot struct{ PodSetGroup, ResourceGroup int }

// Trial is one flavor's answer.
type Trial struct {
	*Flavor
	Mismatch *Mismatch
	// Earlier is what the workload's earlier pod sets took from the flavor.
	Earlier quota.Amounts
	// Short lists the resources that the flavor would have too little of in an empty cluster, and Busy those that others hold too much of.
	Short, Busy []corev1.ResourceName
	// The mode is that of the resource which fares worst.
	mode
}

// Key names the flavor's quota of a resource.
func (f *Flavor) Key(name corev1.ResourceName) quota.Key {
	return quota.Key{Flavor: f.Name, Resource: name}
}

// Flavors lists those that a set was given for the resources that it requests itself.
func (a *Assignment) Flavors(set *PodSet) []*Flavor {
	var flavors []*Flavor
	for _, c := range a.Choices {
		if c.Chosen != nil && a.Serves(c, set) {
			flavors = append(flavors, c.Chosen.Flavor)
		}
	}
	return flavors
}

// Serves reports whether a choice is for a set. From v0.19, a leader that requests nothing goes with its workers.
func (a *Assignment) Serves(c *Choice, set *PodSet) bool {
	if !slices.Contains(c.Sets, set) {
		return false
	}
	charged := a.Snapshot.Queue.Charged(set)
	if len(charged) == 0 {
		// A flavor that is not known may have a Topology.
		return c.Chosen != nil && (c.Chosen.Placed || c.Chosen.Spec == nil) && !a.Snapshot.BeforeV19
	}
	for name := range charged {
		if a.Snapshot.Queue.Covers(c.ResourceGroup, name) {
			return true
		}
	}
	return false
}

// Quota is what the chosen flavors are charged.
func (a *Assignment) Quota() quota.Quantities {
	total := quota.Quantities{}
	for _, c := range a.Choices {
		for name, amount := range c.Demand {
			if c.Chosen != nil {
				total[c.Chosen.Key(name)] = total[c.Chosen.Key(name)].Plus(amount)
			}
		}
	}
	return total
}

// Borrowing is the height of the lowest cohort that has all of Quota: 0 if the queue need not borrow.
func (a *Assignment) Borrowing() (height int) {
	for _, c := range a.Choices {
		if c.Chosen != nil {
			height = max(height, c.Chosen.highest)
		}
	}
	return height
}

// Takers lists the sets that took a resource from a flavor before a choice was made.
func (a *Assignment) Takers(before *Choice, f *Flavor, name corev1.ResourceName) []*PodSet {
	var sets []*PodSet
	for _, c := range a.Choices[:slices.Index(a.Choices, before)] {
		if c.Chosen != nil && c.Chosen.Flavor == f && c.Demand[name] > 0 {
			sets = append(sets, c.Sets...)
		}
	}
	return sets
}

// Hopeless reports whether a flavor is refused, on top of some earlier demand, whatever else the cluster has.
func (s *Snapshot) Hopeless(c *Choice, t *Trial, earlier quota.Amounts) bool {
	most := s.Queue.Path.Capacity
	if s.CohortsOpen() {
		most = s.Queue.Path.Ceiling
	}
	return t.Mismatch != nil || slices.ContainsFunc(t.Short, func(name corev1.ResourceName) bool { return c.Demand[name].Plus(earlier[name]) > most(t.Key(name)) })
}
