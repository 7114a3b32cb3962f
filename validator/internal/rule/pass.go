package rule

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Pass is one rule's look at one object.
type Pass struct {
	*Object
	*Result
	Input *Input
	Rule  *Rule
	Stage report.Stage
}

// Result gathers what was learnt about one input object and its children.
type Result struct {
	Findings []*Finding
	Gaps     []Gap
	// Stages holds the stages that concern the object. The engine marks those that fail.
	Stages map[report.Stage]report.Outcome
	Route  *report.Route
	Plan   *report.Plan
	// Mutated is set once a mutator has changed the object's value.
	Mutated bool
}

// Gap is something that was not checked.
type Gap struct {
	Place
	Reason string
}

// As returns a pass that reports for another rule.
func (p *Pass) As(r *Rule) *Pass {
	as := *p
	as.Rule = r
	return &as
}

// On returns a pass whose paths are in another object. Its findings still count against the object being checked.
func (p *Pass) On(o *Object) *Pass {
	on := *p
	on.Object = o
	return &on
}

// Errorf reports something that a cluster would certainly do.
// The message says what is wrong with this input, with its values, and then what to do.
func (p *Pass) Errorf(path Path, format string, args ...any) *Finding {
	return p.Reportf(report.Error, path, format, args...)
}

// Warnf reports something that runs, but not as meant, or that fails unless the cluster has what the input does not show.
func (p *Pass) Warnf(path Path, format string, args ...any) *Finding {
	return p.Reportf(report.Warning, path, format, args...)
}

// Notef reports something that only informs.
func (p *Pass) Notef(path Path, format string, args ...any) *Finding {
	return p.Reportf(report.Note, path, format, args...)
}

// Reportf is Errorf, Warnf or Notef, by severity.
func (p *Pass) Reportf(severity report.Severity, path Path, format string, args ...any) *Finding {
	f := &Finding{
		Rule: p.Rule, Severity: severity, Stage: p.Stage, Message: fmt.Sprintf(format, args...),
		Place: Place{p.Object, path}, Dropped: p.hides(path),
	}
	p.Findings = append(p.Findings, f)
	return f
}

// NotCheckedf lists something that the verdict does not cover.
func (p *Pass) NotCheckedf(path Path, format string, args ...any) {
	p.Gaps = append(p.Gaps, Gap{Place{p.Object, path}, fmt.Sprintf(format, args...)})
}

// Conclude records that the pass's stage concerns the object, and whether it could be decided.
// Once skipped, a stage stays so unless it has an error.
func (p *Pass) Conclude(outcome report.Outcome) {
	if p.Stages[p.Stage] != report.Skipped {
		p.Stages[p.Stage] = outcome
	}
}

// Set changes the value of an input object, for a mutator. A derived object has no value:
// its mutators change its view.
func (p *Pass) Set(path Path, value any) {
	if path.Set(p.Value, value) {
		p.Mutated = true
	}
}

// Default is Set, where the object has no value yet.
func (p *Pass) Default(path Path, value any) {
	if found, _ := path.Get(p.Value); found == nil {
		p.Set(path, value)
	}
}
