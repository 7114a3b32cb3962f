package queuerules

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

var flavorTopologyMismatch = &rule.Rule{
	ID: "flavor-topology-mismatch", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A pod set and its flavors do not agree on topology-aware scheduling.",
	Advice:  "Give a pod set that asks for a topology exactly one flavor with a topologyName, and others none.",
	Explains: []string{
		"Flavor * does not support TopologyAwareScheduling", "Flavor * supports only TopologyAwareScheduling",
		"no TAS flavor assigned", "more than one TAS flavor assigned", "workload requires Topology, but there is no TAS cache information",
		"Workload no longer fits after processing another workload",
	},
	Check: rule.All(
		onMismatch(scheduler.TopologyNotAsked, scheduler.TopologyNotOffered),
		onMisplaced(scheduler.NotOneFlavor, scheduler.NothingRequested),
	),
}

var topologyLevelMismatch = &rule.Rule{
	ID: "topology-level-mismatch", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A pod set asks for a level that the flavor's Topology lacks, or for levels in the wrong order.",
	Advice:  "Use the nodeLabel of one of the Topology's levels, with slices at or below the pod set's level.",
	Explains: []string{
		"Flavor * does not contain the requested level", "no requested topology level",
		"podset slice topology * is above the podset topology", "additional slice layer topology * must be at a lower level than",
	},
	Check: rule.All(onMismatch(scheduler.NoLevelAsked, scheduler.LevelMissing), onMisplaced(scheduler.LevelsMisordered)),
}

var topologyNoNodes = &rule.Rule{
	ID: "topology-no-nodes", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "No ready Node has both the flavor's node labels and a label for each level of its Topology.",
	Advice:   "Label the Nodes, or correct the flavor's nodeLabels or the Topology's levels.",
	Explains: []string{"no topology domains at level"},
	Check:    onMisplaced(scheduler.NoNodes),
}

var topologyNoRoom = &rule.Rule{
	ID: "topology-no-room", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "The Nodes have no domain big enough for a pod set, even when idle.",
	Advice:   "Ask for a higher level, prefer it in place of requiring it, or make the Pods fewer or smaller.",
	Explains: []string{"topology * allows to fit only * out of", "topology * doesn't allow to fit"},
	Check:    onMisplaced(scheduler.NoRoom),
}

// onMisplaced makes a Check for the pod sets that have their quota, and cannot be placed for one of these reasons.
func onMisplaced(reasons ...scheduler.MisplacementReason) func(*rule.Pass) {
	return onDecision(func(s subject) {
		d := s.Decision
		if d.Misplaced == nil || d.Inexact != 0 || !slices.Contains(reasons, d.Misplaced.Reason) {
			return
		}
		m := s.misplacement()
		f := s.refusef(!d.MayFit && d.Alternative == nil, s.here(m.path), "%s", m.message)
		if d.MayFit {
			f.Addf("It is never admitted unless the cluster has more than the input shows.")
		}
		for _, related := range m.related {
			f.See(related.Object, related.Path, "%s", related.Message)
		}
		s.noteOtherCycles(f.Addf("%s", m.advice))
	})
}
