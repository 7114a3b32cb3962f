package queueing

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostReadings limits how many combinations of same-named objects are tried for one subject.
const mostReadings = 16

// reading is one way to take an input that defines some names more than once, as overlays do.
type reading struct {
	// forks are the choices so far, in the order in which they came up.
	forks []fork
	// varied counts the look-ups whose answer another subject or reading may not share.
	varied int
}

type fork struct {
	among         *definitions
	chosen, count int
}

// pick returns the definition that this reading takes. Those in the subject's own file come before all others.
func (q *inquiry) pick(d *definitions) *rule.Object {
	if d == nil {
		return nil
	}
	if len(d.distinct) > 1 {
		q.varied++
	}
	variants := d.bySource[q.Text.Source]
	if len(variants) == 0 {
		variants = d.distinct
	}
	if len(variants) == 1 {
		return variants[0]
	}
	if i := slices.IndexFunc(q.forks, func(f fork) bool { return f.among == d }); i >= 0 {
		return variants[q.forks[i].chosen]
	}
	// With this many forks the readings cannot all be tried, so there is no need to keep more.
	if len(q.forks) <= mostReadings {
		q.forks = append(q.forks, fork{among: d, count: len(variants)})
	}
	return variants[0]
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
	if len(r.forks) > 0 {
		fork := r.forks[0]
		for tried := 1; r.next(); tried++ {
			other := inquire(p, &r, check)
			if tried == mostReadings || refuses(other) != refuses(first) {
				p.Conclude(report.Skipped)
				p.NotCheckedf(rule.NamePath, "Whether Kueue admits this depends on which definition is applied: the input has more than one %s %q. Check each overlay by itself.",
					fork.among.kind, fork.among.distinct[0].Name)
				return
			}
			first.Findings = slices.DeleteFunc(first.Findings, func(f *rule.Finding) bool {
				return f.Severity == report.Warning && !slices.ContainsFunc(other.Findings, func(g *rule.Finding) bool { return g.Rule == f.Rule })
			})
		}
	}
	p.Findings = append(p.Findings, first.Findings...)
	p.Gaps = append(p.Gaps, first.Gaps...)
	if outcome, concerned := first.Stages[rule.Queue]; concerned {
		p.Conclude(outcome)
	}
	if p.Route = first.Route; p.Route != nil {
		p.Route.Outcome = first.Stages[rule.Queue]
		if refuses(first) {
			p.Route.Outcome = report.Failed
		}
	}
}

func refuses(result *rule.Result) bool {
	return slices.ContainsFunc(result.Findings, func(f *rule.Finding) bool { return f.Severity == report.Error && !f.Dropped })
}
