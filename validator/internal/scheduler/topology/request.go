package topology

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// Mode says how strictly Pods keep to one domain of the requested level.
type Mode int

// The modes.
const (
	Required Mode = iota
	// Preferred tries each level above in turn, and then several domains.
	Preferred
	// Unconstrained goes straight to several domains.
	Unconstrained
)

// Slice asks that each run of Size Pods shares a domain of a level.
type Slice struct {
	Level int
	Size  int64
}

// Request is a set of like Pods, and the leader that goes with them if there is one.
type Request struct {
	// Pod and Leader are the requests of one Pod, including its one of "pods".
	Pod, Leader quota.Amounts
	Count       int64
	Mode        Mode
	// Level indexes the Topology's levels.
	Level int
	// Slices go from the outermost in. None is above Level.
	Slices []Slice
	// FillSmallest uses up the fullest domains first, in place of as few domains as possible.
	FillSmallest bool
	// Excludes says why the Pods may not run on a Node, or returns the zero Exclusion.
	Excludes func(*corev1.Node) Exclusion `json:"-"`
}

func (r Request) stepAt(level int) int64 {
	for i := 1; i < len(r.Slices); i++ {
		if r.Slices[i-1].Level < level && level <= r.Slices[i].Level {
			return r.Slices[i].Size
		}
	}
	return 1
}

// Usage is what Pods take from the lowest domains, by DomainKey.
type Usage map[string]quota.Amounts

// Add adds n Pods to a domain.
func (u Usage) Add(key string, pod quota.Amounts, n int64) {
	if u[key] == nil {
		u[key] = quota.Amounts{}
	}
	u[key].Add(pod, n)
}

// Merge adds another Usage.
func (u Usage) Merge(other Usage) {
	for key, amounts := range other {
		u.Add(key, amounts, 1)
	}
}

// Occupancy is what others have on the Nodes: all that is Held, less what is Freed of it.
type Occupancy struct {
	Held  []Usage
	Freed Usage
}

// Idle reports whether nothing is held.
func (o Occupancy) Idle() bool {
	for _, held := range o.Held {
		if len(held) > 0 {
			return false
		}
	}
	return true
}

func (o Occupancy) taken(key string, name corev1.ResourceName) (taken quota.Amount) {
	for _, held := range o.Held {
		taken = taken.Plus(held[key][name])
	}
	return taken.Minus(o.Freed[key][name])
}

// Shortfall says how near a request came.
type Shortfall struct {
	// Pods is how many fit, in whole slices: in the roomiest domain for a required level, else in all.
	Pods int64
	// Domain is the roomiest domain's label value.
	Domain string
	// NoLeader is set when there is no room for the leader itself.
	NoLeader bool
	// Excluded counts the lowest domains that can take no Pod, by reason.
	Excluded map[Exclusion]int
}
