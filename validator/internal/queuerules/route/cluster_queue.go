package route

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

// GroupsPath is where a ClusterQueue or a Cohort has its quotas.
const GroupsPath rule.Path = "spec.resourceGroups"

// ClusterQueue is a ClusterQueue with its references followed.
type ClusterQueue struct {
	*rule.Object
	Spec *api.ClusterQueueSpec
	// Flavors lists those of all its resource groups.
	Flavors []*Flavor
	Checks  []*Check
	// Cohorts leads from the queue's cohort to the root. Rooted is false if the root could not be found.
	Cohorts []string
	Rooted  bool
	// Inactive is set if something that it needs is broken.
	Inactive bool

	groups [][]*scheduler.Flavor
}

// Flavor is one of a ClusterQueue's flavors.
type Flavor struct {
	*scheduler.Flavor
	// Path is in the ClusterQueue, and Quotas is what stands there.
	Path   rule.Path
	Quotas []api.ResourceQuota
	// Object and TopologyObject are nil if the input lacks them.
	Object, TopologyObject *rule.Object
	// Checks names the admission checks that apply to it.
	Checks []string
}

// QuotaPath is the flavor's entry for a resource that it has.
func (f *Flavor) QuotaPath(name corev1.ResourceName) rule.Path {
	return f.Path.Child("resources").Index(slices.IndexFunc(f.Quotas, func(q api.ResourceQuota) bool { return q.Name == name }))
}

// FlavorOf returns the objects behind one of a Decision's flavors.
func (r *Route) FlavorOf(f *scheduler.Flavor) *Flavor {
	return r.Queue.Flavors[slices.IndexFunc(r.Queue.Flavors, func(other *Flavor) bool { return other.Flavor == f })]
}

// Stopped reports whether a stopPolicy keeps a queue from admitting.
func Stopped(policy *api.StopPolicy) bool {
	return policy != nil && (*policy == api.Hold || *policy == api.HoldAndDrain)
}

func (r *resolver) followLocalQueue(local *rule.Object) *Reference {
	name := string(local.View.(*api.LocalQueue).Spec.ClusterQueue)
	return follow[api.ClusterQueue](r, local, specPath.Child("clusterQueue"), "", name)
}

// resolveQueue follows all that a ClusterQueue needs in order to be active.
func (r *resolver) resolveQueue(o *rule.Object) {
	cq, first := &ClusterQueue{Object: o, Spec: &o.View.(*api.ClusterQueue).Spec}, len(r.References)
	for g, group := range cq.Spec.ResourceGroups {
		flavors := make([]*scheduler.Flavor, len(group.Flavors))
		for i, quotas := range group.Flavors {
			flavors[i] = &scheduler.Flavor{Name: string(quotas.Name)}
			f := &Flavor{Flavor: flavors[i], Path: GroupsPath.Index(g).Child("flavors").Index(i), Quotas: quotas.Resources}
			r.resolveFlavor(cq, f)
			cq.Flavors = append(cq.Flavors, f)
		}
		cq.groups = append(cq.groups, flavors)
	}
	r.resolveChecks(cq)
	cq.Cohorts, cq.Rooted = r.ancestors(string(cq.Spec.CohortName))
	cq.Inactive = slices.ContainsFunc(r.References[first:], (*Reference).Broken) || len(r.Cycle) > 0 ||
		slices.ContainsFunc(cq.Checks, (*Check).stopsQueue) || slices.ContainsFunc(r.Parameters, (*Parameters).Broken)
	r.Queue = cq
}

func (r *resolver) resolveFlavor(cq *ClusterQueue, f *Flavor) {
	if f.Object = follow[api.ResourceFlavor](r, cq.Object, f.Path.Child("name"), "", f.Name).Target; f.Object == nil {
		return
	}
	f.Spec = &f.Object.View.(*api.ResourceFlavor).Spec
	f.Placed = f.Spec.TopologyName != nil && r.Config.Gate(scheduler.GateTopology)
	if f.Placed && absent[api.Topology](r.Input, string(*f.Spec.TopologyName)) && dispatches(r.Input, cq.Spec) {
		f.TopologyGone = true
	} else if o := r.topologyOf(f.Object); o != nil {
		// The schema refuses a Topology with no level.
		if spec := &o.View.(*api.Topology).Spec; len(spec.Levels) > 0 {
			f.TopologyObject, f.Topology = o, spec
		}
	}
}

func (r *resolver) topologyOf(flavor *rule.Object) *rule.Object {
	name := flavor.View.(*api.ResourceFlavor).Spec.TopologyName
	if name == nil || !r.Config.Gate(scheduler.GateTopology) {
		return nil
	}
	return follow[api.Topology](r, flavor, specPath.Child("topologyName"), "", string(*name)).Target
}
