package job

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start"
)

// resized reports whether Kueue writes another parallelism when it starts a Job that may be admitted in part.
func resized(job *batchv1.Job, w *handover.Write) bool {
	return w.Set.MinCount != nil && w.Pods != int64(ptr.Deref(job.Spec.Parallelism, 1))
}

// checkUnsuspend validates Kueue's update, where that does more than any Job allows.
func checkUnsuspend(p *rule.Pass, h *handover.Handover) {
	job, w := p.View.(*batchv1.Job), h.Writes[0]
	if !resized(job, w) && job.Spec.Selector == nil || len(w.Clashes)+len(w.Refused) > 0 || len(validate(p)) > 0 {
		return
	}
	started := job.DeepCopy()
	started.Spec.Suspend = new(false)
	w.MergeInto(&started.Spec.Template.ObjectMeta, &started.Spec.Template.Spec)
	if resized(job, w) {
		started.Spec.Parallelism = new(int32(w.Pods))
		if isTrue(job.Annotations[kueue.EqualCompletionsAnnotation]) {
			started.Spec.Completions = started.Spec.Parallelism
		}
	}
	// The first error is the cause, and the others hold more fields against the same count.
	if refusals := apiserver.UpdateJob(started, job); len(refusals) > 0 {
		err := refusals[0]
		if path := fieldpath.Resolve(err.Field, p.Value); path.Within("spec.template") {
			start.Stuckf(p, h, selectorPath, "Kueue adds its labels to the Pod template, which this selector then does not match, so the Job stays suspended. "+
				"Select only by your own labels.").AtKey()
		} else {
			start.Stuckf(p, h, path, "Kueue admits %d of this Job's %d Pods and lowers completions to match. Kubernetes refuses that update for %s (%s), "+
				"so the Job holds its quota and stays suspended. Raise %s, or change this field.",
				w.Pods, w.Set.Count(), path.Name(), err.Detail, kueue.Short(kueue.MinParallelismAnnotation)).
				See(p.Object, equalCompletionsPath, "this lowers completions").Fix("Keep completions as they are", manifest.Remove(equalCompletionsPath)).
				FollowsFrom(func(other *rule.Finding) bool { return other.Rule == equalCompletionsInvalid })
		}
	}
}

// checkAppliedAgain finds what the file would put back. Kubectl merges a Job's maps, so Kueue's labels and selectors stay.
func checkAppliedAgain(p *rule.Pass, h *handover.Handover) {
	const advice = "Use kubectl patch, label or annotate, or delete the Job and create it again."
	job, w := p.View.(*batchv1.Job), h.Writes[0]
	// A parallelism that the file itself changes has its own finding.
	if resized(job, w) && p.Wrote(parallelismPath) && p.WrittenValue(parallelismPath) == p.Old.WrittenValue(parallelismPath) {
		p.Warnf(parallelismPath, "Kueue starts this Job with a parallelism of %d. From then on, applying this file is refused, as it would put %d back. %s",
			w.Pods, *job.Spec.Parallelism, advice)
	}
	if path := w.Set.SpecPath().Child("tolerations"); p.Wrote(path) && len(w.AddedTolerations(w.Set.Spec())) > 0 {
		p.Warnf(path, "Once Kueue has started this Job, applying this file is refused: it would remove the tolerations that Kueue has added from the flavor. %s",
			advice).AtKey()
	}
}
