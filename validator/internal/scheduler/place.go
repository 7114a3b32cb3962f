package scheduler

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

// place runs topology-aware scheduling for an assignment that has its quota. others says what else is on a flavor's Nodes.
func (a *assigner) place(at *Assignment, others func(*Flavor) topology.Occupancy) (p Placement) {
	if _, set := at.Stranded(); set != nil {
		return p
	}
	units, misplaced := a.units(at)
	if p.Misplaced = misplaced; len(units) == 0 {
		return p
	}
	slices.SortStableFunc(units, func(x, y *Unit) int { return strings.Compare(x.Flavor.Name, y.Flavor.Name) })
	p.Domains = Domains{}
	var inexact Inexact
	for _, u := range units {
		if u.Flavor.DelayedBy == "" {
			if p.Misplaced = unplaceable(u); p.Misplaced != nil {
				return p
			}
		}
		if reason := a.unchecked(u); reason != 0 {
			p.Unplaced = append(p.Unplaced, Unplaced{Unit: u, Reason: reason})
			continue
		}
		owner := a.DomainsKey(u.Flavor)
		if p.Domains[owner] == nil {
			p.Domains[owner] = topology.Usage{}
		}
		u.Request, p.Placed = a.request(at, u), append(p.Placed, u)
		if p.Misplaced = a.placeUnit(u, others(u.Flavor), p.Domains[owner]); p.Misplaced != nil {
			if a.mayFit = a.mayFit || a.MoreNodes; p.Misplaced.Crowded {
				a.inexact = cmp.Or(inexact, a.inexact)
			}
			return p
		}
		inexact = cmp.Or(a.inexactness(u), inexact)
	}
	if inexact != 0 && len(units) > 1 {
		p.Unplaced = append(p.Unplaced, Unplaced{units[0], NotTogether, inexact})
	}
	return p
}

// DomainsKey is a flavor's key in Domains.
func (s *Snapshot) DomainsKey(f *Flavor) string {
	if topology.ByHost(f.Levels()) && s.Gate(GateOverlappingFlavors) {
		return ""
	}
	return f.Name
}

// Occupancy is what is running on a flavor's Nodes.
func (s *Snapshot) Occupancy(f *Flavor) topology.Occupancy {
	return topology.Occupancy{Held: []topology.Usage{s.Usage.OtherPods(s.Nodes.Of(f).Tree), s.Usage.Placed(f.Name, s.DomainsKey(f) == "")}}
}

// units pairs the sets that are to be placed with their one flavor that has a Topology.
func (a *assigner) units(at *Assignment) ([]*Unit, *Misplacement) {
	var units []*Unit
	for _, sets := range a.groups {
		first := len(units)
		for _, set := range sets {
			asked := set.Topology != nil || a.Queue.topologyOnly && !a.Queue.partlyKnown
			if !asked || at.Count(set) == 0 || set.UnknownClaims || len(a.Uncovered(set)) > 0 {
				continue
			}
			flavors := at.Flavors(set)
			if slices.ContainsFunc(flavors, func(f *Flavor) bool { return !f.Known() }) {
				continue
			}
			flavors = slices.DeleteFunc(flavors, func(f *Flavor) bool { return !f.Placed })
			switch {
			case len(flavors) != 1:
				return nil, &Misplacement{Reason: NotOneFlavor, Unit: &Unit{Workers: set}, Flavors: flavors}
			case len(units) == first || units[first].Flavor != flavors[0]:
				units = append(units, &Unit{Workers: set, Flavor: flavors[0]})
			case at.Count(set) > at.Count(units[first].Workers):
				units[first].Leader, units[first].Workers = units[first].Workers, set
			default:
				units[first].Leader = set
			}
		}
	}
	return units, nil
}

// unplaceable returns what rules a unit out on any Nodes.
func unplaceable(u *Unit) *Misplacement {
	for _, set := range u.Sets() {
		if len(set.Requests) == 0 {
			return &Misplacement{Reason: NothingRequested, Unit: &Unit{Workers: set, Flavor: u.Flavor}}
		}
	}
	if request := u.Workers.Topology; request != nil {
		if inner, outer, found := request.misordered(u.Flavor.Levels()); found {
			return &Misplacement{Reason: LevelsMisordered, Unit: u, Inner: inner, Outer: outer}
		}
	}
	if terms := requiredTerms(u.Workers.Spec); terms != nil {
		if _, err := nodeaffinity.NewNodeSelector(&corev1.NodeSelector{NodeSelectorTerms: terms}); err != nil {
			return &Misplacement{Reason: AffinityUnparsed, Unit: u, Err: err}
		}
	}
	return nil
}

// unchecked returns why a unit cannot be tried on the Nodes, or 0.
func (a *assigner) unchecked(u *Unit) UnplacedReason {
	switch {
	case u.Flavor.DelayedBy != "":
		return Delayed
	case len(a.Nodes.All) == 0:
		return NodesAbsent
	case a.Nodes.Unreadable:
		return NodesUnreadable
	case !a.Nodes.Sized && a.MoreNodes:
		return NodesUnsized
	case a.Gate(GateSchedulerLibrary):
		return SchedulerLibrary
	case u.Workers.Topology != nil && !u.Workers.Topology.validSlices():
		return InvalidSlices
	}
	return 0
}

func (a *assigner) placeUnit(u *Unit, others topology.Occupancy, used topology.Usage) *Misplacement {
	nodes := a.Nodes.Of(u.Flavor)
	if nodes.Empty() {
		return &Misplacement{Reason: NoNodes, Unit: u}
	}
	a.work += nodes.Size()
	shortfall := nodes.PlacePods(u.Workers.Spec, u.Request, others, used)
	if shortfall == nil {
		return nil
	}
	if nodes.Otherwise != nil && nodes.Otherwise.Place(u.Request, others, topology.Usage{}) == nil {
		a.inexact = SharedHostname
	}
	crowded := len(used) > 0 && nodes.PlacePods(u.Workers.Spec, u.Request, others, topology.Usage{}) == nil
	return &Misplacement{Reason: NoRoom, Unit: u, Shortfall: shortfall, Crowded: crowded}
}

func (a *assigner) request(at *Assignment, u *Unit) topology.Request {
	levels, asked := u.Flavor.Levels(), u.Workers.Topology
	request := topology.Request{
		Pod: WithPod(u.Workers.Requests), Count: at.Count(u.Workers), Mode: topology.Unconstrained, Level: len(levels) - 1,
		Excludes: topology.Excluder(u.Workers.Spec, u.Flavor.Spec.Tolerations),
	}
	if u.Leader != nil {
		request.Leader = WithPod(u.Leader.Requests)
	}
	if asked != nil && len(asked.Levels) > 0 {
		// Slices by themselves may spread over the highest level.
		request.Mode, request.Level = asked.Mode, 0
		for _, level := range asked.Levels {
			if depth := slices.Index(levels, level.Label); level.sliced() {
				request.Slices = append(request.Slices, topology.Slice{Level: depth, Size: level.SliceSize})
			} else {
				request.Level = depth
			}
		}
	}
	request.FillSmallest = request.Mode == topology.Unconstrained && a.Gate(GateMixedProfile)
	return request
}

// inexactness says why Kueue may put a unit on other Nodes than we do, which matters to those placed after it.
func (a *assigner) inexactness(u *Unit) Inexact {
	asked, affinity := u.Workers.Topology, u.Workers.Spec.Affinity
	switch {
	case asked != nil && asked.Mode == topology.Preferred && a.Gate(GateBalancedPlacement):
		return BalancedPlacement
	case affinity != nil && affinity.NodeAffinity != nil && a.Gate(GatePreferredAffinity):
		return PreferredAffinity
	case u.Leader != nil && a.BeforeV19:
		return LeaderBeforeV19
	}
	return 0
}
