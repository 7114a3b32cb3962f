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
	// from and text are nil for a finding that no Pass made, such as a fault.
	from *rule.Finding
	text *manifest.Object
}

func (it *item) placeFault(index int) placed {
	r := textrules.RuleFor(*it.fault)
	return placed{source: it.source, Finding: report.Finding{
		Rule: r.ID, Severity: r.Severity(), Stage: rule.Apply, Message: it.fault.Message,
		Range: it.fault.Range, Object: index, Fixes: it.fault.Fixes,
	}}
}

// placeFindings returns the findings to show, and how many more there would be if none were switched off.
func (c *check) placeFindings(it *item) (shown []placed, ignored int) {
	var all []placed
	for _, f := range it.result.Findings {
		if f.Dropped {
			continue
		}
		at := f.Object.WrittenAt(f.Path)
		all = append(all, placed{source: at.Object.Text.Source, from: f, text: at.Object.Text, Finding: report.Finding{
			Rule: f.Rule.ID, Severity: f.Severity, Stage: f.Stage, Message: f.Message,
			Range: at.Object.Text.Locate(at.Path, f.Part), Path: string(at.Path), Object: it.Index, Switch: f.Switch,
		}})
	}
	shown = distinct(all)
	if slices.ContainsFunc(all, c.ignores) {
		ignored = len(shown) - len(slices.DeleteFunc(shown, c.ignores))
		shown = distinct(slices.DeleteFunc(all, c.ignores))
	}
	slices.SortStableFunc(shown, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return shown, ignored
}

func (c *check) ignores(f placed) bool {
	return slices.Contains(c.Ignore, f.Rule) || f.source.Ignores(f.Rule, f.Line)
}

func (p placed) resolve() report.Finding {
	f := p.Finding
	if p.from == nil {
		return f
	}
	for _, related := range p.from.Related {
		f.Related = append(f.Related, report.Related{Message: related.Message, Range: related.Object.Range(related.Path)})
	}
	for _, fix := range p.from.Fixes {
		changes, inText := p.changes(fix)
		if !inText || f.Old {
			continue
		}
		if edits, ok := p.text.Edits(changes); ok {
			f.Fixes = append(f.Fixes, report.Fix{Title: fix.Title, Safe: fix.Safe && p.isHarmless(changes), Edits: edits})
		}
	}
	return f
}

// changes returns a fix's changes with their paths as written, and whether they all stay within the text that the finding is in.
func (p placed) changes(fix rule.Fix) ([]manifest.Change, bool) {
	inText := true
	written := func(path rule.Path) rule.Path {
		at := p.from.Object.WrittenAt(path)
		inText = inText && at.Object.Text == p.text && p.from.Object.Fixable(path)
		return at.Path
	}
	changes := slices.Clone(fix.Changes)
	for i, change := range changes {
		changes[i].Path = written(change.Path)
		if change.Op == manifest.OpMove {
			changes[i].To = written(change.To)
		}
	}
	return changes, inText
}
