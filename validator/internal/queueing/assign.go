package queueing

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
)

// assigner gives a workload's pod sets flavors, as Kueue's scheduler does while nothing else runs.
//
// The scheduler does not search. In one attempt each pod set in turn takes the first flavor that fits.
// If a later one then fails, the next attempt starts each from the flavor after its last.
type assigner struct {
	*inquiry
	cq   *clusterQueue
	line quota.Line
	// bundles are the pod sets that must share flavors, in the order in which they take quota.
	bundles [][]*podSet

	// mayFit is set once a choice turned on what the cluster may have beyond the input: more cohort members, or more Nodes.
	mayFit bool
	// undecided, once set, says why the scheduler's choices cannot be followed exactly.
	undecided string
}

// slot is a bundle's need of one resource group.
type slot struct{ bundle, group int }

// attempt is one scheduling cycle.
type attempt struct {
	// cut is how many Pods partial admission took from the set that allows it.
	cut     int64
	choices []*choice
	// unmet is the first choice that found no flavor. Choices after its bundle are made only to show them.
	unmet *choice
	// misplaced is set if there was quota, but topology-aware scheduling failed.
	misplaced *misplacement
	// unplaced is set if topology-aware scheduling had to be left unchecked.
	unplaced []gap
}

func (a *attempt) fits() bool { return a.unmet == nil && a.misplaced == nil }

func (a *attempt) count(set *podSet) int64 { return max(set.count-a.cut, set.least) }

// choice is the search of a resource group's flavors for one bundle.
type choice struct {
	slot
	sets   []*podSet
	demand quota.Amounts
	trials []*trial
	chosen *trial
	// resume is the flavor that the next attempt starts from.
	resume int
}

// trial is one flavor's answer.
type trial struct {
	*flavor
	mismatch *mismatch
	// earlier is what the bundles before took from the flavor, and short the resources that it has too little of.
	earlier quota.Amounts
	short   []corev1.ResourceName
	// reach is how many cohorts up the flavor must borrow from.
	reach int
}

func bundlesOf(sets []*podSet) [][]*podSet {
	var bundles [][]*podSet
	for _, set := range sets {
		i := slices.IndexFunc(bundles, func(b []*podSet) bool {
			return set.topology != nil && set.topology.group != "" && b[0].topology != nil && b[0].topology.group == set.topology.group
		})
		if i < 0 {
			bundles = append(bundles, []*podSet{set})
		} else {
			bundles[i] = append(bundles[i], set)
		}
	}
	return bundles
}

func (a *assigner) attempt(start map[slot]int, cut int64) *attempt {
	at := &attempt{cut: cut}
	used := map[string]quota.Amounts{}
	for b, sets := range a.bundles {
		demand := quota.Amounts{}
		for _, set := range sets {
			demand.Add(a.charged(set), at.count(set))
		}
		for g := range a.cq.groups {
			c := &choice{slot: slot{b, g}, sets: sets, demand: maps.Clone(demand)}
			maps.DeleteFunc(c.demand, func(name corev1.ResourceName, _ quota.Amount) bool { return !a.cq.covers(g, name) })
			if len(c.demand) == 0 {
				continue
			}
			a.choose(c, start[c.slot], used, at.unmet == nil)
			at.choices = append(at.choices, c)
			if c.chosen != nil {
				// A trial keeps the usage that it saw, so the sum is a new map.
				sum := maps.Clone(c.demand)
				sum.Add(used[c.chosen.name], 1)
				used[c.chosen.name] = sum
			} else if at.unmet == nil {
				at.unmet = c
			}
		}
	}
	if at.unmet == nil {
		a.place(at)
	}
	return at
}

// charged is what one Pod takes from this ClusterQueue.
func (a *assigner) charged(set *podSet) quota.Amounts {
	if _, counted := a.cq.groupOf[corev1.ResourcePods]; counted {
		return withPod(set.charged)
	}
	return set.charged
}

func withPod(amounts quota.Amounts) quota.Amounts {
	amounts = maps.Clone(amounts)
	amounts[corev1.ResourcePods] = 1
	return amounts
}

// choose takes the first flavor that fits or, under whenCanBorrow: TryNextFlavor, the first that borrows least far.
// A choice that is not decisive is made for show, and raises no doubts.
func (a *assigner) choose(c *choice, start int, used map[string]quota.Amounts, decisive bool) {
	flavors := a.cq.groups[c.group]
	fungible := a.config.Gate(gateFungibility)
	thrifty := fungible && a.cq.spec.FlavorFungibility != nil && a.cq.spec.FlavorFungibility.WhenCanBorrow == api.TryNextFlavor
	for i := start; i < len(flavors); i++ {
		t := a.try(c, flavors[i], used[flavors[i].name])
		c.trials = append(c.trials, t)
		if fungible {
			c.resume = (i + 1) % len(flavors)
		}
		if t.mismatch != nil || len(t.short) > 0 {
			a.mayFit = a.mayFit || decisive && !a.hopeless(c, t, t.earlier)
			continue
		}
		if decisive && len(flavors) > 1 && (!t.known() || t.placed && a.cq.partlyKnown) {
			a.undecided = "the flavors that Kueue chooses depend on objects that the input does not show"
		}
		if c.chosen == nil || t.reach < c.chosen.reach {
			c.chosen = t
		}
		if t.reach == 0 || !thrifty {
			break
		}
		a.mayFit = a.mayFit || decisive && len(flavors) > 1 && a.cohortsOpen()
	}
}

func (a *assigner) try(c *choice, f *flavor, earlier quota.Amounts) *trial {
	t := &trial{flavor: f, earlier: earlier}
	for _, set := range c.sets {
		if f.object != nil && t.mismatch == nil {
			t.mismatch = mismatchOf(a.cq, c.group, f, set)
		}
	}
	for _, name := range c.demand.Names() {
		key, total := quota.Key{Flavor: f.name, Resource: name}, c.demand[name].Plus(earlier[name])
		// A flavor that leaves out a covered resource has its own finding.
		if _, stated := a.line[0].Terms(key); stated && total > a.line.Capacity(key) {
			t.short = append(t.short, name)
		}
		t.reach = max(t.reach, a.line.Reach(key, total))
	}
	return t
}

// cohortsOpen reports whether the cohorts may have members that the input does not show.
func (a *assigner) cohortsOpen() bool {
	return len(a.line) > 1 && (!a.complete() || a.forest.blurred)
}

// hopeless reports whether a flavor is refused, on top of some usage, whatever else the cluster has.
func (a *assigner) hopeless(c *choice, t *trial, earlier quota.Amounts) bool {
	most := a.line.Capacity
	if a.cohortsOpen() {
		most = a.line.Ceiling
	}
	return t.mismatch != nil || slices.ContainsFunc(t.short, func(name corev1.ResourceName) bool {
		return c.demand[name].Plus(earlier[name]) > most(quota.Key{Flavor: t.name, Resource: name})
	})
}

// flavorsOf lists the flavors that a set was given for the resources that it requests itself.
func (a *assigner) flavorsOf(at *attempt, set *podSet) []*flavor {
	var flavors []*flavor
	for _, c := range at.choices {
		if c.chosen != nil && a.serves(c, set) {
			flavors = append(flavors, c.chosen.flavor)
		}
	}
	return flavors
}

// serves reports whether a choice is for a set. From v0.19, a leader that requests nothing goes with its workers.
func (a *assigner) serves(c *choice, set *podSet) bool {
	if !slices.Contains(c.sets, set) {
		return false
	}
	charged := a.charged(set)
	if len(charged) == 0 {
		// A flavor that the input lacks may have a Topology.
		return c.chosen != nil && (c.chosen.placed || c.chosen.object == nil) && a.Input.Cluster.In(sinceV19)
	}
	return slices.ContainsFunc(charged.Names(), func(name corev1.ResourceName) bool { return a.cq.covers(c.group, name) })
}
