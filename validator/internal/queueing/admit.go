package queueing

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// admit takes a workload through every step of admission. It goes on past a refusal where it can, to show each mistake at once.
func (q *inquiry) admit(w *queued) {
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
	q.checkRepeats(w)
	q.checkPriorityClass(w)
	q.noteAdmissionGates(w)

	cq := q.reach(w)
	legible := countable && !slices.ContainsFunc(w.sets, func(set *podSet) bool { return !set.legible(q.Object) })
	if cq != nil {
		q.checkNamespace(cq)
	}
	if !legible {
		if cq != nil && countable {
			q.Skipf(w.queuePath, "Quota is not checked until the Pods' numbers, resources and placement can be read.")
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

func (q *inquiry) usesPrebuiltWorkload(w *queued) bool {
	if w.job == nil || w.job.Meta.Labels[kueue.PrebuiltWorkloadKey] == "" && w.annotations[kueue.PrebuiltWorkloadKey] == "" {
		return false
	}
	q.Skipf(rule.NamePath, "This %s runs when its prebuilt Workload is admitted. Whether the two match is not checked.", w.job.Kind)
	return true
}

func (q *inquiry) noteAdmissionGates(w *queued) {
	if gates := w.annotations[kueue.AdmissionGatesAnnotation]; gates != "" && q.config.Gate(kueue.GateAdmissionGates) {
		q.Skipf(rule.AnnotationsPath.Key(kueue.AdmissionGatesAnnotation),
			"Kueue waits until the admission gates %s are removed. Whether anything removes them is not checked.", phrase.Value(gates))
	}
}
