package engine

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// underEachChoice makes a step that runs steps once for each combination of the variants that they pick among,
// and keeps what holds for all. An input that defines no name twice has one.
func (c *check) underEachChoice(steps ...func(*item)) func(*item) {
	return func(it *item) {
		var choices rule.Choices
		run := func(o *rule.Object) *rule.Result {
			trial := &item{Object: o, result: rule.NewResult(o, &choices), source: it.source}
			for _, step := range steps {
				step(trial)
			}
			return trial.result
		}
		old := it.Old
		common := agreement{Result: run(it.Object)}
		for tried := 1; ; tried++ {
			changed, more := choices.Next()
			if !more {
				break
			}
			if tried == rule.MostChoices {
				common.giveUp(changed)
				break
			}
			common.compare(run(c.afresh(it, old)), changed)
		}
		common.settle(c.input, it.Object)
		it.absorb(common.Result)
	}
}

// afresh returns the object as it was before its mutators, which may pick among variants too. The others are shared, and stay as they are.
func (c *check) afresh(it *item, old *rule.Object) *rule.Object {
	if !it.hasChildren() {
		return it.Object
	}
	again := newItem(it.Text)
	again.Index, again.Old = it.Index, old
	c.identify(again)
	return again.Object
}

func (it *item) absorb(from *rule.Result) {
	r := it.result
	r.Findings, r.Gaps = append(r.Findings, from.Findings...), append(r.Gaps, from.Gaps...)
	r.Routes, r.Plans = append(r.Routes, from.Routes...), append(r.Plans, from.Plans...)
	r.Needs, r.Now = append(r.Needs, from.Needs...), cmp.Or(from.Now, r.Now)
	for stage, outcome := range from.Stages {
		if r.Stages[stage] != report.Skipped {
			r.Stages[stage] = outcome
		}
	}
}

// agreement is the result of the first combination, with what the others say of it.
type agreement struct {
	*rule.Result
	// disputed names, for each stage whose outcome differs, a thing that it turns on.
	disputed map[report.Stage]string
	// unshared holds the findings that some combination lacks.
	unshared map[*rule.Finding]bool
}

func (a *agreement) compare(other *rule.Result, changed string) {
	type mistake struct {
		rule     *rule.Rule
		severity report.Severity
		path     rule.Path
		dropped  bool
	}
	found := map[mistake]bool{}
	for _, f := range other.Findings {
		found[mistake{f.Rule, f.Severity, f.Path, f.Dropped}] = true
	}
	a.withdraw(func(f *rule.Finding) bool { return !found[mistake{f.Rule, f.Severity, f.Path, f.Dropped}] })
	if a.Now != nil && (other.Now == nil || other.Now.State != a.Now.State) {
		a.Now = nil
	}
	for _, stage := range rule.Stages {
		if a.Outcome(stage) != other.Outcome(stage) {
			a.dispute(stage, changed)
		}
	}
}

// giveUp withdraws all that rests on a choice, as there are too many to try.
func (a *agreement) giveUp(changed string) {
	a.withdraw(func(f *rule.Finding) bool { return f.Conditional })
	for stage := range a.Conditional {
		a.dispute(stage, changed)
	}
}

func (a *agreement) withdraw(unshared func(*rule.Finding) bool) {
	if a.unshared == nil {
		a.unshared, a.disputed = map[*rule.Finding]bool{}, map[report.Stage]string{}
	}
	for _, f := range a.Findings {
		a.unshared[f] = a.unshared[f] || unshared(f)
	}
}

func (a *agreement) dispute(stage report.Stage, changed string) {
	a.disputed[stage] = cmp.Or(a.disputed[stage], changed)
}

var questions = map[report.Stage]string{
	rule.Apply: "a cluster accepts this", rule.Children: "its Pods can be created", rule.Queue: "Kueue admits this", rule.Start: "it starts",
}

// settle leaves the findings that every combination has. A stage that fails under each, for differing reasons, keeps those of the first.
func (a *agreement) settle(in *rule.Input, o *rule.Object) {
	if a.unshared == nil {
		return
	}
	explained := map[report.Stage]bool{}
	for _, f := range a.Findings {
		explained[f.Stage] = explained[f.Stage] || f.Refuses() && !a.unshared[f]
	}
	a.Findings = slices.DeleteFunc(a.Findings, func(f *rule.Finding) bool {
		return a.unshared[f] && (!f.Refuses() || explained[f.Stage] || a.disputed[f.Stage] != "")
	})
	for _, stage := range rule.Stages {
		if a.disputed[stage] == "" {
			continue
		}
		p := a.Pass(in, o, stage)
		p.NotCheckedf(rule.NamePath, "Whether %s depends on which definition is applied: the input has more than one %s. Check each overlay by itself.",
			questions[stage], a.disputed[stage])
		// An object that is undecided at the apply stage would lose its verdict, although all but this was checked.
		if stage != rule.Apply {
			p.Conclude(report.Skipped)
		}
		if stage == rule.Queue {
			a.Routes, a.Now = nil, nil
		}
	}
}
