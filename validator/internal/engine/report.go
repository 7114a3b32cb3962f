package engine

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	mostPlacedGaps = 500
	mostNeeds      = 6
)

var verdictOnError = []report.Verdict{report.Rejected, report.ChildrenFail, report.NeverAdmitted, report.NeverStarts}

// worse returns the verdict that the earlier stage names; any verdict outranks not-checked.
func worse(a, b report.Verdict) report.Verdict {
	if a == b || b == report.Unchecked {
		return a
	}
	order := append(slices.Clip(verdictOnError), report.OK, report.Unchecked)
	return order[min(slices.Index(order, a), slices.Index(order, b))]
}

func (c *check) report() report.Report {
	r := report.Report{Verdict: report.Unchecked, Objects: make([]report.Object, 0, len(c.items)), NotChecked: []report.NotChecked{}}
	var all []placed
	contextKinds := map[*rule.Kind]bool{}
	for i, it := range c.items {
		// The second of a run has nothing to add to the first.
		if it.settled != nil && i > 0 && c.items[i-1].settled != nil && c.items[i-1].settled.Kind == it.settled.Kind {
			r.Objects = append(r.Objects, *it.settled)
			continue
		}
		r.Ignored += it.ignored
		object := it.summary()
		r.Objects, r.Verdict = append(r.Objects, object), worse(r.Verdict, object.Verdict)
		all = append(all, it.found...)
		r.NotChecked = append(r.NotChecked, it.unchecked...)
		if reason := it.whyUnchecked(object, contextKinds); reason != "" && len(it.unchecked) == 0 {
			r.NotChecked = append(r.NotChecked, report.NotChecked{File: object.File, Line: object.Line, Reason: reason, Object: i})
		}
		if it.Object == nil {
			continue
		}
		for _, route := range it.result.Routes {
			route.Object = i
			r.Routes = append(r.Routes, *route)
		}
		for _, plan := range it.result.Plans {
			plan.Object = i
			r.Plans = append(r.Plans, *plan)
		}
		for _, missing := range it.result.Needs {
			if len(r.Needs) < mostNeeds && !slices.Contains(r.Needs, missing) {
				r.Needs = append(r.Needs, missing)
			}
		}
	}
	for _, old := range c.olds {
		if old.fault != nil {
			fault := old.placeFault(-1)
			if all = append(all, fault); fault.Severity == report.Error {
				r.Verdict = report.Rejected
			}
		}
	}
	for _, f := range append(c.reportPrinted(&r), c.explainStatements()...) {
		if c.ignores(f) {
			r.Ignored++
		} else {
			all = append(all, f)
		}
	}
	r.Findings, r.Omitted = shown(all)
	everything := slices.Concat(c.items, c.olds)
	for _, it := range everything {
		if it.crash != nil {
			r.Error = internalError(it.crash).Error()
		}
	}
	if r.Verdict == report.OK && (r.Error != "" || slices.ContainsFunc(everything, (*item).isFault)) {
		r.Verdict = report.Unchecked
	}
	if len(c.items) == 0 {
		r.NotChecked = append(r.NotChecked, report.NotChecked{Line: 1, Reason: "The input holds no object.", Object: -1})
		if len(c.Sources) > 0 {
			r.NotChecked[0].File = c.Sources[0].Name
		}
	}
	r.Variables = c.variables()
	return r
}

// shown resolves the findings within the limit, errors before warnings before notes. Text that an
// alias shares, or a queue that many workloads meet, is reported once.
func shown(all []placed) (findings []report.Finding, omitted int) {
	type sameness struct {
		rule, message string
		report.Range
	}
	seen := map[sameness]bool{}
	room := map[report.Severity]int{report.Error: MaxFindings, report.Warning: MaxFindings, report.Note: MaxFindings}
	all = slices.DeleteFunc(all, func(f placed) bool {
		key := sameness{f.Rule, f.Message, f.Range}
		repeated := seen[key]
		if seen[key] = true; !repeated && f.Severity != report.Note {
			room[report.Note]--
		}
		if !repeated && f.Severity == report.Error {
			room[report.Warning]--
		}
		return repeated
	})
	findings = []report.Finding{}
	for _, f := range all {
		if room[f.Severity]--; room[f.Severity] >= 0 {
			findings = append(findings, f.resolve())
		}
	}
	return findings, len(all) - len(findings)
}

func (it *item) summary() report.Object {
	if it.settled != nil {
		return *it.settled
	}
	object := report.Object{File: it.source.Name, Verdict: report.Unchecked, Stages: map[report.Stage]report.Outcome{}}
	if it.fault != nil {
		object.Line = it.fault.Range.Line
	} else {
		text := it.Text.Value
		object.Line, object.APIVersion, object.Kind = it.Text.Line, it.APIVersion, rule.KindPath.Text(text)
		object.Namespace, object.Update, object.Stages = rule.NamespacePath.Text(text), it.Old != nil, it.result.Stages
		object.Name, object.Now = it.Written(rule.NamePath).Text(text), it.result.Now
		if it.crash == nil && it.result.Stages[rule.Apply] == report.Passed {
			object.Verdict = report.OK
		}
	}
	for _, f := range it.found {
		if f.Severity == report.Error {
			object.Stages[f.Stage] = report.Failed
			object.Verdict = worse(object.Verdict, verdictOnError[rule.Rank(f.Stage)])
		}
	}
	return object
}

func (it *item) placeGaps() []report.NotChecked {
	var gaps []report.NotChecked
	listed := map[string]bool{}
	for _, gap := range it.result.Gaps {
		if listed[gap.Reason] {
			continue
		}
		listed[gap.Reason] = true
		// A field's line costs a second parse, which is not worth it for each of thousands of objects.
		text := gap.Object.Root().Text
		line := text.Line
		if it.Index < mostPlacedGaps {
			at := gap.Object.WrittenAt(gap.Path)
			text, line = at.Object.Text, at.Object.Text.LineOf(at.Path)
		}
		gaps = append(gaps, report.NotChecked{File: text.Source.Name, Line: line, Reason: gap.Reason, Object: it.Index})
	}
	return gaps
}

// whyUnchecked explains an object that has no verdict. A kind that is read as context is explained once.
func (it *item) whyUnchecked(object report.Object, explained map[*rule.Kind]bool) string {
	switch {
	case it.crash != nil:
		return "Not checked: " + internalError(it.crash).Error() + "."
	case object.Verdict != report.Unchecked:
		return ""
	case it.fault != nil:
		return "This document could not be read."
	case object.Kind == "":
		return "This document is not a Kubernetes object: it has no kind."
	case it.Kind == nil:
		return fmt.Sprintf("%s (%s) is not a kind that jobsetcheck knows.", object.Kind, object.APIVersion)
	case explained[it.Kind]:
		return ""
	}
	explained[it.Kind] = true
	return fmt.Sprintf("%s objects are read only to check others, and get no verdict themselves.", object.Kind)
}

func (c *check) variables() []report.Variable {
	var variables []report.Variable
	index := map[string]int{}
	for _, source := range slices.Concat(c.Sources, c.OldSources) {
		for _, v := range source.Variables() {
			if i, ok := index[v.Name]; ok {
				variables[i].Needed = variables[i].Needed || v.Needed
			} else {
				index[v.Name], variables = len(variables), append(variables, v)
			}
		}
	}
	return variables
}
