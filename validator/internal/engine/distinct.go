package engine

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// distinct keeps one finding for one mistake.
func distinct(findings []placed) []placed { return withoutRepeats(withoutConsequences(findings)) }

// withoutConsequences follows the ties that rules have declared between findings. Of two that follow from each other, the later stays.
func withoutConsequences(findings []placed) []placed {
	var causes, replacing []*rule.Finding
	for _, f := range findings {
		if f.Severity == report.Error {
			causes = append(causes, f.from)
		}
		if f.from.IsSymptom != nil {
			replacing = append(replacing, f.from)
		}
	}
	dropped := map[*rule.Finding]bool{}
	return slices.DeleteFunc(slices.Clone(findings), func(p placed) bool {
		f := p.from
		// What the API server refuses never gets further, so nothing later can explain it.
		mayExplain := func(other *rule.Finding) bool {
			return other != f && !dropped[other] && (f.Severity != report.Error || f.Stage != rule.Apply || other.Stage == rule.Apply)
		}
		causedBy := func(other *rule.Finding) bool { return mayExplain(other) && f.IsCause(other) }
		replacedBy := func(other *rule.Finding) bool { return mayExplain(other) && other.IsSymptom(f) }
		if f.IsCause != nil && slices.ContainsFunc(causes, causedBy) || slices.ContainsFunc(replacing, replacedBy) {
			dropped[f] = true
		}
		return dropped[f]
	})
}

// withoutRepeats drops what is said twice of one place: a child repeats its parent's mistakes,
// and a library may refuse in general words what a rule has explained.
func withoutRepeats(findings []placed) []placed {
	type place struct {
		text *manifest.Object
		path rule.Path
	}
	type mistake struct {
		place
		rule *rule.Rule
	}
	placeOf := func(f placed) place { return place{f.text, rule.Path(f.Path).Canonical()} }
	// The error that speaks for each place: of the earliest stage, and there a rule's own before a fallback.
	foremost := map[place]*rule.Finding{}
	for _, p := range findings {
		f, at := p.from, placeOf(p)
		if best := foremost[at]; f.Severity == report.Error &&
			(best == nil || rule.Rank(f.Stage) < rule.Rank(best.Stage) || f.Stage == best.Stage && best.Fallback && !f.Fallback) {
			foremost[at] = f
		}
	}
	first := map[mistake]*rule.Finding{}
	return slices.DeleteFunc(findings, func(p placed) bool {
		f, at := p.from, placeOf(p)
		if best := foremost[at]; best != nil && best != f && (f.Fallback || rule.Rank(best.Stage) < rule.Rank(f.Stage)) {
			return true
		}
		earlier, repeated := first[mistake{at, f.Rule}]
		if !repeated {
			first[mistake{at, f.Rule}] = f
			return false
		}
		return earlier.Object != f.Object || earlier.Message == f.Message
	})
}
