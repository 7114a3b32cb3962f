// Package reportedit takes parts out of a report and joins reports, and keeps the verdicts and the indices of objects true.
// Its functions may change the reports that they are given.
package reportedit

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// stages are in a cluster's order, and verdicts has the one for an error at each.
var (
	stages   = []report.Stage{report.Apply, report.Children, report.Queue, report.Start}
	verdicts = []report.Verdict{report.Rejected, report.ChildrenFail, report.NeverAdmitted, report.NeverStarts, report.OK, report.Unchecked}
)

func worse(a, b report.Verdict) report.Verdict {
	return verdicts[min(slices.Index(verdicts, a), slices.Index(verdicts, b))]
}

// WithoutContext leaves out the objects of some files. Where one of those has an error, it says so, as jobs may then be checked less.
func WithoutContext(r report.Report, files map[string]bool) report.Report {
	var faulty []report.NotChecked
	listed := map[string]bool{}
	for _, f := range r.Findings {
		if f.Object >= 0 && files[r.Objects[f.Object].File] && f.Severity == report.Error && f.Stage == report.Apply && !listed[f.File] {
			reason := "This context file has an error, so what rests on it may not be checked. " + f.Message
			faulty, listed[f.File] = append(faulty, report.NotChecked{File: f.File, Line: f.Line, Reason: reason, Object: -1}), true
		}
	}
	r = WithoutObjects(r, func(i int) bool { return files[r.Objects[i].File] })
	r.NotChecked = append(r.NotChecked, faulty...)
	r.Variables = slices.DeleteFunc(r.Variables, func(v report.Variable) bool { return files[v.File] })
	return r
}

// WithoutObjects leaves out objects, by their index, with all that the report says of them.
func WithoutObjects(r report.Report, drop func(int) bool) report.Report {
	kept, index := []report.Object{}, make([]int, len(r.Objects))
	for i := range r.Objects {
		if index[i] = -1; !drop(i) {
			index[i], kept = len(kept), append(kept, r.Objects[i])
		}
	}
	r.Objects = kept
	renumber(&r, index)
	r.Verdict = verdictOf(r)
	return r
}

// WithoutFindings leaves out findings as if their rules were ignored there. It asks of each finding once, in order.
func WithoutFindings(r report.Report, drop func(report.Finding) bool) report.Report {
	kept, hadError, failed := []report.Finding{}, map[int]bool{}, map[int][]report.Stage{}
	for _, f := range r.Findings {
		hadError[f.Object] = hadError[f.Object] || f.Severity == report.Error
		if drop(f) {
			r.Ignored++
		} else if kept = append(kept, f); f.Severity == report.Error {
			failed[f.Object] = append(failed[f.Object], f.Stage)
		}
	}
	if len(kept) == len(r.Findings) {
		return r
	}
	for i := range r.Objects {
		// An object without an error of its own may still have failed: it shares another's, or its own is past the limit.
		if hadError[i] || len(failed) == 0 && r.Omitted == 0 {
			keepFailures(&r.Objects[i], failed[i])
		}
	}
	r.Findings = kept
	r.Verdict = verdictOf(r)
	return r
}

func keepFailures(o *report.Object, failed []report.Stage) {
	if o.Verdict == report.Unchecked {
		return
	}
	if o.Verdict = report.OK; o.Kind == "" {
		o.Verdict = report.Unchecked
	}
	for i, stage := range stages {
		if slices.Contains(failed, stage) {
			o.Verdict = worse(o.Verdict, verdicts[i])
		} else if o.Stages[stage] == report.Failed {
			o.Stages[stage] = report.Skipped
		}
	}
}

// Join adds the report of another input. A finding that both have, as two overlays of one base do, is kept once.
func Join(r, other report.Report) report.Report {
	type sameness struct {
		rule, message string
		report.Range
	}
	seen := map[sameness]bool{}
	for _, f := range r.Findings {
		seen[sameness{f.Rule, f.Message, f.Range}] = true
	}
	other.Findings = slices.DeleteFunc(other.Findings, func(f report.Finding) bool { return seen[sameness{f.Rule, f.Message, f.Range}] })
	index := make([]int, len(other.Objects))
	for i := range index {
		index[i] = len(r.Objects) + i
	}
	renumber(&other, index)
	r.Objects, r.Findings = append(r.Objects, other.Objects...), append(r.Findings, other.Findings...)
	r.NotChecked, r.Routes, r.Plans = append(r.NotChecked, other.NotChecked...), append(r.Routes, other.Routes...), append(r.Plans, other.Plans...)
	r.Ignored, r.Omitted = r.Ignored+other.Ignored, r.Omitted+other.Omitted
	if other.Error != "" && !strings.Contains(r.Error, other.Error) {
		r.Error = strings.TrimPrefix(r.Error+"; "+other.Error, "; ")
	}
	r.Verdict = verdictOf(r)
	return r
}

// verdictOf is the worst verdict of the objects. It is not ok if a document could not be read, as that may hold anything.
func verdictOf(r report.Report) report.Verdict {
	verdict, partial := report.Unchecked, r.Error != ""
	for _, o := range r.Objects {
		verdict = worse(verdict, o.Verdict)
	}
	for _, f := range r.Findings {
		partial = partial || f.Rule == "document-too-complex"
		if f.Object < 0 && f.Severity == report.Error {
			verdict = worse(verdict, verdicts[slices.Index(stages, f.Stage)])
		}
	}
	if verdict == report.OK && partial {
		return report.Unchecked
	}
	return verdict
}

// renumber gives each part of a report its object's new index, and leaves out those whose index is -1.
func renumber(r *report.Report, index []int) {
	r.Findings = renumbered(r.Findings, index, func(f *report.Finding) *int { return &f.Object })
	r.NotChecked = renumbered(r.NotChecked, index, func(n *report.NotChecked) *int { return &n.Object })
	r.Routes = renumbered(r.Routes, index, func(route *report.Route) *int { return &route.Object })
	r.Plans = renumbered(r.Plans, index, func(p *report.Plan) *int { return &p.Object })
}

func renumbered[T any](parts []T, index []int, object func(*T) *int) []T {
	kept := parts[:0]
	for _, part := range parts {
		if i := object(&part); *i >= 0 {
			if *i = index[*i]; *i < 0 {
				continue
			}
		}
		kept = append(kept, part)
	}
	return kept
}
