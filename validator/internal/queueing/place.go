package queueing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/placement"
)

// party is a pod set that topology-aware scheduling places, with its leader if it has one.
type party struct {
	workers, leader *podSet
	flavor          *flavor
}

func (p party) sets() []*podSet {
	if p.leader == nil {
		return []*podSet{p.workers}
	}
	return []*podSet{p.leader, p.workers}
}

// place runs topology-aware scheduling for an attempt that has its quota.
func (a *assigner) place(at *attempt) {
	if _, set := a.stranded(at); set != nil {
		return
	}
	parties := a.parties(at)
	slices.SortStableFunc(parties, func(x, y party) int { return strings.Compare(x.flavor.name, y.flavor.name) })
	usages := map[*flavor]placement.Usage{}
	var inexact string
	for _, p := range parties {
		if at.misplaced != nil {
			return
		}
		nodes := a.nodesFor(at, p)
		if nodes == nil {
			continue
		}
		owner := p.flavor
		if nodes.ByHost && a.config.Gate(gateOverlappingFlavors) {
			owner = nil // Flavors that have a Node in common see each other's Pods on it.
		}
		if usages[owner] == nil {
			usages[owner] = placement.Usage{}
		}
		if at.misplaced = a.placeParty(at, p, nodes, usages[owner]); at.misplaced != nil && at.misplaced.crowded && inexact != "" {
			a.undecided = inexact
		}
		if reason := a.inexactness(p); reason != "" {
			inexact = reason
		}
	}
	if inexact != "" && len(parties) > 1 {
		at.skip(parties[0].workers, "Whether the pod sets fit on the Nodes together is not checked exactly, as %s.", inexact)
	}
}

func (a *attempt) skip(set *podSet, format string, args ...any) {
	a.unplaced = append(a.unplaced, gap{set.askPath(), fmt.Sprintf(format, args...)})
}

// parties pairs the sets that are to be placed with their one flavor that has a Topology.
func (a *assigner) parties(at *attempt) []party {
	var parties []party
	for _, sets := range a.bundles {
		first := len(parties)
		for _, set := range sets {
			asked := set.topology != nil || a.cq.topologyOnly && !a.cq.partlyKnown
			flavors := a.flavorsOf(at, set)
			if !asked || at.count(set) == 0 || hasClaims(set) || len(a.uncovered(set)) > 0 || slices.ContainsFunc(flavors, func(f *flavor) bool { return !f.known() }) {
				continue
			}
			flavors = slices.DeleteFunc(flavors, func(f *flavor) bool { return !f.placed })
			switch {
			case len(flavors) != 1:
				at.misplaced = a.wrongFlavorCount(set, flavors)
				return nil
			case len(parties) == first || parties[first].flavor != flavors[0]:
				parties = append(parties, party{workers: set, flavor: flavors[0]})
			case at.count(set) > at.count(parties[first].workers):
				parties[first].leader, parties[first].workers = parties[first].workers, set
			default:
				parties[first].leader = set
			}
		}
	}
	return parties
}

// nodesFor returns the Nodes to place a party on, or nil if it is not to be placed now.
func (a *assigner) nodesFor(at *attempt, p party) *nodeSet {
	set, fleet := p.workers, fleetOf(a.Input)
	if i := slices.IndexFunc(p.flavor.checks, admissionCheck.postponesPlacement); i >= 0 {
		at.skip(set, "Placement on Nodes is not checked, as it may wait for AdmissionCheck %q.", p.flavor.checks[i].name)
		return nil
	}
	if i := slices.IndexFunc(p.sets(), func(s *podSet) bool { return len(s.requests) == 0 }); i >= 0 {
		at.misplaced = nothingToPlace(p.sets()[i], p.flavor)
		return nil
	}
	if set.topology != nil {
		if inner, outer, found := set.topology.misordered(p.flavor.levels); found {
			at.misplaced = wrongOrder(p, inner, outer)
			return nil
		}
	}
	switch {
	case len(fleet.nodes) == 0:
		at.skip(set, "Whether the Pods fit in the domains of Topology %q is not checked, as the input has no Node.", p.flavor.topology.Name)
	case fleet.blurred:
		at.skip(set, "Placement on Nodes is not checked, as a Node cannot be read or has definitions that differ.")
	case !fleet.sized && !a.complete():
		at.skip(set, "Placement on Nodes is not checked, as no Node in the input has status.allocatable or status.capacity.")
	case a.config.Gate(gateSchedulerLibrary):
		at.skip(set, "Placement on Nodes is not checked with the %s gate.", gateSchedulerLibrary)
	case set.topology != nil && !set.topology.sound():
		at.skip(set, "Placement on Nodes is not checked until the slice sizes are valid.")
	default:
		return a.nodesOf(p.flavor)
	}
	return nil
}

func (a *assigner) placeParty(at *attempt, p party, nodes *nodeSet, used placement.Usage) *misplacement {
	var m *misplacement
	if nodes.Empty() {
		m = noNodes(p, nodes)
	} else {
		request := a.request(at, p)
		shortfall := nodes.place(p.workers.spec, request, used)
		if shortfall == nil {
			return nil
		}
		m = noRoom(p, nodes, request, shortfall, len(used) > 0 && nodes.place(p.workers.spec, request, placement.Usage{}) == nil)
	}
	a.mayFit = a.mayFit || !a.complete()
	return m
}

func (a *assigner) request(at *attempt, p party) placement.Request {
	levels, ask := p.flavor.levels, p.workers.topology
	request := placement.Request{
		Pod: withPod(p.workers.requests), Count: at.count(p.workers), Mode: placement.Unconstrained, Level: len(levels) - 1,
		Excludes: excluder(p.workers.spec, p.flavor.spec.Tolerations),
	}
	if p.leader != nil {
		request.Leader = withPod(p.leader.requests)
	}
	if ask != nil && len(ask.levels) > 0 {
		// Slices by themselves may spread over the highest level.
		request.Mode, request.Level = ask.mode, 0
		for _, level := range ask.levels {
			if depth := slices.Index(levels, level.label); level.sliced {
				request.Slices = append(request.Slices, placement.Slice{Level: depth, Size: level.size})
			} else {
				request.Level = depth
			}
		}
	}
	request.FillSmallest = request.Mode == placement.Unconstrained && a.config.Gate(gateMixedProfile)
	return request
}

// inexactness says why Kueue may put a party on other Nodes than we do, which matters to those placed after it.
func (a *assigner) inexactness(p party) string {
	ask, affinity := p.workers.topology, p.workers.spec.Affinity
	switch {
	case ask != nil && ask.mode == placement.Preferred && a.config.Gate(gateBalancedPlacement):
		return "the " + gateBalancedPlacement + " gate is on"
	case affinity != nil && affinity.NodeAffinity != nil && a.config.Gate(gatePreferredAffinity):
		return "the " + gatePreferredAffinity + " gate is on"
	case p.leader != nil && !a.Input.Cluster.In(sinceV19):
		return "Kueue placed leaders differently before v0.19"
	}
	return ""
}
