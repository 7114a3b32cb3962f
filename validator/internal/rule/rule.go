// Package rule says what a rule is, what it sees and how it reports.
package rule

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Path is a place in an object.
type Path = fieldpath.Path

// The stages, for short.
const (
	Apply    = report.Apply
	Children = report.Children
	Queue    = report.Queue
	Start    = report.Start
)

// Stages lists them in a cluster's order.
var Stages = []report.Stage{Apply, Children, Queue, Start}

// Rank is a stage's place in that order, from 0.
func Rank(stage report.Stage) int { return slices.Index(Stages, stage) }

// Rule is one kind of mistake. Its page is docs/rules/<ID>.md.
//
// A rule with neither Check nor Reword gets its checks from Kind.Checks, or is reported by the engine.
type Rule struct {
	// ID is kebab-case and never changes: links point at it.
	ID string
	// Stage is where the rule usually fires. Apply rules also run on the objects that a
	// controller would create, and their findings there belong to the children stage.
	Stage report.Stage
	// Warning marks a rule that never reports an error, and Note one that only informs.
	Warning, Note bool
	// Summary says in one sentence what is wrong, and Advice in one what to do.
	Summary, Advice string
	// Explains lists what a cluster prints for this mistake. A "*" stands for any text.
	Explains []string
	// Releases limits the rule to the clusters that have it. The zero value is every cluster.
	Releases release.Range
	// Check runs once for each object.
	Check func(*Pass)
	// Reword is offered each error of a library, until one rule claims it by returning true.
	Reword func(*Pass, Problem) bool
}

// Severity is the most that the rule reports.
func (r *Rule) Severity() report.Severity {
	switch {
	case r.Note:
		return report.Note
	case r.Warning:
		return report.Warning
	}
	return report.Error
}

// For makes a Check that runs on the objects whose view is a *T.
func For[T any](check func(*Pass, *T)) func(*Pass) {
	return func(p *Pass) {
		if view, ok := p.View.(*T); ok {
			check(p, view)
		}
	}
}

// OnCreate is For, without updates.
func OnCreate[T any](check func(*Pass, *T)) func(*Pass) {
	return For(func(p *Pass, view *T) {
		if p.Old == nil {
			check(p, view)
		}
	})
}

// OnUpdate makes a Check that runs on updates to the objects whose view is a *T.
func OnUpdate[T any](check func(p *Pass, old, updated *T)) func(*Pass) {
	return For(func(p *Pass, updated *T) {
		if p.Old != nil {
			check(p, p.Old.View.(*T), updated)
		}
	})
}

// All makes one Check of several.
func All(checks ...func(*Pass)) func(*Pass) {
	return func(p *Pass) {
		for _, check := range checks {
			check(p)
		}
	}
}

// OnWritten makes a Check that skips derived objects, which only repeat what their parent's text says.
func OnWritten(check func(*Pass)) func(*Pass) {
	return func(p *Pass) {
		if p.Parent == nil {
			check(p)
		}
	}
}
