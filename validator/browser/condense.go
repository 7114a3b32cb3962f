package browser

import (
	"iter"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/reportedit"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// fewObjects is how many objects of a kind a file may have for all of them to be listed.
const fewObjects = 20

// Kinds counts a file's objects by their kind.
type Kinds map[string]int

// Condense counts the objects of some large files, and leaves out those of which the report has nothing to say, such as sound Nodes.
// These files have no editor, so their fixes and variables go too. The verdict stays.
func Condense(r report.Report, files []string) (report.Report, map[string]Kinds) {
	contents := map[string]Kinds{}
	for _, name := range files {
		contents[name] = Kinds{}
	}
	for from, to := range runs(r.Objects) {
		if kinds, large := contents[r.Objects[from].File]; large {
			kinds[r.Objects[from].Kind] += to - from
		}
	}
	// A Workspace's report shares memory with its later ones.
	r.Findings, r.NotChecked, r.Variables = slices.Clone(r.Findings), slices.Clone(r.NotChecked), slices.Clone(r.Variables)
	r.Routes, r.Plans = slices.Clone(r.Routes), slices.Clone(r.Plans)
	shown, verdict := notableObjects(r), r.Verdict
	for from, to := range runs(r.Objects) {
		if contents[r.Objects[from].File][r.Objects[from].Kind] <= fewObjects {
			for i := from; i < to; i++ {
				shown[i] = true
			}
		}
	}
	r = reportedit.WithoutObjects(r, func(i int) bool { return !shown[i] })
	r.Verdict = verdict
	for i, f := range r.Findings {
		r.Findings[i].Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix report.Fix) bool {
			return slices.ContainsFunc(fix.Edits, func(e report.Edit) bool { return contents[e.File] != nil })
		})
	}
	r.Variables = slices.DeleteFunc(r.Variables, func(v report.Variable) bool { return contents[v.File] != nil })
	return r, contents
}

// runs yields where each run of objects of one file and kind starts and ends.
func runs(objects []report.Object) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 0; from < len(objects); from = to {
			for to < len(objects) && objects[to].Kind == objects[from].Kind && objects[to].File == objects[from].File {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

// notableObjects marks those that failed, have a finding, were not checked in full, or are waiting to run.
func notableObjects(r report.Report) []bool {
	notable := make([]bool, len(r.Objects))
	for i := range r.Objects {
		o := &r.Objects[i]
		notable[i] = o.Verdict != report.OK && o.Verdict != report.Unchecked || o.Now != nil && o.Now.State != report.Running && o.Now.State != report.Finished
	}
	mark := func(object int) {
		if object >= 0 {
			notable[object] = true
		}
	}
	for _, f := range r.Findings {
		mark(f.Object)
	}
	for _, entry := range r.NotChecked {
		mark(entry.Object)
	}
	return notable
}
