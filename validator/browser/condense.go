package browser

import (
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
	for _, o := range r.Objects {
		if kinds, large := contents[o.File]; large {
			kinds[o.Kind]++
		}
	}
	// A Workspace's report shares memory with its later ones.
	r.Findings, r.NotChecked, r.Variables = slices.Clone(r.Findings), slices.Clone(r.NotChecked), slices.Clone(r.Variables)
	r.Routes, r.Plans = slices.Clone(r.Routes), slices.Clone(r.Plans)
	objects, notable, verdict := r.Objects, notableObjects(r), r.Verdict
	r = reportedit.WithoutObjects(r, func(i int) bool { return !notable[i] && contents[objects[i].File][objects[i].Kind] > fewObjects })
	r.Verdict = verdict
	for i, f := range r.Findings {
		r.Findings[i].Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix report.Fix) bool {
			return slices.ContainsFunc(fix.Edits, func(e report.Edit) bool { return contents[e.File] != nil })
		})
	}
	r.Variables = slices.DeleteFunc(r.Variables, func(v report.Variable) bool { return contents[v.File] != nil })
	return r, contents
}

// notableObjects are those that failed, have a finding, were not checked in full, or are waiting to run.
func notableObjects(r report.Report) map[int]bool {
	notable := map[int]bool{}
	for i, o := range r.Objects {
		if o.Verdict != report.OK || o.Now != nil && o.Now.State != report.Running && o.Now.State != report.Finished {
			notable[i] = true
		}
	}
	for _, f := range r.Findings {
		notable[f.Object] = true
	}
	for _, entry := range r.NotChecked {
		notable[entry.Object] = true
	}
	return notable
}
