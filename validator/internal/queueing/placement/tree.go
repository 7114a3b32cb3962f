// Package placement decides whether topology-aware scheduling finds room for Pods on idle Nodes.
package placement

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
)

// Tree holds Nodes by the levels of a Topology. It does not change once built.
type Tree struct {
	// levels holds each level's domains, ordered by their labels.
	levels [][]*domain
	size   int
	// ByHost is set when the lowest domains are single Nodes. Only then does Kueue heed their taints and labels.
	ByHost bool
}

// domain is the Nodes that agree on their labels down to one level.
type domain struct {
	// id indexes a search's counts, and breaks ties between the domains of a level.
	id       int
	name     string
	children []*domain
	// The rest is for the lowest level.
	key      string
	node     *corev1.Node
	capacity quota.Amounts
}

// NewTree groups Nodes that have a label for every level.
func NewTree(levels []string, nodes []*corev1.Node) *Tree {
	type labelled struct {
		*corev1.Node
		values []string
	}
	sorted := make([]labelled, len(nodes))
	for i, node := range nodes {
		sorted[i].Node = node
		for _, level := range levels {
			sorted[i].values = append(sorted[i].values, node.Labels[level])
		}
	}
	slices.SortStableFunc(sorted, func(a, b labelled) int { return slices.Compare(a.values, b.values) })

	lowest := len(levels) - 1
	t := &Tree{levels: make([][]*domain, len(levels)), ByHost: levels[lowest] == corev1.LabelHostname}
	for i, node := range sorted {
		shared := 0
		for i > 0 && shared <= lowest && node.values[shared] == sorted[i-1].values[shared] {
			shared++
		}
		for level := shared; level <= lowest; level++ {
			t.open(level, node.values[level])
		}
		leaf := t.last(lowest)
		if leaf.node == nil {
			leaf.node, leaf.capacity, leaf.key = node.Node, quota.Amounts{}, strings.Join(node.values, ",")
			if t.ByHost {
				leaf.key = leaf.name
			}
		}
		leaf.capacity.Add(quota.AmountsOf(node.Status.Allocatable), 1)
	}
	return t
}

// open starts a domain under the latest one of the level above.
func (t *Tree) open(level int, name string) {
	d := &domain{id: t.size, name: name}
	t.size++
	t.levels[level] = append(t.levels[level], d)
	if level > 0 {
		parent := t.last(level - 1)
		parent.children = append(parent.children, d)
	}
}

func (t *Tree) last(level int) *domain { return t.levels[level][len(t.levels[level])-1] }

// Empty reports whether the tree has no Node.
func (t *Tree) Empty() bool { return t.size == 0 }
