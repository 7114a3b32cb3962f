package queueing

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostReadings limits how many combinations of Configurations and same-named objects are tried for one subject.
const mostReadings = 16

// reading is one way to take an input that defines some names more than once, as overlays do.
type reading struct {
	// forks are the choices so far, in the order in which they came up.
	forks []fork
}

// fork is a choice among the definitions of one name or, if among is nil, among Kueue's Configurations.
type fork struct {
	among         *definitions
	chosen, count int
}

func (f fork) String() string {
	if f.among == nil {
		return "Configuration of Kueue"
	}
	return fmt.Sprintf("%s %q", f.among.kind, f.among.distinct[0].Name)
}

// branch returns which of count variants this reading takes.
func (r *reading) branch(among *definitions, count int) int {
	if count == 1 {
		return 0
	}
	if i := slices.IndexFunc(r.forks, func(f fork) bool { return f.among == among }); i >= 0 {
		return r.forks[i].chosen
	}
	// With this many forks the readings cannot all be tried, so there is no need to keep more.
	if len(r.forks) <= mostReadings {
		r.forks = append(r.forks, fork{among: among, count: count})
	}
	return 0
}

// pick returns the definition that this reading takes. Those in the subject's own file come before all others.
func (q *inquiry) pick(d *definitions) *rule.Object {
	if d == nil {
		return nil
	}
	variants := d.bySource[q.Text.Source]
	if len(variants) == 0 {
		variants = d.distinct
	}
	return variants[q.branch(d, len(variants))]
}

func (q *inquiry) pickConfig() {
	possible, certain := kueue.ConfigsFor(q.Input, q.Object)
	q.config, q.configCertain = possible[q.branch(nil, len(possible))], certain
}

// next moves on to a reading that has not been tried, if one is left.
func (r *reading) next() bool {
	for ; len(r.forks) > 0; r.forks = r.forks[:len(r.forks)-1] {
		if last := &r.forks[len(r.forks)-1]; last.chosen+1 < last.count {
			last.chosen++
			return true
		}
	}
	return false
}

// inEveryReading runs a check under each reading, and keeps what holds in all of them.
func inEveryReading(p *rule.Pass, check func(*inquiry)) {
	var r reading
	first := inquire(p, &r, check)
	concerned := first.Stages[rule.Queue] != ""
	for tried := 1; r.next(); tried++ {
		if tried == mostReadings && !concerned {
			break
		}
		// The last fork is the one that has just moved on.
		moved, other := r.forks[len(r.forks)-1], inquire(p, &r, check)
		if tried == mostReadings || outcomeOf(other) != outcomeOf(first) {
			p.Conclude(report.Skipped)
			p.NotCheckedf(rule.NamePath, "Whether Kueue admits this depends on which definition is applied: the input has more than one %s. Check each overlay by itself.", moved)
			return
		}
		concerned = concerned || other.Stages[rule.Queue] != ""
		first.Findings = slices.DeleteFunc(first.Findings, func(f *rule.Finding) bool {
			return f.Severity == report.Warning && !slices.ContainsFunc(other.Findings, func(g *rule.Finding) bool { return g.Rule == f.Rule })
		})
	}
	p.Findings = append(p.Findings, first.Findings...)
	p.Gaps = append(p.Gaps, first.Gaps...)
	if outcome := first.Stages[rule.Queue]; outcome != "" {
		p.Conclude(outcome)
	}
	if first.Route != nil {
		p.Route = first.Route
		p.Route.Outcome = outcomeOf(first)
	}
}

// outcomeOf takes a subject that Kueue leaves alone as passed.
func outcomeOf(result *rule.Result) report.Outcome {
	if refuses(result.Findings) {
		return report.Failed
	}
	return cmp.Or(result.Stages[rule.Queue], report.Passed)
}

func refuses(findings []*rule.Finding) bool {
	return slices.ContainsFunc(findings, func(f *rule.Finding) bool { return f.Severity == report.Error && !f.Dropped })
}
