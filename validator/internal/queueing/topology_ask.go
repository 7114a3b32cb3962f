package queueing

import (
	"slices"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/placement"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// topologyAsk is what a pod set asks of topology-aware scheduling.
type topologyAsk struct {
	mode placement.Mode
	// path is the main annotation or field.
	path rule.Path
	// levels holds the required or preferred level, if there is one, and then each layer of slices.
	levels []askedLevel
	// group is shared by a leader and its workers.
	group string
	// aimless is set for unconstrained: "false" by itself, which leaves Kueue with no level to look for.
	aimless bool
}

type askedLevel struct {
	label string
	path  rule.Path
	// size is the Pods in a slice. It is set only if sliced is.
	size   int64
	sliced bool
	// layered is set when path holds a list of layers, and not the label alone.
	layered bool
}

// topologyField is one part of a request, as a Workload and as a Pod template spell it.
type topologyField struct{ name, annotation string }

func newTopologyAsk(request *api.PodSetTopologyRequest, pathOf func(topologyField) rule.Path) *topologyAsk {
	if request == nil {
		return nil
	}
	ask := &topologyAsk{mode: placement.Unconstrained, group: ptr.Deref(request.PodSetGroupName, "")}
	add := func(label string, size *int32, field topologyField) {
		ask.levels = append(ask.levels, askedLevel{label, pathOf(field), int64(ptr.Deref(size, 0)), size != nil, field.annotation == kueue.SliceConstraintsAnnotation})
	}
	if request.Required != nil {
		ask.mode = placement.Required
		add(*request.Required, nil, topologyField{"required", kueue.RequiredTopologyAnnotation})
	} else if request.Preferred != nil {
		ask.mode = placement.Preferred
		add(*request.Preferred, nil, topologyField{"preferred", kueue.PreferredTopologyAnnotation})
	}
	for _, layer := range request.PodsetSliceRequiredTopologyConstraints {
		add(layer.Topology, &layer.Size, topologyField{"podsetSliceRequiredTopologyConstraints", kueue.SliceConstraintsAnnotation})
	}
	if len(request.PodsetSliceRequiredTopologyConstraints) == 0 && request.PodSetSliceRequiredTopology != nil {
		add(*request.PodSetSliceRequiredTopology, ptr.To(ptr.Deref(request.PodSetSliceSize, 0)), topologyField{"podSetSliceRequiredTopology", kueue.SliceTopologyAnnotation})
	}
	switch {
	case len(ask.levels) > 0:
		ask.path = ask.levels[0].path
	case request.Unconstrained != nil:
		ask.path, ask.aimless = pathOf(topologyField{"unconstrained", kueue.UnconstrainedTopologyAnnotation}), !*request.Unconstrained
	default:
		return nil
	}
	return ask
}

// sound reports whether the slices have sizes that Kueue's webhook accepts.
func (a *topologyAsk) sound() bool {
	outer := int64(0)
	for _, level := range a.levels {
		if level.sliced && (level.size <= 0 || outer%level.size != 0) {
			return false
		}
		outer = level.size
	}
	return true
}

// misordered returns a level that is not below the one asked before it, with that one. The first slices may share the set's level.
func (a *topologyAsk) misordered(levels []string) (inner, outer askedLevel, found bool) {
	for i := 1; i < len(a.levels); i++ {
		inner, outer = a.levels[i], a.levels[i-1]
		if depth := slices.Index(levels, inner.label) - slices.Index(levels, outer.label); depth < 0 || depth == 0 && outer.sliced {
			return inner, outer, true
		}
	}
	return inner, outer, false
}
