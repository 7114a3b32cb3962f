package scheduler

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/preemption"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

const (
	// timestampBuffer is what GateTimestampBuffer asks of a newer workload.
	timestampBuffer = 5 * time.Minute
	// mostWork bounds the domains that placements go through for one answer.
	mostWork = 2_000_000
)

func (a *assigner) preemptor() *preemption.Preemptor {
	p := &preemption.Preemptor{
		Identity: a.workload.Identity, Path: a.Queue.Path, Policy: ptr.Deref(a.Queue.Spec.Preemption, api.ClusterQueuePreemption{}),
		Running: a.Usage, Used: a.used,
	}
	if a.FairSharing {
		p.Fair = &preemption.FairSharing{Strategies: a.PreemptionStrategies, WithinNominal: a.Gate(GateWithinNominal)}
	}
	if a.Gate(GateTimestampBuffer) {
		p.NewerBy = timestampBuffer
	}
	return p
}

// preemptionMode says what preemption could do for one quota that others hold.
func (a *assigner) preemptionMode(key quota.Key, amount quota.Amount) mode {
	p, path := a.preemptor(), a.Queue.Path
	height, mayReclaim := a.used.Borrowing(path, key, amount)
	if amount > path[0].Quota(key) && !mayReclaim && !p.MayBorrow() {
		return mode{fit: noFit, height: height}
	}
	victims := p.Victims(preemption.Need{Quota: quota.Quantities{key: amount}, Contested: []quota.Key{key}})
	if len(victims) == 0 {
		return mode{fit: noVictims, height: height}
	}
	height, _ = Without(a.used, victims).Borrowing(path, key, amount)
	if slices.ContainsFunc(victims, func(v preemption.Victim) bool { return v.Path[0] == path[0] }) {
		return mode{fit: afterPreempting, height: height}
	}
	return mode{fit: afterReclaiming, height: height}
}

// Without returns the usage that is left once the victims have gone.
func Without(used *quota.Usage, victims []preemption.Victim) *quota.Usage {
	left := used.Fork()
	for _, v := range victims {
		left.Remove(v.Path, v.Quota)
	}
	return left
}

// makeRoom places an assignment that has its flavors and, if others hold the quota or the Nodes, looks for victims.
func (a *assigner) makeRoom(at *Assignment) {
	var contested []quota.Key
	for _, c := range at.Choices {
		for _, name := range c.Chosen.Busy {
			contested = append(contested, c.Chosen.Key(name))
		}
	}
	at.Placement = a.place(at, a.occupancyWithout(nil))
	// Under PreemptionOverBorrowing, a resource that borrows can hide one that must preempt, and the flavor looks free.
	looksFree := !slices.ContainsFunc(at.Choices, func(c *Choice) bool { return c.Chosen.fit != atOnce })
	if a.Usage == nil || looksFree && at.Misplaced == nil {
		at.Blocked = len(contested) > 0
		at.skipped = at.Blocked && looksFree
		return
	}
	emptied := a.place(at, func(f *Flavor) topology.Occupancy {
		return topology.Occupancy{Held: []topology.Usage{a.Usage.OtherPods(a.Nodes.Of(f).Tree)}}
	})
	if emptied.Misplaced != nil {
		if at.Misplaced == nil {
			at.Placement = emptied
		}
		return
	}
	// Any resource of a placed set may be what splits the room up.
	for _, u := range emptied.Placed {
		for _, c := range at.Choices {
			if slices.Contains(c.Sets, u.Workers) {
				for name := range c.Demand {
					contested = append(contested, c.Chosen.Key(name))
				}
			}
		}
	}
	a.preempt(at, contested, len(emptied.Placed) > 0)
}

func (a *assigner) preempt(at *Assignment, contested []quota.Key, placed bool) {
	need := preemption.Need{Quota: at.Quota(), Contested: contested}
	// Kueue leaves "pods" out of its search, and only then finds whether the victims are enough.
	maps.DeleteFunc(need.Quota, func(key quota.Key, amount quota.Amount) bool {
		return key.Resource == corev1.ResourcePods || amount == 0
	})
	if placed {
		need.Placeable = func(victims []preemption.Victim) bool {
			if a.work > mostWork {
				a.inexact = TooMuchWork
				return false
			}
			return a.place(at, a.occupancyWithout(victims)).Misplaced == nil
		}
	}
	victims := a.preemptor().Victims(need)
	if at.Blocked = len(victims) == 0 || !a.available(Without(a.used, victims), at.Quota()); !at.Blocked {
		at.Victims, at.Placement = victims, a.place(at, a.occupancyWithout(victims))
	}
	at.skipped = at.Blocked && len(victims) > 0
}

func (s *state) available(used *quota.Usage, need quota.Quantities) bool {
	for key, amount := range need {
		if amount > used.Available(s.Queue.Path, key) {
			return false
		}
	}
	return true
}

func (s *state) occupancyWithout(victims []preemption.Victim) func(*Flavor) topology.Occupancy {
	return func(f *Flavor) topology.Occupancy {
		others := s.Occupancy(f)
		others.Held, others.Freed = append(others.Held, s.placed[s.DomainsKey(f)]), topology.Usage{}
		for _, v := range victims {
			for _, placed := range v.Placements {
				if slices.Contains(placed.Flavors, f.Name) {
					others.Freed.Merge(placed.Domains)
				}
			}
		}
		return others
	}
}
