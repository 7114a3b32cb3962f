package now

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// cluster is what is running and waiting, as one Configuration of Kueue counts it.
type cluster struct {
	*inventory
	config  *kueue.Config
	options usage.Options
	usage   *usage.Usage
	pending *scheduler.Pending
	// fairSharing is nil if that is off.
	fairSharing *kueue.FairSharing
	// starting lists the admitted workloads whose Pods are not ready, if Kueue admits nothing meanwhile.
	starting []*usage.Holder
}

type clusters struct {
	memo.Map[*kueue.Config, *cluster]
}

// clusterOf reads it once for an input.
func clusterOf(in *rule.Input, config *kueue.Config) *cluster {
	return rule.Memo(in, func(*rule.Input) *clusters { return new(clusters) }).Get(config, func() *cluster {
		c := &cluster{inventory: inventoryOf(in), config: config, usage: usage.New(), fairSharing: config.FairSharing, options: usage.Options{
			PriorityBoost: config.Gate(kueue.GatePriorityBoost), KeepReclaimable: !config.Gate(gateReclaimablePods),
			RequeueByCreation: config.WaitForPodsReady.RequeuingStrategy.Timestamp == "Creation",
		}}
		c.addHolders(in)
		for _, d := range rule.IndexOf[corev1.Pod](in).Definitions {
			c.usage.AddPod(latest(d).View.(*corev1.Pod))
		}
		c.addPending(in)
		return c
	})
}

const gateReclaimablePods = "ReclaimablePods"

func (c *cluster) addHolders(in *rule.Input) {
	queues, inactive := rule.IndexOf[api.ClusterQueue](in).Definitions, map[string]bool{}
	for _, d := range queues {
		cq := latest(d).View.(*api.ClusterQueue)
		inactive[cq.Name] = route.Stopped(cq.Spec.StopPolicy) || meta.IsStatusConditionFalse(cq.Status.Conditions, api.ClusterQueueActive)
		// Kueue reports a queue's share only with fair sharing, and few people export its Configuration.
		if cq.Status.FairSharing != nil && c.config.Source.Object == nil {
			c.fairSharing = &kueue.FairSharing{}
		}
	}
	for _, w := range c.all {
		h := usage.HolderOf(w.Workload, c.options)
		if h == nil {
			continue
		}
		h.Namespace, h.Protected = w.Namespace, inactive[h.ClusterQueue]
		c.usage.Add(h)
		if ptr.Deref(c.config.WaitForPodsReady.BlockAdmission, false) && w.is(api.WorkloadAdmitted) && !w.is(api.WorkloadPodsReady) {
			c.starting = append(c.starting, h)
		}
	}
	for _, d := range queues {
		cq := latest(d).View.(*api.ClusterQueue)
		c.usage.AddStatus(cq.Name, &cq.Status)
	}
}

// addPending follows the Workloads that can hold others up, which only those of a StrictFIFO queue do.
func (c *cluster) addPending(in *rule.Input) {
	var waiting []*scheduler.Waiting
	for _, w := range c.all {
		p := rule.Detached(in, w.Object)
		if !w.pending() || w.setAside() != "" || !strictlyOrdered(p, string(w.Spec.QueueName)) {
			continue
		}
		for _, r := range route.Of(p) {
			if r.Decision != nil && r.Closed() == "" && r.AdmissionGates() == "" {
				waiting = append(waiting, &scheduler.Waiting{Workload: c.request(r, w), Snapshot: c.snapshot(r)})
			}
		}
	}
	c.pending = scheduler.NewPending(waiting)
}

func strictlyOrdered(p *rule.Pass, queue string) bool {
	local := rule.LookupView[api.LocalQueue](p, p.Namespace, queue)
	if local == nil {
		return false
	}
	cq := rule.LookupView[api.ClusterQueue](p, "", string(local.Spec.ClusterQueue))
	return cq != nil && cq.Spec.QueueingStrategy == api.StrictFIFO
}

// request is a route's workload in the place that its Workload has in the queue, without the Pods that have finished.
func (c *cluster) request(r *route.Route, own *stored) *scheduler.Workload {
	w := r.Request()
	w.Identity = usage.IdentityOf(own.Workload, c.options)
	w.Namespace = own.Namespace
	for i, set := range w.PodSets {
		if left := c.options.Unreclaimed(own.Workload, set.Name, set.Count); left < set.Count {
			w.PodSets[i] = set.Resized(left)
		}
	}
	return w
}

// snapshot is a route's empty snapshot, filled.
func (c *cluster) snapshot(r *route.Route) *scheduler.Snapshot {
	s := *r.Decision.Snapshot
	s.Usage, s.Pending = c.usage, c.pending
	if c.fairSharing != nil {
		s.FairSharing, s.PreemptionStrategies = true, c.fairSharing.PreemptionStrategies
	}
	return &s
}
