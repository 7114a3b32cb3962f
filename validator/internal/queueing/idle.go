package queueing

import (
	"cmp"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// traffic says which queues the input's workloads come to. A queue that admits nothing is
// an error of each such workload, and draws a warning of its own only if there is none.
type traffic struct {
	localQueues map[[2]string]bool
	// clusterQueues has a key for each that a LocalQueue points at.
	clusterQueues map[string]bool
}

func findTraffic(in *rule.Input) traffic {
	found := traffic{map[[2]string]bool{}, map[string]bool{}}
	for _, o := range in.All {
		if o.Kind.Framework != "" {
			found.localQueues[[2]string{o.Namespace, cmp.Or(kueue.QueuePath.Text(o.Text.Value), "default")}] = true
		}
	}
	for _, o := range rule.Objects[api.Workload](in) {
		found.localQueues[[2]string{o.Namespace, string(o.View.(*api.Workload).Spec.QueueName)}] = true
	}
	for _, o := range rule.Objects[api.LocalQueue](in) {
		name := string(o.View.(*api.LocalQueue).Spec.ClusterQueue)
		found.clusterQueues[name] = found.clusterQueues[name] || found.localQueues[[2]string{o.Namespace, o.Name}]
	}
	return found
}

func (q *inquiry) warnIfClosed(spec *api.ClusterQueueSpec) {
	if spec.NamespaceSelector != nil && !stopped(spec.StopPolicy) {
		return
	}
	// A queue in a cohort may be there only to lend.
	if busy, served := rule.Memo(q.Input, findTraffic).clusterQueues[q.Name]; busy || !served && spec.CohortName != "" {
		return
	}
	if spec.NamespaceSelector == nil {
		q.reportClosed(q.Object, false)
	}
	if stopped(spec.StopPolicy) {
		q.warnStopped(*spec.StopPolicy)
	}
}

func (q *inquiry) warnIfLocalQueueStopped(view *api.LocalQueue) {
	if stopped(view.Spec.StopPolicy) && !rule.Memo(q.Input, findTraffic).localQueues[[2]string{q.Namespace, q.Name}] {
		q.warnStopped(*view.Spec.StopPolicy)
	}
}

func (q *inquiry) warnStopped(policy api.StopPolicy) {
	q.As(queueOnHold).Warnf(stopPolicyPath, "%s %q has stopPolicy %s, so a job that is sent to it waits. Set that to None when it should admit again.", q.Kind.Kind, q.Name, policy)
}
