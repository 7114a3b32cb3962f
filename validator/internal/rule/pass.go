package rule

import (
	"fmt"
	"iter"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Pass is one rule's look at one object. It can report findings, and cannot read those of other rules.
type Pass struct {
	*Object
	Input *Input
	Rule  *Rule
	Stage report.Stage

	result *Result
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
		Place: Place{p.Object, path}, Dropped: p.hides(path), Conditional: p.result.chose,
	}
	p.result.Findings = append(p.result.Findings, f)
	p.result.noteChoice(p.Stage)
	return f
}

// NotCheckedf lists something that the verdict does not cover.
func (p *Pass) NotCheckedf(path Path, format string, args ...any) {
	p.result.Gaps = append(p.result.Gaps, Gap{Place{p.Object, path}, fmt.Sprintf(format, args...)})
}

// Conclude records that the pass's stage concerns the object, and whether it could be decided.
// Once skipped, a stage stays so unless it has an error.
func (p *Pass) Conclude(outcome report.Outcome) {
	if p.result.Stages[p.Stage] != report.Skipped {
		p.result.Stages[p.Stage] = outcome
	}
	p.result.noteChoice(p.Stage)
}

// Skipf is NotCheckedf, for something that leaves the stage undecided.
func (p *Pass) Skipf(path Path, format string, args ...any) {
	p.NotCheckedf(path, format, args...)
	p.Conclude(report.Skipped)
}

// Needs says that the answer stops short for want of something, which package need lists. The report shows how to get it.
func (p *Pass) Needs(missing report.Need) { p.result.Needs = append(p.result.Needs, missing) }

// AddRoute shows a workload's way through Kueue.
func (p *Pass) AddRoute(route *report.Route) { p.result.Routes = append(p.result.Routes, route) }

// SetNow shows what becomes of the object beside what is running.
func (p *Pass) SetNow(now *report.Now) { p.result.Now = now }

// Detached returns a pass on an input object whose lookups take the first of several definitions, and whose findings go nowhere.
// What is worked out with it cannot change a verdict.
func Detached(in *Input, o *Object) *Pass { return NewResult(o, new(Choices)).Pass(in, o, Queue) }

// AddPlan shows what the object creates. The first plan stands, as it covers those of the objects that derive from it.
func (p *Pass) AddPlan(plan *report.Plan) {
	if len(p.result.Plans) == 0 {
		p.result.Plans = append(p.result.Plans, plan)
	}
}

// Derived returns all that controllers would create for the object being checked. It is complete after the children stage.
func (p *Pass) Derived() []*Object { return p.result.Derived }

// Collect runs a part of the rule's own check, and returns what that part reported.
func (p *Pass) Collect(check func()) []*Finding {
	before := len(p.result.Findings)
	check()
	return slices.Clip(p.result.Findings[before:])
}

// Trial runs a check and returns what it learns, without reporting any of it.
func (p *Pass) Trial(check func(*Pass)) *Result {
	trial := *p
	trial.result = &Result{Stages: map[report.Stage]report.Outcome{}, file: p.result.file, choices: p.result.choices, chose: p.result.chose}
	check(&trial)
	p.result.chose = trial.result.chose
	return trial.result
}

// Finds reports whether a check would report anything.
func (p *Pass) Finds(check func(*Pass)) bool { return len(p.Trial(check).Findings) > 0 }

type workloads []workload.Workload

// Workloads returns what the object comes down to, if its kind has an adapter. Rules must not change it.
func (p *Pass) Workloads() []workload.Workload {
	if p.Kind == nil || p.Kind.Workloads == nil {
		return nil
	}
	return Once(p, func(p *Pass) workloads { return p.Kind.Workloads(p) })
}

// PodSets yields the pod sets of all the object's workloads.
func (p *Pass) PodSets() iter.Seq[*workload.PodSet] {
	return func(yield func(*workload.PodSet) bool) {
		for _, w := range p.Workloads() {
			for i := range w.PodSets {
				if !yield(&w.PodSets[i]) {
					return
				}
			}
		}
	}
}

// Set changes the object's value, for a mutator. An object from Derive has no value: its mutators change its view.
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

// Append is Set, for one more item of a list.
func (p *Pass) Append(path Path, item any) {
	written, _ := path.Get(p.Value)
	if list, ok := written.([]any); ok || written == nil {
		p.Set(path, append(slices.Clip(list), item))
	}
}
