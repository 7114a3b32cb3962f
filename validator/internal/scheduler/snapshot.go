package scheduler

import (
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// Snapshot is a cluster as one ClusterQueue meets it. Admit only reads it, so its parts can be shared.
type Snapshot struct {
	Settings
	Queue *ClusterQueue
	Nodes *Nodes
	// MoreMembers is set if the cohorts may have members that the snapshot lacks, and MoreNodes if the cluster may have more Nodes.
	MoreMembers, MoreNodes bool
	// Usage is what is running, and Pending what waits. Both are nil for an empty cluster.
	Usage   *usage.Usage
	Pending *Pending
}

// Settings is how Kueue is set up.
type Settings struct {
	// Gate reports whether a feature gate is on.
	Gate      func(name string) bool
	BeforeV19 bool
	// IgnoreUndeclared is the quotaCheckStrategy of that name, which also needs its gate.
	IgnoreUndeclared bool
	// FairSharing switches that on, with the PreemptionStrategies or else Kueue's own.
	FairSharing          bool
	PreemptionStrategies []string
}

// CohortsOpen reports whether the queue may have more to borrow than the snapshot shows.
func (s *Snapshot) CohortsOpen() bool { return len(s.Queue.Path) > 1 && s.MoreMembers }

// ClusterQueue is a ClusterQueue with its flavors and cohorts.
type ClusterQueue struct {
	Spec *api.ClusterQueueSpec
	Path quota.Path
	// Groups holds the flavors of each resource group, and GroupOf each covered resource's group.
	Groups  [][]*Flavor
	GroupOf map[corev1.ResourceName]int
	// topologyOnly is set when every known flavor has a Topology: then every pod set is placed, whether or not it asks.
	topologyOnly bool
	// partlyKnown is set when some flavor is not known.
	partlyKnown bool
}

// NewClusterQueue takes the flavors of each of the spec's resource groups.
func NewClusterQueue(spec *api.ClusterQueueSpec, path quota.Path, groups [][]*Flavor, settings Settings) *ClusterQueue {
	cq := &ClusterQueue{Spec: spec, Path: path, Groups: groups, GroupOf: map[corev1.ResourceName]int{}, topologyOnly: settings.Gate(GateTopology)}
	for g, group := range spec.ResourceGroups {
		for _, name := range group.CoveredResources {
			cq.GroupOf[name] = g
		}
	}
	for _, f := range slices.Concat(groups...) {
		cq.partlyKnown = cq.partlyKnown || f.Spec == nil
		cq.topologyOnly = cq.topologyOnly && (f.Spec == nil || f.Placed)
	}
	return cq
}

// Name is the queue's.
func (cq *ClusterQueue) Name() string { return cq.Path[0].Name }

// Covers reports whether a resource is in a resource group.
func (cq *ClusterQueue) Covers(group int, name corev1.ResourceName) bool {
	g, covered := cq.GroupOf[name]
	return covered && g == group
}

// Charged is what one Pod of a set takes from this queue.
func (cq *ClusterQueue) Charged(set *PodSet) quota.Amounts {
	if _, counted := cq.GroupOf[corev1.ResourcePods]; counted {
		return WithPod(set.Charged)
	}
	return set.Charged
}

// Flavor is one of a ClusterQueue's flavors.
type Flavor struct {
	Name string
	// Spec is nil if the ResourceFlavor is not known.
	Spec *api.ResourceFlavorSpec
	// Placed is set for a flavor with a Topology. Topology is nil if that is not known.
	Placed   bool
	Topology *api.TopologySpec
	// TopologyGone is set if the Topology certainly does not exist, yet the queue stays active.
	TopologyGone bool
	// DelayedBy names an admission check after which the Pods may be placed on Nodes that do not exist yet.
	DelayedBy string

	findNodes sync.Once
	nodes     *topology.FlavorNodes
}

// Known reports whether the snapshot has all of the flavor's objects.
func (f *Flavor) Known() bool { return f.Spec != nil && (!f.Placed || f.Topology != nil) }

// Levels lists the node labels of the flavor's Topology, from the highest.
func (f *Flavor) Levels() []string {
	levels := make([]string, len(f.Topology.Levels))
	for i, level := range f.Topology.Levels {
		levels[i] = level.NodeLabel
	}
	return levels
}

// Nodes is a cluster's Nodes, with their defaults applied.
type Nodes struct {
	All []*corev1.Node
	// Unreadable is set if some Node is not known for sure.
	Unreadable bool
	// Sized is set if some Node says what it has to give.
	Sized bool

	// byFlavor is keyed by content, as Nodes outlive the flavors of one check.
	byFlavor memo.Recent[string, *topology.FlavorNodes]
}

// Of returns the Nodes of a known flavor with a Topology. A Flavor belongs to one cluster, and remembers them.
func (n *Nodes) Of(f *Flavor) *topology.FlavorNodes {
	f.findNodes.Do(func() {
		f.nodes = n.byFlavor.Get(fmt.Sprintf("%q%q", f.Spec.NodeLabels, f.Levels()), func() *topology.FlavorNodes {
			return topology.NewFlavorNodes(f.Spec.NodeLabels, f.Levels(), n.All)
		})
	})
	return f.nodes
}
