package rule

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Result gathers what was learnt about one input object and its children, under one combination of variants.
type Result struct {
	Findings []*Finding
	Gaps     []Gap
	// Stages holds the stages that concern the object. The engine marks those that fail.
	Stages map[report.Stage]report.Outcome
	// Conditional holds the stages in which something turned on a choice among variants.
	Conditional map[report.Stage]bool
	Routes      []*report.Route
	Plans       []*report.Plan
	Needs       []report.Need
	Now         *report.Now
	// Derived lists what controllers would create for the object, parents first.
	Derived []*Object

	file    *manifest.Source
	choices *Choices
	// chose is set once the running rule has used a choice among variants.
	chose bool
	memos map[memoKey]memo
}

// Gap is something that was not checked.
type Gap struct {
	Place
	Reason string
}

// NewResult starts on an input object.
func NewResult(o *Object, choices *Choices) *Result {
	return &Result{Stages: map[report.Stage]report.Outcome{}, file: o.Text.Source, choices: choices}
}

// Pass returns a pass that reports into the result.
func (r *Result) Pass(in *Input, o *Object, stage report.Stage) *Pass {
	return &Pass{Object: o, Input: in, Stage: stage, result: r}
}

// Outcome says how a stage went. One that does not concern the object has passed.
func (r *Result) Outcome(stage report.Stage) report.Outcome {
	if slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Stage == stage && f.Refuses() }) {
		return report.Failed
	}
	return cmp.Or(r.Stages[stage], report.Passed)
}

// Forget drops what Once has computed, as a mutator has changed the view that it came from.
func (r *Result) Forget() { clear(r.memos) }

// Run runs one check of a rule.
func (p *Pass) Run(r *Rule, check func(*Pass)) {
	p.Rule, p.result.chose = r, false
	check(p)
	p.Rule = nil
}

func (r *Result) noteChoice(stage report.Stage) {
	if r.chose {
		if r.Conditional == nil {
			r.Conditional = map[report.Stage]bool{}
		}
		r.Conditional[stage] = true
	}
}

type memoKey struct {
	of     reflect.Type
	object *Object
}

type memo struct {
	value any
	chose bool
}

// Once computes one T for the pass's object, however many rules ask for it. The type is the key, as for Memo.
func Once[T any](p *Pass, compute func(*Pass) T) T {
	r, key := p.result, memoKey{reflect.TypeFor[T](), p.Object}
	known, found := r.memos[key]
	if !found {
		before := r.chose
		r.chose = false
		known.value = compute(p)
		known.chose, r.chose = r.chose, before
		if r.memos == nil {
			r.memos = map[memoKey]memo{}
		}
		r.memos[key] = known
	}
	r.chose = r.chose || known.chose
	value, _ := known.value.(T)
	return value
}
