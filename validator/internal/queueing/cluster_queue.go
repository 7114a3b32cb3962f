package queueing

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var flavorMissing = &rule.Rule{
	ID: "flavor-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A ClusterQueue names a ResourceFlavor that does not exist, which stops the whole queue.",
	Advice:   "Correct the name, or create the ResourceFlavor.",
	Explains: []string{"references missing ResourceFlavor(s)", "FlavorNotFound", "ClusterQueue * is inactive", "Can't submit new workloads to clusterQueue"},
}

var topologyMissing = &rule.Rule{
	ID: "topology-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A ResourceFlavor names a Topology that does not exist, which stops every ClusterQueue that has the flavor.",
	Advice:  "Correct topologyName, or create the Topology.",
	Explains: []string{
		"there is no Topology * for TAS flavor", "TopologyNotFound", "information missing in TAS cache",
		"ClusterQueue * is inactive", "Can't submit new workloads to clusterQueue",
	},
}

const groupsPath rule.Path = "spec.resourceGroups"

// clusterQueue is a ClusterQueue with its references followed.
type clusterQueue struct {
	*rule.Object
	spec *api.ClusterQueueSpec
	// groups holds the flavors of each resource group, and groupOf each covered resource's group.
	groups  [][]*flavor
	groupOf map[corev1.ResourceName]int
	// cohorts leads from the queue's cohort to the root. rooted is false if the root could not be found.
	cohorts []string
	rooted  bool
	// inactive says in a few words why the queue admits nothing, if that is certain.
	inactive string
	// topologyOnly is set when every known flavor has a Topology: then every pod set is placed, asked or not.
	topologyOnly bool
	// partlyKnown is set when the input lacks some flavor.
	partlyKnown bool
}

func (cq *clusterQueue) covers(group int, name corev1.ResourceName) bool {
	g, covered := cq.groupOf[name]
	return covered && g == group
}

// flavor is one of a ClusterQueue's flavors.
type flavor struct {
	name string
	// path is in the ClusterQueue, and quotas is what stands there.
	path   rule.Path
	quotas []api.ResourceQuota
	// object and spec are nil if the input lacks the ResourceFlavor.
	object *rule.Object
	spec   *api.ResourceFlavorSpec
	// placed is set for a flavor with a Topology. topology and levels are nil if the input lacks that.
	placed   bool
	topology *rule.Object
	levels   []string
	// topologyGone is set if the Topology certainly does not exist, yet the queue stays active.
	topologyGone bool
	// checks are the admission checks that apply.
	checks []admissionCheck
}

func (f *flavor) known() bool { return f.object != nil && (!f.placed || f.topology != nil) }

// quotaPath is the flavor's entry for a resource that it has.
func (f *flavor) quotaPath(name corev1.ResourceName) rule.Path {
	return f.path.Child("resources").Index(slices.IndexFunc(f.quotas, func(q api.ResourceQuota) bool { return q.Name == name }))
}

// activate follows all that a ClusterQueue needs in order to be active.
func (q *inquiry) activate(o *rule.Object) *clusterQueue {
	cq := &clusterQueue{Object: o, spec: &o.View.(*api.ClusterQueue).Spec, groupOf: map[corev1.ResourceName]int{}, topologyOnly: q.config.Gate(kueue.GateTopology)}
	before := len(q.refusals)
	var names []string
	for _, group := range cq.spec.ResourceGroups {
		for _, quotas := range group.Flavors {
			names = append(names, string(quotas.Name))
		}
	}
	for g, group := range cq.spec.ResourceGroups {
		for _, name := range group.CoveredResources {
			cq.groupOf[name] = g
		}
		flavors := make([]*flavor, len(group.Flavors))
		for i, quotas := range group.Flavors {
			flavors[i] = &flavor{name: string(quotas.Name), path: groupsPath.Index(g).Child("flavors").Index(i), quotas: quotas.Resources}
			q.resolveFlavor(cq, flavors[i], names)
		}
		cq.groups = append(cq.groups, flavors)
	}
	q.resolveChecks(cq)
	cq.cohorts, cq.rooted = q.ancestors(string(cq.spec.CohortName))
	if slices.ContainsFunc(q.refusals[before:], (*rule.Finding).Refuses) {
		cq.inactive = "inactive"
	}
	return cq
}

func (q *inquiry) resolveFlavor(cq *clusterQueue, f *flavor, siblings []string) {
	f.object, _ = q.follow(reference{
		Place: rule.Place{Object: cq.Object, Path: f.path.Child("name")}, rule: flavorMissing, shelf: q.flavors, name: f.name, siblings: siblings,
		otherwise: fmt.Sprintf("ClusterQueue %q is inactive and admits nothing", cq.Name),
	})
	if f.object == nil {
		cq.partlyKnown = true
		return
	}
	f.spec = &f.object.View.(*api.ResourceFlavor).Spec
	f.placed = f.spec.TopologyName != nil && q.config.Gate(kueue.GateTopology)
	cq.topologyOnly = cq.topologyOnly && f.placed
	if f.placed && q.complete() && !q.topologies.blurred && q.topologies.Find("", string(*f.spec.TopologyName)) == nil && q.dispatches(cq.spec) {
		f.topologyGone = true
	} else if f.topology = q.topologyOf(f.object); f.topology != nil {
		for _, level := range f.topology.View.(*api.Topology).Spec.Levels {
			f.levels = append(f.levels, level.NodeLabel)
		}
		// The schema refuses a Topology with no level.
		if len(f.levels) == 0 {
			f.topology = nil
		}
	}
}

func (q *inquiry) topologyOf(flavor *rule.Object) *rule.Object {
	name := flavor.View.(*api.ResourceFlavor).Spec.TopologyName
	if name == nil || !q.config.Gate(kueue.GateTopology) {
		return nil
	}
	topology, _ := q.follow(reference{
		Place: rule.Place{Object: flavor, Path: specPath.Child("topologyName")}, rule: topologyMissing, shelf: q.topologies, name: string(*name),
		otherwise: fmt.Sprintf("every ClusterQueue with the flavor %q is inactive", flavor.Name),
	})
	return topology
}
