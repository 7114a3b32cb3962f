// Package schedulertest builds snapshots straight from Kueue's objects, for tests that need no manifest.
package schedulertest

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// Cluster is all of a cluster's objects. Its cohorts must have no cycle.
type Cluster struct {
	scheduler.Settings
	Resources     demand.Settings
	ClusterQueues []*api.ClusterQueue
	Cohorts       []*api.Cohort
	Flavors       []*api.ResourceFlavor
	Topologies    []*api.Topology
	Nodes         []*corev1.Node
	// Admitted are Workloads with their status, and Pods are bound to Nodes. Without either, the cluster is empty.
	Admitted []*api.Workload
	Pods     []*corev1.Pod
	// Pending holds the waiting Workloads, by their ClusterQueue's name.
	Pending map[string][]*api.Workload
}

// Workload returns a Workload as the scheduler takes it.
func (c *Cluster) Workload(wl *api.Workload) *scheduler.Workload {
	w := &scheduler.Workload{Identity: usage.IdentityOf(wl, usage.Options{})}
	for i := range wl.Spec.PodSets {
		set := &wl.Spec.PodSets[i]
		spec := &set.Template.Spec
		requests := demand.Requests(demand.Adjust(spec, corev1.ResourceRequirements{}, spec.Overhead))
		charged, _ := c.Resources.Charge(requests, c.BeforeV19)
		w.PodSets = append(w.PodSets, &scheduler.PodSet{
			Name: string(set.Name), Count: int64(set.Count), MinCount: int64(ptr.Deref(set.MinCount, set.Count)), Spec: spec,
			Topology: scheduler.NewTopologyRequest(set.TopologyRequest), Requests: quota.AmountsOf(requests), Charged: quota.AmountsOf(charged),
		})
	}
	return w
}

// Snapshots returns a snapshot for each ClusterQueue, by its name.
func (c *Cluster) Snapshots() map[string]*scheduler.Snapshot {
	shared := scheduler.Snapshot{Settings: c.Settings, Nodes: &scheduler.Nodes{All: c.Nodes, Sized: true}}
	if len(c.Admitted)+len(c.Pods) > 0 {
		shared.Usage = usage.New()
	}
	for _, wl := range c.Admitted {
		if h := usage.HolderOf(wl, usage.Options{}); h != nil {
			shared.Usage.Add(h)
		}
	}
	for _, pod := range c.Pods {
		shared.Usage.AddPod(pod)
	}
	snapshots := map[string]*scheduler.Snapshot{}
	var waiting []*scheduler.Waiting
	paths := c.paths()
	for _, cq := range c.ClusterQueues {
		s := shared
		s.Queue, snapshots[cq.Name] = scheduler.NewClusterQueue(&cq.Spec, paths[cq.Name], c.flavorsOf(&cq.Spec), c.Settings), &s
		for _, wl := range c.Pending[cq.Name] {
			waiting = append(waiting, &scheduler.Waiting{Workload: c.Workload(wl), Snapshot: &s})
		}
	}
	pending := scheduler.NewPending(waiting)
	for _, s := range snapshots {
		s.Pending = pending
	}
	return snapshots
}

func (c *Cluster) paths() map[string]quota.Path {
	specs, queues, children := map[string]*api.CohortSpec{}, map[string][]*quota.Member{}, map[string][]string{}
	for _, cohort := range c.Cohorts {
		specs[cohort.Name], children[string(cohort.Spec.ParentName)] = &cohort.Spec, append(children[string(cohort.Spec.ParentName)], cohort.Name)
	}
	for _, cq := range c.ClusterQueues {
		queues[string(cq.Spec.CohortName)] = append(queues[string(cq.Spec.CohortName)], quota.NewQueue(cq.Name, &cq.Spec))
	}
	var build func(name string) *quota.Member
	build = func(name string) *quota.Member {
		cohort := quota.NewCohort(name, specs[name])
		cohort.Adopt(queues[name]...)
		for _, child := range children[name] {
			cohort.Adopt(build(child))
		}
		return cohort
	}
	roots, built := queues[""], map[string]bool{"": true}
	for _, cq := range c.ClusterQueues {
		name := string(cq.Spec.CohortName)
		for specs[name] != nil && specs[name].ParentName != "" {
			name = string(specs[name].ParentName)
		}
		if !built[name] {
			built[name], roots = true, append(roots, build(name))
		}
	}
	paths := map[string]quota.Path{}
	for _, root := range roots {
		quota.Path{root}.Walk(func(p quota.Path) bool {
			if !p[0].Cohort {
				paths[p[0].Name] = p
			}
			return true
		})
	}
	return paths
}

func (c *Cluster) flavorsOf(spec *api.ClusterQueueSpec) [][]*scheduler.Flavor {
	groups := make([][]*scheduler.Flavor, len(spec.ResourceGroups))
	for g, group := range spec.ResourceGroups {
		for _, quotas := range group.Flavors {
			f := &scheduler.Flavor{Name: string(quotas.Name)}
			if i := slices.IndexFunc(c.Flavors, func(o *api.ResourceFlavor) bool { return o.Name == f.Name }); i >= 0 {
				f.Spec = &c.Flavors[i].Spec
				f.Placed = f.Spec.TopologyName != nil && c.Gate(scheduler.GateTopology)
			}
			if i := slices.IndexFunc(c.Topologies, func(o *api.Topology) bool { return f.Placed && o.Name == string(*f.Spec.TopologyName) }); i >= 0 {
				f.Topology = &c.Topologies[i].Spec
			}
			groups[g] = append(groups[g], f)
		}
	}
	return groups
}
