package queueing

import (
	"fmt"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// localQueueMissing, as the first step of admission, runs the whole stage.
var localQueueMissing = &rule.Rule{
	ID: "local-queue-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A workload names a LocalQueue that its namespace does not have.",
	Advice:   "Correct the name or the namespace, or create the LocalQueue.",
	Explains: []string{"LocalQueue * doesn't exist"},
}

func init() { localQueueMissing.Check = inquire }

var clusterQueueMissing = &rule.Rule{
	ID: "cluster-queue-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A LocalQueue names a ClusterQueue that does not exist.",
	Advice:   "Correct the name, or create the ClusterQueue.",
	Explains: []string{"ClusterQueue * doesn't exist", "ClusterQueueDoesNotExist", "Can't submit new workloads to clusterQueue"},
}

var queueOnHold = &rule.Rule{
	ID: "queue-on-hold", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A LocalQueue or ClusterQueue is stopped or being deleted, or a Workload is not active.",
	Advice:  "Set the queue's stopPolicy to None, or use another queue.",
	Explains: []string{
		"Can't admit new workloads: is stopped", "LocalQueue * is inactive", "LocalQueue is stopped", "ClusterQueue * is inactive",
		"Can't submit new workloads to clusterQueue",
	},
}

// reach follows a workload to its ClusterQueue, and starts its route. It returns nil if the way ends sooner.
func (q *inquiry) reach(w *queued) *clusterQueue {
	if w.queue == "" && q.Readable(w.queuePath) {
		q.reportUnnamedQueue(w)
		return nil
	}
	q.Route = &report.Route{}
	q.AddRoute(q.Route)
	local := q.localQueueOf(w)
	hop := q.hop(q.localQueues, q.Namespace, w.queue)
	if local == nil {
		return nil
	}
	localSpec := &local.View.(*api.LocalQueue).Spec
	q.checkHold(w, local, localSpec.StopPolicy, hop)

	object := q.clusterQueueOf(local)
	hop = q.hop(q.clusterQueues, "", string(localSpec.ClusterQueue))
	if object == nil {
		return nil
	}
	cq := q.activate(object)
	hop.Problem = cq.inactive
	q.checkHold(w, object, cq.spec.StopPolicy, hop)
	for _, name := range cq.cohorts {
		// A cohort needs no object.
		q.hop(q.cohorts, "", name).Problem = ""
	}
	return cq
}

// hop adds a queue object to the route. The result is good until the next is added.
func (q *inquiry) hop(s *shelf, namespace, name string) *report.Hop {
	hop := report.Hop{Kind: s.Kind, Name: name, Problem: "not in the input"}
	if o := q.Pick(s.Find(namespace, name)); o != nil {
		hop.At, hop.Problem = ptr.To(o.Range(rule.NamePath)), ""
	} else if q.complete() && !s.blurred {
		hop.Problem = "does not exist"
	}
	q.Route.Hops = append(q.Route.Hops, hop)
	return &q.Route.Hops[len(q.Route.Hops)-1]
}

func (q *inquiry) localQueueOf(w *queued) *rule.Object {
	if !q.Readable(rule.NamespacePath) {
		q.Skipf(rule.NamespacePath, "Admission is not checked until the namespace can be read.")
		return nil
	}
	local, f := q.follow(reference{
		Place: q.here(w.queuePath), rule: localQueueMissing, shelf: q.localQueues, namespace: q.Namespace, name: w.queue,
		otherwise: fmt.Sprintf("this %s is never admitted", q.Kind.Kind),
	})
	if homes := q.localQueues.Namespaces[w.queue]; f != nil && len(homes) > 0 {
		other := q.localQueues.Find(homes[0], w.queue).Distinct[0]
		f.Addf("A queue serves only its own namespace, and %q is in %s.", w.queue, phrase.And(phrase.Quoted(homes[:min(len(homes), mostCandidates)])))
		f.See(other, rule.NamePath, "in namespace %q", homes[0])
		if q.Input.Namespace == "" && (!q.Wrote(rule.NamespacePath) || !other.Wrote(rule.NamespacePath)) {
			f.Addf("An omitted namespace was taken as \"default\": set it, or give the namespace that you apply to.")
		}
		if len(homes) == 1 && q.Old == nil {
			f.Fix(fmt.Sprintf("Move to namespace %q", homes[0]), manifest.Set(rule.NamespacePath, homes[0]))
		}
	}
	if f != nil && q.clusterQueues.Find("", w.queue) != nil {
		f.Addf("%q is a ClusterQueue, which a workload reaches only through a LocalQueue.", w.queue)
	}
	return local
}

func (q *inquiry) clusterQueueOf(local *rule.Object) *rule.Object {
	object, _ := q.follow(reference{
		Place: rule.Place{Object: local, Path: specPath.Child("clusterQueue")}, rule: clusterQueueMissing,
		shelf: q.clusterQueues, name: string(local.View.(*api.LocalQueue).Spec.ClusterQueue),
		otherwise: fmt.Sprintf("LocalQueue %q admits nothing", local.Name),
	})
	return object
}

const stopPolicyPath = specPath + ".stopPolicy"

func stopped(policy *api.StopPolicy) bool {
	return policy != nil && (*policy == api.Hold || *policy == api.HoldAndDrain)
}

// checkHold reports a stopped queue at the workload, as stopping a queue is no mistake in itself.
func (q *inquiry) checkHold(w *queued, queue *rule.Object, policy *api.StopPolicy, hop *report.Hop) {
	const deletionPath rule.Path = "metadata.deletionTimestamp"
	if stopped(policy) {
		hop.Problem = "on hold"
		q.refusef(queueOnHold, true, q.here(w.queuePath), "%s %q has stopPolicy %s, so it admits nothing. Set that to None, or use another queue.", hop.Kind, queue.Name, *policy).
			See(queue, stopPolicyPath, "the queue is stopped here")
	} else if queue.Stored && queue.Wrote(deletionPath) {
		q.refusef(queueOnHold, false, q.here(w.queuePath), "%s %q was being deleted when it was exported. Use another queue, or create it again once it is gone.", hop.Kind, queue.Name).
			See(queue, deletionPath, "the deletion began then")
	}
}
