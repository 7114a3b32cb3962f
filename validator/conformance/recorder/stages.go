package recorder

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// childrenStage lets the controllers create what they would, for each job in a namespace of its own, without waiting for Kueue.
func (r *Recorder) childrenStage(ctx context.Context, settings plane.Settings, questions []*question) error {
	var submissions []*submission
	for _, q := range questions {
		q.entry.Through = report.Children
		for _, job := range ofKind(q.objects, parentKinds...) {
			// The node-selector strategy puts the namespace in a label, where its length counts.
			keepNames := bytes.Contains(encode(job), []byte("jobset.sigs.k8s.io/node-selector"))
			submissions = append(submissions, r.newSubmission(q, []object{job}, plane.AllButKueue, keepNames))
		}
	}
	return r.submitAll(ctx, settings, submissions)
}

// queueAndStartStages submits each job at its full size, alone in a copy of its case's queues and Nodes.
func (r *Recorder) queueAndStartStages(ctx context.Context, settings plane.Settings, questions []*question) error {
	byActing := map[plane.Acting][]*submission{}
	for _, q := range questions {
		q.entry.Through = q.Through
		selectsByName := q.settings.Kueue["managedJobsNamespaceSelector"] != nil
		for _, jobs := range q.jobs() {
			acting := plane.KueueAlone
			if len(jobs) > 0 && q.needsPods(jobs[0]) {
				acting = plane.Everything
			} else if len(jobs) > 0 && q.has("Node") && kind(jobs[0]) != "Workload" {
				q.stopAt(report.Queue, "the Pods of "+kind(jobs[0])+" "+name(jobs[0])+" are not created: it is too large")
			}
			byActing[acting] = append(byActing[acting], r.newSubmission(q, jobs, acting, selectsByName))
		}
	}
	if err := r.submitAll(ctx, settings, byActing[plane.Everything]); err != nil {
		return err
	}
	return r.submitAll(ctx, settings, byActing[plane.KueueAlone])
}

// queuesFirst reports whether a cluster asks Kueue about the case's job before it tries any of its children.
func (q *question) queuesFirst() bool {
	return q.withKueue && q.has("LocalQueue") && slices.ContainsFunc(q.objects, func(o object) bool { return untriedUntilAdmitted(o) && labelled(o) })
}

// needsPods reports whether a job's Pods tell something more. Otherwise Kueue acts alone, which costs less.
func (q *question) needsPods(job object) bool {
	switch {
	case kind(job) == "Workload":
		return false
	case slices.Contains(gatedKinds, kind(job)), untriedUntilAdmitted(job), kind(job) == "TrainJob", kind(job) == "Pod":
		return true
	}
	return !large(job) && q.has("Node", "LimitRange", "RuntimeClass", policyKind)
}

// jobs returns what Kueue or the scheduler might hold back: a job each, or the Pods of a group. An empty list stands for queues with no job.
func (q *question) jobs() [][]object {
	implied := q.has("Node") || q.withKueue && (q.settings.Kueue != nil || slices.ContainsFunc(q.objects, isDefaultQueue))
	var jobs [][]object
	for _, job := range ofKind(q.objects, jobKinds...) {
		queued := q.withKueue && (kind(job) == "Workload" || bytes.Contains(encode(job), []byte(queueLabel)))
		// A pasted Pod with a Node or an owner is a snapshot, and nobody submits it.
		if !queued && !implied || kind(job) == "Pod" && (len(owners(job)) > 0 || plane.Text(job, "spec", "nodeName") != "") {
			continue
		}
		at := slices.IndexFunc(jobs, func(others []object) bool {
			return podGroup(job) != "" && podGroup(job) == podGroup(others[0]) && namespace(job) == namespace(others[0])
		})
		if at < 0 {
			at, jobs = len(jobs), append(jobs, nil)
		}
		jobs[at] = append(jobs[at], job)
	}
	if len(jobs) == 0 && q.withKueue && q.has("ClusterQueue", "LocalQueue") {
		return [][]object{nil}
	}
	return jobs
}

func podGroup(o object) string {
	if kind(o) != "Pod" {
		return ""
	}
	return cmp.Or(plane.Text(o, "metadata", "labels", podGroupLabel), plane.Text(o, "metadata", "annotations", podGroupLabel))
}

func isDefaultQueue(o object) bool { return kind(o) == "LocalQueue" && name(o) == "default" }
