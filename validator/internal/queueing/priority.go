package queueing

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var priorityClassMissing = &rule.Rule{
	ID: "priority-class-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A queued job names a priority class that does not exist, so Kueue makes no Workload for it.",
	Advice:   "Correct the name, or create the class.",
	Explains: []string{"WorkloadPriorityClass.kueue.x-k8s.io * not found", "PriorityClass.scheduling.k8s.io * not found"},
}

// checkPriorityClass follows the one class that Kueue looks up: the label's, or else the first Pod template's.
func (q *inquiry) checkPriorityClass(w *queued) {
	if w.job == nil {
		return
	}
	ref := reference{rule: priorityClassMissing, otherwise: "Kueue makes no Workload and this " + w.job.Kind + " stays suspended"}
	if name := w.job.PriorityClass(); name != "" || !q.Readable(w.job.PriorityClassPath()) {
		ref.Place, ref.shelf, ref.name = q.here(w.job.PriorityClassPath()), q.workloadPriorities, name
		if _, f := q.follow(ref); f != nil && q.podPriorities.Find("", name) != nil {
			f.Addf("The PriorityClass of that name is another kind, which a Pod's priorityClassName refers to.")
		}
		return
	}
	for _, set := range w.sets {
		name := set.spec.PriorityClassName
		if name == "" {
			continue
		}
		// Every cluster has these two.
		if name != "system-cluster-critical" && name != "system-node-critical" {
			ref.Place, ref.shelf, ref.name = q.here(set.specPath.Child("priorityClassName")), q.podPriorities, name
			if _, f := q.follow(ref); f != nil && q.workloadPriorities.Find("", name) != nil {
				f.Addf("The WorkloadPriorityClass of that name is another kind, which the label %s refers to.", kueue.PriorityClassLabel)
			}
		}
		return
	}
}
