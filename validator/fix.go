package validator

import (
	"cmp"
	"slices"
	"sort"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// ApplyFixes applies fixes to the text of the file that they were made for, and says how many it applied.
// It leaves out a fix that touches an earlier one: check the result again to get that fix afresh.
func ApplyFixes(text string, fixes []report.Fix) (string, int) {
	var edits []report.Edit // in order
	applied := 0
	for _, fix := range fixes {
		clashes := slices.ContainsFunc(fix.Edits, func(a report.Edit) bool {
			i := sort.Search(len(edits), func(i int) bool { return !endsBefore(edits[i], a) })
			return i < len(edits) && !endsBefore(a, edits[i])
		})
		if clashes {
			continue
		}
		for _, a := range fix.Edits {
			i := sort.Search(len(edits), func(i int) bool { return cmp.Or(edits[i].Line-a.Line, edits[i].Column-a.Column) > 0 })
			edits = slices.Insert(edits, i, a)
		}
		applied++
	}
	return manifest.Apply(text, edits), applied
}

func endsBefore(a, b report.Edit) bool { return cmp.Or(a.EndLine-b.Line, a.EndColumn-b.Column) < 0 }
