package scheduler

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

// Mismatch is why a flavor cannot serve a pod set, whatever its quota.
type Mismatch struct {
	Reason MismatchReason
	Set    *PodSet
	// Level is for LevelMissing, Taint indexes the flavor's nodeTaints for Untolerated, and Label is the key for SelectorDiffers.
	Level Level
	Taint int
	Label string
	// Err is for AffinityInvalid.
	Err error
}

// endsSearch reports whether Kueue gives up on the later flavors too.
func (m *Mismatch) endsSearch() bool { return m != nil && m.Reason == AffinityInvalid }

// MismatchReason is a kind of Mismatch.
type MismatchReason int

// The reasons.
const (
	// TopologyNotAsked is for a flavor with a Topology, in a queue that also has others, and a set that asks for none.
	TopologyNotAsked MismatchReason = iota + 1
	// TopologyNotOffered is for a set that asks for a topology, and a flavor that has none.
	TopologyNotOffered
	TopologyGone
	NoLevelAsked
	LevelMissing
	Untolerated
	SelectorDiffers
	AffinityDiffers
	// AffinityInvalid is for a term on one of the flavor's labels that does not parse, where no other term matches.
	AffinityInvalid
)

// mismatch tries a known flavor. The resource group is the one that it would serve.
func (cq *ClusterQueue) mismatch(group int, f *Flavor, set *PodSet) *Mismatch {
	m := cq.topologyMismatch(group, f, set)
	if m == nil {
		m = nodeMismatch(f, set.Spec)
	}
	if m != nil {
		m.Set = set
	}
	return m
}

func (cq *ClusterQueue) topologyMismatch(group int, f *Flavor, set *PodSet) *Mismatch {
	switch request := set.Topology; {
	case request == nil && f.Placed && !cq.topologyOnly:
		return &Mismatch{Reason: TopologyNotAsked}
	case f.TopologyGone:
		return &Mismatch{Reason: TopologyGone}
	case request == nil:
	case !f.Placed:
		// Such a flavor may still serve a resource that only quota knows of, as "pods" is.
		if slices.ContainsFunc(set.Requests.Names(), func(name corev1.ResourceName) bool { return cq.Covers(group, name) }) {
			return &Mismatch{Reason: TopologyNotOffered}
		}
	case request.NoLevel:
		return &Mismatch{Reason: NoLevelAsked}
	case f.Topology != nil:
		for _, level := range request.Levels {
			if !slices.Contains(f.Levels(), level.Label) {
				return &Mismatch{Reason: LevelMissing, Level: level}
			}
		}
	}
	return nil
}

// nodeMismatch reads only the labels that the flavor has: its Nodes may have any others.
func nodeMismatch(f *Flavor, spec *corev1.PodSpec) *Mismatch {
	if i := topology.Untolerated(f.Spec.NodeTaints, slices.Concat(spec.Tolerations, f.Spec.Tolerations)); i >= 0 {
		return &Mismatch{Reason: Untolerated, Taint: i}
	}
	for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
		if has, ok := f.Spec.NodeLabels[key]; ok && has != spec.NodeSelector[key] {
			return &Mismatch{Reason: SelectorDiffers, Label: key}
		}
	}
	terms := requiredTerms(spec)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: f.Spec.NodeLabels}}
	var invalid error
	allows := func(term corev1.NodeSelectorTerm) bool {
		known := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(e corev1.NodeSelectorRequirement) bool {
			return !metav1.HasLabel(node.ObjectMeta, e.Key)
		})
		matches, err := scheduling.MatchNodeSelectorTerms(node, &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: known}}})
		invalid = cmp.Or(invalid, err)
		return len(known) == 0 || matches
	}
	if len(terms) == 0 || slices.ContainsFunc(terms, allows) {
		return nil
	}
	if invalid != nil {
		return &Mismatch{Reason: AffinityInvalid, Err: invalid}
	}
	return &Mismatch{Reason: AffinityDiffers}
}

func requiredTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if a := spec.Affinity; a != nil && a.NodeAffinity != nil && a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		return a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	}
	return nil
}
