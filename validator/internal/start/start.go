// Package start is the last stage: once a job is admitted, can Kueue start it, and does each Pod fit some Node?
package start

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Package holds the rules. It comes before the rules that word a Pod's errors, as it explains one that Kueue causes.
var Package = rule.Package{Started: started, Rules: []*rule.Rule{templateConflict, UnsuspendRefused, nodeNameGated, AppliedAgain, affinityUnparsable,
	noNodeFits}}

// ForHandover makes a Check that runs on each workload which Kueue has yet to start.
func ForHandover(check func(*rule.Pass, *handover.Handover)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, h := range handover.Of(p) {
			if !h.Done {
				check(p, h)
			}
		}
	}
}

// Stuckf reports something that keeps a job from starting once it is admitted. It is an error if the input shows that Kueue gets so far.
func Stuckf(p *rule.Pass, h *handover.Handover, path rule.Path, format string, args ...any) *rule.Finding {
	severity := report.Warning
	if h.Certain() {
		severity = report.Error
	}
	return afterQueue(p.Reportf(severity, path, format, args...))
}

// afterQueue drops a warning about a job that never leaves its queue.
func afterQueue(f *rule.Finding) *rule.Finding {
	if f.Severity == report.Error {
		return f
	}
	return f.FollowsFrom(func(other *rule.Finding) bool { return other.Stage == rule.Queue })
}
