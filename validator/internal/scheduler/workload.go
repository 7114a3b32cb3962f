package scheduler

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// Workload is what asks for admission.
type Workload struct {
	usage.Identity
	PodSets []*PodSet
}

// PodSet is a number of like Pods.
type PodSet struct {
	Name string
	// MinCount is Count unless the set may be admitted in part.
	Count, MinCount int64
	// Spec is read for its selectors, affinity and tolerations.
	Spec *corev1.PodSpec
	// Topology is nil if the set asks nothing of topology-aware scheduling.
	Topology *TopologyRequest
	// Requests is what one Pod takes on a Node, and Charged what it takes from quota. Package demand works them out.
	Requests, Charged quota.Amounts
	// UnknownClaims is set if the Pods claim devices that Charged does not count.
	UnknownClaims bool
}

// Resized returns a copy with another number of Pods.
func (s *PodSet) Resized(count int64) *PodSet {
	resized := *s
	resized.Count, resized.MinCount = count, min(s.MinCount, count)
	return &resized
}

// WithPod returns one Pod's amounts with its one of "pods".
func WithPod(amounts quota.Amounts) quota.Amounts {
	with := quota.Amounts{}
	maps.Copy(with, amounts)
	with[corev1.ResourcePods] = 1
	return with
}

// groupsOf gathers the pod sets that must share flavors, in the order in which they take quota.
func groupsOf(sets []*PodSet) [][]*PodSet {
	var groups [][]*PodSet
	for _, set := range sets {
		i := slices.IndexFunc(groups, func(g []*PodSet) bool {
			return set.Topology != nil && set.Topology.Group != "" && g[0].Topology != nil && g[0].Topology.Group == set.Topology.Group
		})
		if i < 0 {
			groups = append(groups, []*PodSet{set})
		} else {
			groups[i] = append(groups[i], set)
		}
	}
	return groups
}

// TopologyField is one part of a Workload's topologyRequest, by its name there.
type TopologyField string

// The parts.
const (
	RequiredField      TopologyField = "required"
	PreferredField     TopologyField = "preferred"
	UnconstrainedField TopologyField = "unconstrained"
	SliceField         TopologyField = "podSetSliceRequiredTopology"
	SliceLayersField   TopologyField = "podsetSliceRequiredTopologyConstraints"
)

// TopologyRequest is what a pod set asks of topology-aware scheduling.
type TopologyRequest struct {
	Mode topology.Mode
	// Field is the main part.
	Field TopologyField
	// Levels holds the required or preferred level, if there is one, and then each layer of slices.
	Levels []Level
	// Group is shared by a leader and its workers.
	Group string
	// NoLevel is set for unconstrained: "false" by itself, which leaves Kueue with no level to look for.
	NoLevel bool
}

// Level is a level that a pod set names.
type Level struct {
	Label string
	Field TopologyField
	// SliceSize is the Pods in a slice, for the fields of slices.
	SliceSize int64
}

func (l Level) sliced() bool { return l.Field == SliceField || l.Field == SliceLayersField }

// NewTopologyRequest returns nil for a request that asks nothing.
func NewTopologyRequest(from *api.PodSetTopologyRequest) *TopologyRequest {
	if from == nil {
		return nil
	}
	r := &TopologyRequest{Mode: topology.Unconstrained, Group: ptr.Deref(from.PodSetGroupName, "")}
	if from.Required != nil {
		r.Mode, r.Levels = topology.Required, []Level{{Label: *from.Required, Field: RequiredField}}
	} else if from.Preferred != nil {
		r.Mode, r.Levels = topology.Preferred, []Level{{Label: *from.Preferred, Field: PreferredField}}
	}
	for _, layer := range from.PodsetSliceRequiredTopologyConstraints {
		r.Levels = append(r.Levels, Level{layer.Topology, SliceLayersField, int64(layer.Size)})
	}
	if len(from.PodsetSliceRequiredTopologyConstraints) == 0 && from.PodSetSliceRequiredTopology != nil {
		r.Levels = append(r.Levels, Level{*from.PodSetSliceRequiredTopology, SliceField, int64(ptr.Deref(from.PodSetSliceSize, 0))})
	}
	switch {
	case len(r.Levels) > 0:
		r.Field = r.Levels[0].Field
	case from.Unconstrained != nil:
		r.Field, r.NoLevel = UnconstrainedField, !*from.Unconstrained
	default:
		return nil
	}
	return r
}

// validSlices reports whether the slices have sizes that Kueue's webhook accepts.
func (r *TopologyRequest) validSlices() bool {
	outer := int64(0)
	for _, level := range r.Levels {
		if level.sliced() && (level.SliceSize <= 0 || outer%level.SliceSize != 0) {
			return false
		}
		outer = level.SliceSize
	}
	return true
}

// misordered returns a level that is not below the one asked before it, with that one. The first slices may share the set's level.
func (r *TopologyRequest) misordered(levels []string) (inner, outer Level, found bool) {
	for i := 1; i < len(r.Levels); i++ {
		inner, outer = r.Levels[i], r.Levels[i-1]
		if depth := slices.Index(levels, inner.Label) - slices.Index(levels, outer.Label); depth < 0 || depth == 0 && outer.sliced() {
			return inner, outer, true
		}
	}
	return inner, outer, false
}
