package engine

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/textrules"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A placed finding has its range. Related places and fixes cost more, and are resolved only for those shown.
type placed struct {
	report.Finding
	source *manifest.Source
	from   *rule.Finding
}

func (it *item) placeFault(index int) placed {
	r := textrules.RuleFor(*it.fault)
	return placed{source: it.source, Finding: report.Finding{
		Rule: r.ID, Severity: r.Severity(), Stage: rule.Apply, Message: it.fault.Message,
		Range: it.fault.Range, Object: index, Fixes: it.fault.Fixes,
	}}
}

func (it *item) placeFindings() []placed {
	var all []placed
	for _, f := range distinct(it.Findings) {
		text, path := f.Object.Root().Text, f.Object.Written(f.Path)
		all = append(all, placed{source: text.Source, from: f, Finding: report.Finding{
			Rule: f.Rule.ID, Severity: f.Severity, Stage: f.Stage, Message: f.Message,
			Range: text.Locate(path, f.Part), Path: string(path), Object: it.Index, Switch: f.Switch,
		}})
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return all
}

// distinct keeps one finding for one mistake: a child repeats its parent's mistakes,
// and a library may refuse in general words what a rule has explained.
func distinct(findings []*rule.Finding) []*rule.Finding {
	type place struct {
		text *manifest.Object
		path rule.Path
	}
	type mistake struct {
		place
		rule *rule.Rule
	}
	if len(findings) == 0 {
		return nil
	}
	findings = slices.DeleteFunc(slices.Clone(findings), func(f *rule.Finding) bool { return f.Dropped })
	placeOf := func(f *rule.Finding) place {
		return place{f.Object.Root().Text, f.Object.Written(f.Path).Canonical()}
	}
	// The error that speaks for each place: of the earliest stage, and there a rule's own before a general one.
	foremost := map[place]*rule.Finding{}
	for _, f := range findings {
		at := placeOf(f)
		if best := foremost[at]; f.Severity == report.Error &&
			(best == nil || rule.Rank(f.Stage) < rule.Rank(best.Stage) || f.Stage == best.Stage && best.Fallback && !f.Fallback) {
			foremost[at] = f
		}
	}
	first := map[mistake]*rule.Finding{}
	return slices.DeleteFunc(findings, func(f *rule.Finding) bool {
		at := placeOf(f)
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

func (p placed) resolve() report.Finding {
	f := p.Finding
	if p.from == nil {
		return f
	}
	for _, related := range p.from.Related {
		f.Related = append(f.Related, report.Related{Message: related.Message, Range: related.Object.Range(related.Path)})
	}
	object := p.from.Object
	for _, fix := range p.from.Fixes {
		changes := slices.Clone(fix.Changes)
		for i, change := range changes {
			changes[i].Path = object.Written(change.Path)
			if change.Op == manifest.OpMove {
				changes[i].To = object.Written(change.To)
			}
		}
		if edits, ok := object.Root().Text.Edits(changes); ok && !f.Old {
			f.Fixes = append(f.Fixes, report.Fix{Title: fix.Title, Safe: fix.Safe, Edits: edits})
		}
	}
	return f
}
