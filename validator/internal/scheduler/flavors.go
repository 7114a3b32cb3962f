package scheduler

import (
	"cmp"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// fit is how a flavor could give a resource, the worst first.
type fit int

const (
	noFit fit = iota
	// noVictims is for quota that others hold, none of whom may be preempted.
	noVictims
	afterPreempting
	afterReclaiming
	atOnce
)

type mode struct {
	fit fit
	// height is that of the cohort which it must borrow from, and highest the most for any of a trial's resources.
	height, highest int
}

func (a *assigner) assignFlavors(at *Assignment, start map[Slot]int) {
	taken := map[string]quota.Amounts{}
	for c := range a.choices(at) {
		a.choose(c, start[c.Slot], taken, at.Unmet == nil)
		at.Choices = append(at.Choices, c)
		if c.Chosen != nil {
			taken[c.Chosen.Name] = sum(c.Demand, taken[c.Chosen.Name])
		} else if at.Unmet == nil {
			at.Unmet = c
		}
	}
}

// sum returns a new map, as a trial keeps the one that it saw.
func sum(a, b quota.Amounts) quota.Amounts {
	total := maps.Clone(a)
	total.Add(b, 1)
	return total
}

// choices yields each group's demand for each resource group, with no flavor tried yet.
func (a *assigner) choices(at *Assignment) func(func(*Choice) bool) {
	return func(yield func(*Choice) bool) {
		for g, sets := range a.groups {
			total := quota.Amounts{}
			for _, set := range sets {
				total.Add(a.Queue.Charged(set), at.Count(set))
			}
			for r := range a.Queue.Groups {
				c := &Choice{Slot: Slot{g, r}, Sets: sets, Demand: maps.Clone(total)}
				maps.DeleteFunc(c.Demand, func(name corev1.ResourceName, _ quota.Amount) bool { return !a.Queue.Covers(r, name) })
				if len(c.Demand) > 0 && !yield(c) {
					return
				}
			}
		}
	}
}

// choose goes through the flavors until flavorFungibility lets it stop, and otherwise takes the best.
// A choice that is not decisive is made for show, and raises no doubts.
func (a *assigner) choose(c *Choice, start int, taken map[string]quota.Amounts, decisive bool) {
	flavors, fungible := a.Queue.Groups[c.ResourceGroup], a.Gate(GateFungibility)
	for i := start; i < len(flavors); i++ {
		t := a.try(c, flavors[i], taken[flavors[i].Name])
		c.Trials = append(c.Trials, t)
		if fungible {
			c.resume = (i + 1) % len(flavors)
		}
		if t.Mismatch.endsSearch() {
			c.Chosen = nil
			return
		}
		if t.fit == noFit {
			a.mayFit = a.mayFit || decisive && !a.Hopeless(c, t, t.Earlier)
			continue
		}
		if decisive && len(flavors) > 1 && (!t.Known() || t.Placed && a.Queue.partlyKnown) {
			a.inexact = UnknownFlavors
		}
		if fungible && a.mayStop(t.mode) || !fungible && t.fit == atOnce {
			c.Chosen = t
			return
		}
		if c.Chosen == nil || fungible && a.compare(t.mode, c.Chosen.mode) > 0 || !fungible && t.fit > c.Chosen.fit {
			c.Chosen = t
		}
		a.mayFit = a.mayFit || decisive && len(flavors) > 1 && a.CohortsOpen()
	}
}

func (a *assigner) fungibility() api.FlavorFungibility {
	return ptr.Deref(a.Queue.Spec.FlavorFungibility, api.FlavorFungibility{})
}

func (a *assigner) mayStop(m mode) bool {
	policy := a.fungibility()
	return m.fit > noVictims && (m.fit == atOnce || cmp.Or(policy.WhenCanPreempt, api.TryNextFlavor) != api.TryNextFlavor) &&
		(m.height == 0 || policy.WhenCanBorrow != api.TryNextFlavor)
}

// compare orders modes, the worse first.
func (a *assigner) compare(x, y mode) int {
	byFit, byHeight := cmp.Compare(x.fit, y.fit), cmp.Compare(y.height, x.height)
	lowest := min(x.fit, y.fit)
	if ptr.Deref(a.fungibility().Preference, "") == api.PreemptionOverBorrowing && (lowest > noVictims || lowest == noVictims && a.BeforeV19) {
		return cmp.Or(byHeight, byFit)
	}
	return cmp.Or(byFit, byHeight)
}

func (a *assigner) try(c *Choice, f *Flavor, earlier quota.Amounts) *Trial {
	t := &Trial{Flavor: f, Earlier: earlier, mode: mode{fit: atOnce}}
	for _, set := range c.Sets {
		if f.Spec != nil && t.Mismatch == nil {
			t.Mismatch = a.Queue.mismatch(c.ResourceGroup, f, set)
		}
	}
	path, highest := a.Queue.Path, 0
	for _, name := range c.Demand.Names() {
		key, total := f.Key(name), c.Demand[name].Plus(earlier[name])
		m := mode{fit: atOnce}
		m.height, _ = a.used.Borrowing(path, key, total)
		switch _, stated := path[0].Terms(key); {
		case !stated: // Kueue's webhook refuses a flavor that leaves out a covered resource.
		case total > path.Capacity(key):
			t.Short, m.fit = append(t.Short, name), noFit
		case a.used != nil && total > a.used.Available(path, key):
			if t.Busy = append(t.Busy, name); t.Mismatch == nil {
				m = a.preemptionMode(key, total)
			}
		}
		if highest = max(highest, m.height); a.compare(m, t.mode) < 0 {
			t.mode = m
		}
	}
	if t.highest = highest; t.Mismatch != nil {
		t.fit = noFit
	}
	return t
}
