package queueing

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const specPath rule.Path = "spec"

// index holds the objects that admission depends on. It is built once for an input.
type index struct {
	localQueues, clusterQueues, cohorts, flavors, topologies       *shelf
	checks, provisioningConfigs, multiKueueConfigs, workerClusters *shelf
	workloadPriorities, podPriorities                              *shelf
	namespaces, limitRanges, runtimeClasses                        *shelf

	forest forest
	// needed has a key for each object that some ClusterQueue uses. Its value says whether a fault in the object stops a queue.
	needed map[*rule.Definitions]bool
	// nodeSets holds the Nodes of each pair of a flavor and a Topology.
	nodeSets cache[[2]*rule.Object, *nodeSet]
}

func indexOf(in *rule.Input) *index { return rule.Memo(in, newIndex) }

func newIndex(in *rule.Input) *index {
	ix := &index{
		localQueues:         shelve[api.LocalQueue](in),
		clusterQueues:       shelve[api.ClusterQueue](in),
		cohorts:             shelve[api.Cohort](in),
		flavors:             shelve[api.ResourceFlavor](in),
		topologies:          shelve[api.Topology](in),
		checks:              shelve[api.AdmissionCheck](in),
		provisioningConfigs: shelve[api.ProvisioningRequestConfig](in),
		multiKueueConfigs:   shelve[api.MultiKueueConfig](in),
		workerClusters:      shelve[api.MultiKueueCluster](in),
		workloadPriorities:  shelve[api.WorkloadPriorityClass](in),
		podPriorities:       shelve[schedulingv1.PriorityClass](in),
		namespaces:          shelve[corev1.Namespace](in),
		limitRanges:         shelve[corev1.LimitRange](in),
		runtimeClasses:      shelve[nodev1.RuntimeClass](in),
		needed:              map[*rule.Definitions]bool{},
	}
	ix.forest.plant(ix)
	cohorts := map[string]bool{}
	for _, o := range rule.Objects[api.ClusterQueue](in) {
		ix.markNeeds(&o.View.(*api.ClusterQueue).Spec)
		ix.markUpwards(parentOf(o), cohorts)
	}
	for name := range cohorts {
		ix.needed[ix.cohorts.Find("", name)] = true
	}
	return ix
}

func (ix *index) markNeeds(spec *api.ClusterQueueSpec) {
	local := !ix.dispatches(spec)
	for _, group := range spec.ResourceGroups {
		for _, flavor := range group.Flavors {
			d := ix.flavors.Find("", string(flavor.Name))
			ix.needed[d] = ix.needed[d] || local
		}
	}
	for _, check := range admissionChecks(spec) {
		ix.needed[ix.checks.Find("", string(check.Name))] = true
	}
}

// shelf holds the objects of one kind.
type shelf struct {
	*rule.Index
	// blurred is set if an object's name cannot be read, so that it may be any that is sought.
	blurred bool
}

func shelve[T any](in *rule.Input) *shelf {
	index := rule.IndexOf[T](in)
	return &shelf{index, slices.ContainsFunc(index.Objects, func(o *rule.Object) bool { return !o.Readable(rule.NamePath, rule.NamespacePath) })}
}
