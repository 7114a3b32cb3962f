package queueing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/placement"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// nodePaths are what placement reads of a Node, but for its conditions.
var nodePaths = []rule.Path{rule.LabelsPath, specPath, "status.allocatable", "status.capacity"}

// node is a Node as the API server stores it.
type node struct {
	*corev1.Node
	object *rule.Object
}

// storedNode applies the default that matters: without allocatable, a Node gives all its capacity.
func storedNode(o *rule.Object) node {
	stored := *o.View.(*corev1.Node)
	coredefaults.SetDefaults_NodeStatus(&stored.Status)
	return node{&stored, o}
}

// fleet is the input's Nodes.
type fleet struct {
	nodes []node
	// sized is set if some Node says what it has to give.
	sized bool
	// blurred is set if some Node cannot be read, or has definitions that differ.
	blurred bool
	// misfits holds, for each shape of leader Pod, why it fits no Node.
	misfits cache[string, *misfit]
}

func fleetOf(in *rule.Input) *fleet {
	return rule.Memo(in, func(in *rule.Input) *fleet {
		shelf := shelve[corev1.Node](in)
		f := &fleet{blurred: shelf.blurred}
		for _, d := range shelf.Definitions {
			n := storedNode(d.Distinct[0])
			f.nodes = append(f.nodes, n)
			f.sized = f.sized || len(n.Status.Allocatable) > 0
			f.blurred = f.blurred || len(d.Distinct) > 1 || !n.object.Readable(nodePaths...) || !n.object.Readable("status.conditions")
		}
		return f
	})
}

// nodeSet is the Nodes that Kueue places a flavor's Pods on.
type nodeSet struct {
	*placement.Tree
	// foreign counts by reason the Nodes that lack the flavor's labels, and unusable those that are passed over all the same.
	foreign, unusable map[string]int
	// nearest is one of the unusable.
	nearest *rule.Object
	idle    cache[string, placed]
}

type placed struct {
	shortfall *placement.Shortfall
	taken     placement.Usage
}

func (q *inquiry) nodesOf(f *flavor) *nodeSet {
	return q.nodeSets.get([2]*rule.Object{f.object, f.topology}, func() *nodeSet { return newNodeSet(f, fleetOf(q.Input).nodes) })
}

// place is Tree.Place for Pods with a spec. Their placement on idle Nodes is worked out once for each shape.
func (s *nodeSet) place(spec *corev1.PodSpec, request placement.Request, used placement.Usage) *placement.Shortfall {
	if len(used) > 0 {
		return s.Place(request, used)
	}
	idle := s.idle.get(shapeOf(spec, request), func() placed {
		taken := placement.Usage{}
		return placed{s.Place(request, taken), taken}
	})
	for key, amounts := range idle.taken {
		used[key] = maps.Clone(amounts)
	}
	return idle.shortfall
}

func newNodeSet(f *flavor, nodes []node) *nodeSet {
	set := &nodeSet{foreign: map[string]int{}, unusable: map[string]int{}}
	keys := slices.Sorted(maps.Keys(f.spec.NodeLabels))
	var usable []*corev1.Node
	for _, n := range nodes {
		if i := slices.IndexFunc(keys, func(key string) bool { return n.Labels[key] != f.spec.NodeLabels[key] }); i >= 0 {
			set.foreign[fmt.Sprintf("no label %s=%s", keys[i], f.spec.NodeLabels[keys[i]])]++
		} else if reason := unusable(n.Node, f.levels); reason != "" {
			set.unusable[reason]++
			set.nearest = cmp.Or(set.nearest, n.object)
		} else {
			usable = append(usable, n.Node)
		}
	}
	set.Tree = placement.NewTree(f.levels, usable)
	return set
}

func unusable(node *corev1.Node, levels []string) string {
	for _, level := range levels {
		if _, ok := node.Labels[level]; !ok {
			return "no label " + level
		}
	}
	if node.Spec.Unschedulable {
		return "cordoned"
	}
	if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}) {
		return "not Ready"
	}
	return ""
}

// taintReason starts what an excluder says of a tainted Node.
const taintReason = "taint "

// excluder returns a function that says why a Pod may not run on a Node, or "".
func excluder(spec *corev1.PodSpec, moreTolerations []corev1.Toleration) func(*corev1.Node) string {
	tolerations := slices.Concat(spec.Tolerations, moreTolerations)
	affinity := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{NodeSelector: spec.NodeSelector, Affinity: spec.Affinity}})
	return func(node *corev1.Node) string {
		if i := untolerated(node.Spec.Taints, tolerations); i >= 0 {
			return taintReason + node.Spec.Taints[i].ToString()
		}
		// An affinity that does not parse has its own finding.
		if matches, err := affinity.Match(node); !matches && err == nil {
			return "outside the nodeSelector or node affinity"
		}
		return ""
	}
}

// tally lists counts of things by reason: "1 Node (cordoned) and 2 Nodes (not Ready)".
func tally(counts map[string]int, noun string) string {
	var items []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprintf("%s (%s)", phrase.Count(counts[reason], noun), reason))
	}
	return phrase.And(items)
}
