package validator

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// ApplyFixes applies fixes to the text of the file that they were made for, and says how many it applied.
// It leaves out a fix that touches an earlier one: check the result again to get that fix afresh.
func ApplyFixes(text string, fixes []report.Fix) (string, int) {
	var edits []report.Edit
	applied := 0
	for _, fix := range fixes {
		clashes := slices.ContainsFunc(fix.Edits, func(a report.Edit) bool {
			return slices.ContainsFunc(edits, func(b report.Edit) bool { return !endsBefore(a, b) && !endsBefore(b, a) })
		})
		if !clashes {
			edits = append(edits, fix.Edits...)
			applied++
		}
	}
	slices.SortStableFunc(edits, func(a, b report.Edit) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return manifest.Apply(text, edits), applied
}

func endsBefore(a, b report.Edit) bool { return cmp.Or(a.EndLine-b.Line, a.EndColumn-b.Column) < 0 }
