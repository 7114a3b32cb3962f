package start

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// AppliedAgain gets its checks from the kinds in which kubectl apply undoes something that Kueue wrote, and that cannot change.
var AppliedAgain = &rule.Rule{
	ID: "reapply-after-admission", Stage: rule.Apply, Warning: true, Releases: kueue.AnyRelease,
	Summary: "Applying a file again is refused once Kueue has started the job, even if the file has not changed.",
	Advice:  "Use kubectl patch, label or annotate for a running job, or delete it and create it again.",
	Explains: []string{
		"The JobSet * is invalid: spec.replicatedJobs: Invalid value: *kueue.x-k8s.io/podset*field is immutable",
		"cannot change when partial admission is enabled and the job is not suspended",
	},
}

// OnAppliedAgain makes a Check for an update to a job that Kueue may have started since the old file was applied.
// An old object that kubectl printed shows whether it has, and is held to the rules for updates instead.
func OnAppliedAgain(check func(*rule.Pass, *handover.Handover)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		if p.Old == nil || p.Old.Stored || p.Stored {
			return
		}
		olds := kueue.JobsOf(p.On(p.Old))
		for _, h := range handover.Of(p) {
			// A file that suspends the job may change what Kueue wrote.
			suspends := h.Workload.Suspended && p.Wrote(h.Workload.SuspendPath)
			if h.Admitted && !suspends && len(olds) > 0 && olds[0].Held(p) {
				for _, f := range p.Collect(func() { check(p, h) }) {
					f.FollowsFrom(rule.AnyError)
				}
			}
		}
	}
}
