// Package advice warns of what a cluster accepts and runs, but not as its author meant.
package advice

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Rules are this package's rules.
var Rules = []*rule.Rule{
	queueNameAnnotation, keyMisplaced, keyMisspelt, millibytes, hostNameUnknown, coordinatorUnusable, fqdnTooLong, tpuTopologyMismatch,
}

// written makes a Check that skips derived objects, which only repeat what their parent's text says.
func written(check func(*rule.Pass)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		if p.Parent == nil {
			check(p)
		}
	}
}

// offer adds a fix, except to an update: most of what these rules mend cannot change once it is created.
func offer(f *rule.Finding, safe bool, title string, changes ...manifest.Change) {
	switch {
	case f.Object.Old != nil:
	case safe:
		f.SafeFix(title, changes...)
	default:
		f.Fix(title, changes...)
	}
}
