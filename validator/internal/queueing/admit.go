package queueing

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var podSetLimit = &rule.Rule{
	ID: "pod-set-limit", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A queued JobSet has more replicated jobs than a Workload can hold, or none.",
	Advice:   "Merge replicated jobs that share a template, or split the JobSet.",
	Explains: []string{"spec.podSets: Too many: *: must have at most * items", "spec.podSets * should have at least 1 items"},
}

var topologyNameTooLong = &rule.Rule{
	ID: "topology-name-too-long", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A topology annotation is too long for a Workload, so Kueue makes none for the job.",
	Advice:   "Use a level of at most 63 characters, and a group name of at most 256.",
	Explains: []string{"topologyRequest.required: Too long", "topologyRequest.*: Too long"},
}

// What a Workload's schema allows.
const (
	longestLevel         = 63
	longestGroup         = 256
	mostPodSets          = 18
	mostPodSetsBeforeV19 = 8
)

// admit takes a workload through every step of admission. It goes on past a refusal where it can, to show each mistake at once.
func (q *inquiry) admit(w *workload) {
	q.Conclude(report.Passed)
	switch {
	case !q.configCertain:
		q.doubt = "Kueue's Configuration, which cannot be read in full, may change this."
	case w.job != nil && q.wasRunning():
		q.doubt = "It was running when it was exported, so this matters only if it is queued again."
	case q.Input.Partial:
		q.doubt = "A document that could not be read may change this."
	}
	if q.usesPrebuiltWorkload(w) {
		return
	}
	countable := q.checkPodSetCount(w)
	q.checkTopologyNames(w)
	q.checkPriorityClass(w)
	q.noteAdmissionGates(w)

	cq := q.reach(w)
	legible := countable && !slices.ContainsFunc(w.sets, func(set *podSet) bool { return !set.legible(q.Object) })
	if cq != nil {
		q.checkNamespace(cq)
	}
	if !legible {
		if cq != nil && countable {
			q.skipf(w.queuePath, "Quota is not checked until the Pods' numbers, resources and placement can be read.")
		}
		q.Conclude(report.Skipped)
		return
	}
	q.measure(w)
	if cq != nil {
		q.fit(w, cq)
	}
}

// wasRunning reports whether the subject, or the job that it updates, is an export that Kueue had let start.
func (q *inquiry) wasRunning() bool {
	stored := cmp.Or(q.Old, q.Object)
	written, _ := specPath.Child("suspend").Get(stored.Text.Value)
	suspended, set := written.(bool)
	return stored.Stored && set && !suspended && kueue.QueuePath.Text(stored.Text.Value) != ""
}

func (q *inquiry) usesPrebuiltWorkload(w *workload) bool {
	if w.job == nil || w.job.Meta.Labels[kueue.PrebuiltWorkloadKey] == "" && w.annotations[kueue.PrebuiltWorkloadKey] == "" {
		return false
	}
	q.skipf(rule.NamePath, "This %s runs when its prebuilt Workload is admitted. Whether the two match is not checked.", w.job.Kind)
	return true
}

// checkPodSetCount reports whether Kueue can create the job's Workload. A pasted Workload's count is the schema's concern.
func (q *inquiry) checkPodSetCount(w *workload) bool {
	const path rule.Path = "spec.replicatedJobs"
	most := mostPodSetsBeforeV19
	if q.Input.Cluster.In(sinceV19) {
		most = mostPodSets
	}
	switch count := len(w.sets); {
	case count > 0 && count <= most:
		return true
	case w.job == nil:
	case count == 0:
		q.refusef(podSetLimit, true, q.here(path), "Kueue cannot make a Workload for a JobSet with no replicated job, so it stays suspended. Add one.").DependsOn(path)
	default:
		f := q.refusef(podSetLimit, true, q.here(path.Index(most).Child("name")),
			"This JobSet has %d replicated jobs, and %s takes at most %d: it makes no Workload, and the JobSet stays suspended. Merge or remove %s.",
			count, q.Input.Cluster.Kueue, most, phrase.Count(count-most, "replicated job"))
		if count <= mostPodSets {
			f.Addf("From v0.19 the limit is %d.", mostPodSets).Offer(q.Input.Cluster.SwitchInto(sinceV19))
		}
	}
	return false
}

func (q *inquiry) checkTopologyNames(w *workload) {
	check := func(path rule.Path, name string, longest int) {
		if len(name) > longest {
			q.refusef(topologyNameTooLong, true, q.here(path), "This is %d characters, and a Workload holds at most %d: Kueue makes none, and the %s stays suspended. Use a shorter name.",
				len(name), longest, w.job.Kind)
		}
	}
	for _, set := range w.sets {
		if w.job == nil || set.topology == nil {
			continue
		}
		check(set.topologyPath.Key(kueue.GroupNameAnnotation), set.topology.group, longestGroup)
		for _, level := range set.topology.levels {
			check(level.path, level.label, longestLevel)
		}
	}
}

func (q *inquiry) noteAdmissionGates(w *workload) {
	if gates := w.annotations[kueue.AdmissionGatesAnnotation]; gates != "" && q.config.Gate(kueue.GateAdmissionGates) {
		q.skipf(kueue.AdmissionGatesPath,
			"Kueue waits until the admission gates %s are removed. Whether anything removes them is not checked.", phrase.Value(gates))
	}
}
