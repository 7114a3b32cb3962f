package queuerules

import (
	"cmp"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var queueOnHold = &rule.Rule{
	ID: "queue-on-hold", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A LocalQueue or ClusterQueue is stopped or being deleted, or a Workload is not active.",
	Advice:  "Set the queue's stopPolicy to None, or use another queue.",
	Explains: []string{
		"Can't admit new workloads: is stopped", "LocalQueue * is inactive", "LocalQueue is stopped", "ClusterQueue * is inactive",
		"Can't submit new workloads to clusterQueue",
	},
	Check: onRoutes(checkHold),
}

const (
	stopPolicyPath           = specPath + ".stopPolicy"
	deletionPath   rule.Path = "metadata.deletionTimestamp"
)

// checkHold reports a stopped queue at the workload, as stopping a queue is no mistake in itself.
func checkHold(s subject) {
	if s.Workload == nil {
		if policy := stopPolicy(s.Object); route.Stopped(policy) && unvisited(s) {
			s.Warnf(stopPolicyPath, "%s %q has stopPolicy %s, so a job that is sent to it waits. Set that to None when it should admit again.",
				s.Kind.Kind, s.Name, *policy)
		}
		return
	}
	if submitted := s.Workload.Submitted; submitted != nil && submitted.Inactive && s.Queued {
		s.Errorf(submitted.ActivePath, "This Workload is not active, so Kueue skips it. Set active to true.")
	}
	for _, ref := range []*route.Reference{s.LocalQueue, s.ClusterQueue} {
		if ref == nil || ref.Target == nil {
			return
		}
		if queue, policy := ref.Target, stopPolicy(ref.Target); route.Stopped(policy) {
			s.refusef(true, s.here(s.QueuePath), "%s %q has stopPolicy %s, so it admits nothing. Use another queue, or ask the queue's admin to set that to None.",
				ref.Among.Kind, queue.Name, *policy).See(queue, stopPolicyPath, "the queue is stopped here")
		} else if queue.Stored && queue.Wrote(deletionPath) {
			s.refusef(false, s.here(s.QueuePath), "%s %q was being deleted when it was exported. Use another queue, or create it again once it is gone.",
				ref.Among.Kind, queue.Name).See(queue, deletionPath, "the deletion began then")
		}
	}
}

func stopPolicy(o *rule.Object) *api.StopPolicy {
	switch view := o.View.(type) {
	case *api.LocalQueue:
		return view.Spec.StopPolicy
	case *api.ClusterQueue:
		return view.Spec.StopPolicy
	}
	return nil
}

// unvisited reports whether none of the input's workloads comes to the queue being checked. A queue
// that admits nothing is an error of each such workload, and draws a warning of its own only if there is none.
func unvisited(s subject) bool {
	found := rule.Memo(s.Input, findTraffic)
	if _, local := s.View.(*api.LocalQueue); local {
		return !found.localQueues[[2]string{s.Namespace, s.Name}]
	}
	// A queue in a cohort may be there only to lend.
	busy, served := found.clusterQueues[s.Name]
	return s.Queue != nil && !busy && (served || s.Queue.Spec.CohortName == "")
}

// traffic says which queues the input's workloads come to.
type traffic struct {
	localQueues map[[2]string]bool
	// clusterQueues has a key for each that a LocalQueue points at.
	clusterQueues map[string]bool
}

func findTraffic(in *rule.Input) traffic {
	found := traffic{map[[2]string]bool{}, map[string]bool{}}
	for _, o := range in.All {
		if o.Kind.Framework != "" {
			found.localQueues[[2]string{o.Namespace, cmp.Or(o.WrittenLabel(kueue.QueueLabel), "default")}] = true
		}
	}
	for _, o := range rule.Objects[api.Workload](in) {
		if !route.IsUsage(in, o) {
			found.localQueues[[2]string{o.Namespace, string(o.View.(*api.Workload).Spec.QueueName)}] = true
		}
	}
	for _, o := range rule.Objects[api.LocalQueue](in) {
		name := string(o.View.(*api.LocalQueue).Spec.ClusterQueue)
		found.clusterQueues[name] = found.clusterQueues[name] || found.localQueues[[2]string{o.Namespace, o.Name}]
	}
	return found
}
