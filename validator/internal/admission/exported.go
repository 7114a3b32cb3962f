package admission

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// submitted reports whether the pass's object is yet to meet admission. What kubectl printed has been through it,
// but its controller may still be trying to create its Pods.
func submitted(p *rule.Pass) bool {
	root := p.Root()
	return !root.Stored || p.Parent != nil && Unfinished(root)
}

// Unfinished reports whether an object that kubectl printed may yet need Pods, and has no owner that speaks for it.
func Unfinished(o *rule.Object) bool {
	conditions, _ := rule.Path("status.conditions").Get(o.Text.Value)
	list, _ := conditions.([]any)
	return !o.Wrote("metadata.ownerReferences") && !slices.ContainsFunc(list, func(condition any) bool {
		return rule.Path("status").Text(condition) == "True" &&
			slices.Contains([]string{"Complete", "Completed", "Succeeded", "Failed", "Finished"}, rule.Path("type").Text(condition))
	})
}

// MayBeRunning reports whether the pass's object derives from a job that kubectl printed, whose Pods may exist already.
func MayBeRunning(p *rule.Pass) bool {
	return p.Parent != nil && p.Root().Stored && !heldByUser(p.On(p.Root()))
}

// temper makes a warning of a refusal that a running job may never meet.
func temper(p *rule.Pass, f *rule.Finding) {
	if f.Severity == report.Error && MayBeRunning(p) {
		f.Severity = report.Warning
		f.Addf("What exists already is not affected.")
	}
}
