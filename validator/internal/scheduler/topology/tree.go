// Package topology decides where topology-aware scheduling finds room for Pods.
package topology

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// Tree holds Nodes by the levels of a Topology. It does not change once built.
type Tree struct {
	// levels holds each level's domains, ordered by their labels.
	levels [][]*domain
	size   int
	// leafOf holds the lowest domain of each Node, by its name.
	leafOf map[string]*domain
	// ByHost is set when the lowest domains are single Nodes. Only then does Kueue read their taints and labels.
	ByHost bool
	// merged is set if some Nodes share a host name.
	merged bool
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

// ByHost reports whether the lowest of some levels is the single Node.
func ByHost(levels []string) bool {
	return len(levels) > 0 && levels[len(levels)-1] == corev1.LabelHostname
}

// DomainKey names a lowest domain, given its label value for each level.
func DomainKey(levels, values []string) string {
	if ByHost(levels) {
		return values[len(values)-1]
	}
	return strings.Join(values, ",")
}

// NewTree groups Nodes that have a label for every level. Nodes that share a host name are one leaf, with the labels and taints of the first.
func NewTree(levels []string, nodes []*corev1.Node) *Tree {
	type labelled struct {
		*corev1.Node
		values []string
	}
	t := &Tree{levels: make([][]*domain, len(levels)), leafOf: make(map[string]*domain, len(nodes)), ByHost: ByHost(levels)}
	sorted, hosts := make([]labelled, len(nodes)), map[string][]string{}
	for i, node := range nodes {
		values := make([]string, len(levels))
		for l, level := range levels {
			values[l] = node.Labels[level]
		}
		if host := node.Labels[corev1.LabelHostname]; t.ByHost && hosts[host] != nil {
			values, t.merged = hosts[host], true
		} else if t.ByHost {
			hosts[host] = values
		}
		sorted[i] = labelled{node, values}
	}
	slices.SortStableFunc(sorted, func(a, b labelled) int { return slices.Compare(a.values, b.values) })

	lowest := len(levels) - 1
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
			leaf.node, leaf.capacity, leaf.key = node.Node, quota.Amounts{}, DomainKey(levels, node.values)
		}
		t.leafOf[node.Name] = leaf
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

// Size is the number of domains, which is about what one placement costs.
func (t *Tree) Size() int { return t.size }

// ByDomain adds up what Pods take, given by the Node's name.
func (t *Tree) ByDomain(byNode map[string]quota.Amounts) Usage {
	used := Usage{}
	for name, amounts := range byNode {
		if leaf := t.leafOf[name]; leaf != nil {
			used.Add(leaf.key, amounts, 1)
		}
	}
	return used
}
