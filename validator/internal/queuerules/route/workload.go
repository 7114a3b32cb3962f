package route

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// The most pod sets that a Workload holds.
const (
	mostPodSetsInV17    = 8
	mostPodSetsInV18    = 10
	MostPodSetsSinceV19 = 18
)

// MostPodSets is the limit in the input's release of Kueue.
func MostPodSets(in *rule.Input) int {
	if in.Cluster.In(kueue.SinceV19) {
		return MostPodSetsSinceV19
	}
	if in.Cluster.In(kueue.SinceV18) {
		return mostPodSetsInV18
	}
	return mostPodSetsInV17
}

func (r *resolver) resolveSubmitted(w *workload.Workload, requeued bool) {
	r.Workload, r.QueueName, r.QueuePath, r.Usage = w, w.Submitted.Queue, w.Submitted.QueuePath, IsUsage(r.Input, r.Object)
	conditions := r.View.(*api.Workload).Status.Conditions
	admitted := meta.IsStatusConditionTrue(conditions, api.WorkloadQuotaReserved) || meta.IsStatusConditionTrue(conditions, api.WorkloadFinished)
	if admitted && r.Stored && !requeued {
		return
	}
	r.Queued = true
	r.addSets(func(set *workload.PodSet) *api.PodSetTopologyRequest {
		if !r.Config.Gate(kueue.GateTopology) {
			return nil
		}
		return set.Topology
	})
	r.resolveAdmission()
}

func (r *resolver) addSets(topologyOf func(*workload.PodSet) *api.PodSetTopologyRequest) {
	for i := range r.Workload.PodSets {
		set := NewPodSet(r.Pass, r.Workload, i)
		set.Topology = scheduler.NewTopologyRequest(topologyOf(set.From))
		if least := set.From.MinCount; least != nil && r.Config.Gate(kueue.GatePartialAdmission) {
			set.MinCount = min(int64(*least), set.Count)
		}
		r.Sets = append(r.Sets, set)
	}
}

// resolveAdmission takes a workload through every step. It goes on past a refusal where it can, so that each mistake shows at once.
func (r *resolver) resolveAdmission() {
	switch {
	case !kueue.ConfigIsCertain(r.Pass):
		r.Doubt = "Kueue's Configuration, which cannot be read in full, may change this."
	case r.wasRunning():
		r.Doubt = "It was running when it was exported, so this matters only if it is queued again."
	case r.Input.Partial:
		r.Doubt = "A document that could not be read may change this."
	}
	if gates := r.AdmissionGates(); gates != "" {
		r.skipf(r.Workload.AnnotationPath(kueue.AdmissionGatesAnnotation),
			"Kueue waits until the admission gates %s are removed. Whether anything removes them is not checked.", phrase.Value(gates))
	}
	if r.reachClusterQueue(); r.Queue != nil && r.Workload.Assumption != "" {
		r.skipf(r.QueuePath, "Whether Kueue admits this %s is not certain without the object that its Pods come from.", r.Kind.Kind)
	}
	if len(r.Sets) == 0 || len(r.Sets) > MostPodSets(r.Input) {
		return
	}
	if slices.ContainsFunc(r.Sets, func(set *PodSet) bool { return !set.Readable(r.Object) }) {
		if r.Queue != nil && r.Workload.Assumption == "" {
			r.skipf(r.QueuePath, "Quota is not checked until the Pods' numbers, resources and placement can be read.")
		}
		return
	}
	if r.measure(); r.Queue != nil && r.Queue.Rooted {
		r.Decision = scheduler.Admit(r.Request(), r.emptySnapshot())
	}
	r.DemandDoubt = cmp.Or(r.Workload.Assumption, r.DemandDoubt)
}

// AdmissionGates returns the gates that Kueue waits for something else to remove, or "".
func (r *Route) AdmissionGates() string {
	if gates := r.Workload.Meta.Annotations[kueue.AdmissionGatesAnnotation]; gates != "" && r.Config.Gate(kueue.GateAdmissionGates) {
		return gates
	}
	return ""
}

func (r *resolver) reachClusterQueue() {
	if r.Unnamed = r.QueueName == "" && r.Readable(r.QueuePath); r.Unnamed {
		return
	}
	if !r.Readable(rule.NamespacePath) {
		r.skipf(rule.NamespacePath, "Admission is not checked until the namespace can be read.")
		return
	}
	if r.LocalQueue = follow[api.LocalQueue](r, r.Object, r.QueuePath, r.Namespace, r.QueueName); r.LocalQueue.Target == nil {
		return
	}
	if r.ClusterQueue = r.followLocalQueue(r.LocalQueue.Target); r.ClusterQueue.Target != nil {
		r.resolveQueue(r.ClusterQueue.Target)
		r.Selection = r.selectNamespace()
	}
}

// Request is the workload as the scheduler takes it, without a name or a priority.
func (r *Route) Request() *scheduler.Workload {
	w := &scheduler.Workload{PodSets: make([]*scheduler.PodSet, len(r.Sets))}
	for i, set := range r.Sets {
		w.PodSets[i] = set.PodSet
	}
	return w
}

func (r *resolver) emptySnapshot() *scheduler.Snapshot {
	settings := scheduler.Settings{
		Gate: r.Config.Gate, BeforeV19: r.beforeV19(), IgnoreUndeclared: r.Config.Resources.QuotaCheckStrategy == demand.IgnoreUndeclared,
	}
	return &scheduler.Snapshot{
		Settings: settings, Queue: scheduler.NewClusterQueue(r.Queue.Spec, quotaPath(r.Pass, r.Queue), r.Queue.groups, settings),
		Nodes:       &NodesOf(r.Input).Nodes,
		MoreMembers: !Complete(r.Input) || cohortsOf(r.Input).unreadable, MoreNodes: !Complete(r.Input),
	}
}

// Via returns the route that a workload would have through another LocalQueue of its namespace.
func (r *Route) Via(p *rule.Pass, queue string) *Route {
	other := &Route{Config: r.Config, Workload: r.Workload, Queued: true, QueueName: queue, QueuePath: r.QueuePath, Sets: r.Sets, Measured: r.Measured}
	resolver := &resolver{p, other}
	if resolver.reachClusterQueue(); other.Measured && other.Queue != nil && other.Queue.Rooted {
		other.Decision = scheduler.Admit(other.Request(), resolver.emptySnapshot())
	}
	return other
}

// CopiesAdmitted returns how many of the workload's Copies Kueue admits with every queue empty, and whether that is not all of them.
func (r *Route) CopiesAdmitted(p *rule.Pass) (admitted int64, limited bool) {
	admitted, next := scheduler.Copies(r.Request(), (&resolver{p, r}).emptySnapshot(), r.Workload.Copies.Count)
	return admitted, next != nil
}
