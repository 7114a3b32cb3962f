package scheduler

import "github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"

// Placement is the outcome of topology-aware scheduling.
type Placement struct {
	// Misplaced is set if it fails.
	Misplaced *Misplacement
	// Unplaced lists what had to be left unchecked.
	Unplaced []Unplaced
	// Placed lists the pod sets that were tried on Nodes, and Domains is where their Pods went.
	Placed  []*Unit
	Domains Domains
}

// Domains is what Pods take on Nodes, by flavor. Flavors that see each other's Pods share the key "".
type Domains map[string]topology.Usage

// Unit is a pod set that is placed on Nodes, with its leader if it has one.
type Unit struct {
	Workers, Leader *PodSet
	Flavor          *Flavor
	// Request is set once it has been tried on Nodes.
	Request topology.Request
}

// Sets returns the leader, if there is one, and the workers.
func (u *Unit) Sets() []*PodSet {
	if u.Leader == nil {
		return []*PodSet{u.Workers}
	}
	return []*PodSet{u.Leader, u.Workers}
}

// Misplacement is why topology-aware scheduling fails for pod sets that have their quota.
type Misplacement struct {
	Reason MisplacementReason
	// Unit has no Flavor for NotOneFlavor, where Flavors lists those with a Topology.
	*Unit
	Flavors []*Flavor
	// Inner and Outer are for LevelsMisordered.
	Inner, Outer Level
	// Shortfall is for NoRoom, and Crowded is set if the Pods would fit but for the workload's earlier pod sets.
	Shortfall *topology.Shortfall
	Crowded   bool
	// Err is for AffinityUnparsed.
	Err error
}

// MisplacementReason is a kind of Misplacement.
type MisplacementReason int

// The reasons.
const (
	NotOneFlavor MisplacementReason = iota + 1
	// NothingRequested is for a set that has its flavor through "pods" or its group. The scheduler's
	// last look at an assignment finds that a Node holds no Pod that requests nothing.
	NothingRequested
	LevelsMisordered
	// AffinityUnparsed is for a required node affinity with any term that does not parse.
	AffinityUnparsed
	NoNodes
	NoRoom
)

// Unplaced is a placement that was not checked, or not exactly.
type Unplaced struct {
	*Unit
	Reason UnplacedReason
	// Inexact is for NotTogether.
	Inexact Inexact
}

// UnplacedReason is a kind of Unplaced.
type UnplacedReason int

// The reasons.
const (
	// Delayed is for a flavor with DelayedBy.
	Delayed UnplacedReason = iota + 1
	NodesAbsent
	NodesUnreadable
	NodesUnsized
	SchedulerLibrary
	InvalidSlices
	// NotTogether is for units that fit, but of which Kueue may put an earlier one elsewhere.
	NotTogether
)
