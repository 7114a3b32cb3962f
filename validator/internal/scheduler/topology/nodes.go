package topology

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
)

// FlavorNodes is the Nodes that Kueue places one flavor's Pods on.
type FlavorNodes struct {
	*Tree
	// Foreign counts the Nodes that lack the flavor's labels, and Unusable those that have them and are skipped all the same.
	Foreign, Unusable map[Exclusion]int
	// Example is one of the unusable.
	Example *corev1.Node
	// Otherwise is set if Nodes share a host name. Kueue reads one of them by chance: Tree has the first, and this the last.
	Otherwise *Tree

	idle memo.Recent[string, idlePlacement]
}

type idlePlacement struct {
	shortfall *Shortfall
	taken     Usage
}

// NewFlavorNodes picks the Nodes for a flavor's labels and its Topology's levels.
func NewFlavorNodes(labels map[string]string, levels []string, nodes []*corev1.Node) *FlavorNodes {
	set := &FlavorNodes{Foreign: map[Exclusion]int{}, Unusable: map[Exclusion]int{}}
	keys := slices.Sorted(maps.Keys(labels))
	var usable []*corev1.Node
	for _, node := range nodes {
		if i := slices.IndexFunc(keys, func(key string) bool { return node.Labels[key] != labels[key] }); i >= 0 {
			set.Foreign[Exclusion{NoLabel, keys[i] + "=" + labels[keys[i]]}]++
		} else if why := unusable(node, levels); why != (Exclusion{}) {
			set.Unusable[why]++
			set.Example = cmp.Or(set.Example, node)
		} else {
			usable = append(usable, node)
		}
	}
	if set.Tree = NewTree(levels, usable); set.merged {
		slices.Reverse(usable)
		set.Otherwise = NewTree(levels, usable)
	}
	return set
}

func unusable(node *corev1.Node, levels []string) Exclusion {
	for _, level := range levels {
		if _, ok := node.Labels[level]; !ok {
			return Exclusion{NoLabel, level}
		}
	}
	if node.Spec.Unschedulable {
		return Exclusion{Reason: Cordoned}
	}
	if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}) {
		return Exclusion{Reason: NotReady}
	}
	return Exclusion{}
}

// PlacePods is Place for Pods with a spec. Their placement on idle Nodes is worked out once for each Shape.
func (s *FlavorNodes) PlacePods(spec *corev1.PodSpec, request Request, others Occupancy, used Usage) *Shortfall {
	if len(used) > 0 || !others.Idle() {
		return s.Place(request, others, used)
	}
	idle := s.idle.Get(Shape(spec, request), func() idlePlacement {
		taken := Usage{}
		return idlePlacement{s.Place(request, Occupancy{}, taken), taken}
	})
	used.Merge(idle.taken)
	return idle.shortfall
}

// Shape is a key that is the same for Pods that the same Nodes suit, and that agree in more.
// Jobs come in few shapes, so with it many jobs need not each go through every Node.
func Shape(spec *corev1.PodSpec, more ...any) string {
	key, err := json.Marshal([]any{spec.NodeSelector, spec.Affinity, spec.Tolerations, more})
	if err != nil {
		panic(err)
	}
	return string(key)
}
