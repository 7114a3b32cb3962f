package textrules

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var unrenderedTemplate = &rule.Rule{
	ID:      "unrendered-template",
	Stage:   rule.Apply,
	Summary: "The manifest still holds placeholders such as {{ }}, ${NAME} or <FILL ME>.",
	Advice:  "Render the template or fill in the values, and check the result.",
	Explains: []string{
		"yaml: invalid map key: map[interface {}]interface {}{",
		`Invalid value: "${*}"`,
		`Invalid value: "{{*}}"`,
		`Invalid value: "<*>"`,
	},
}

// placeholders returns those that count. A kind that we do not know may give the syntax
// a meaning of its own, as workflow engines do, so only its name and labels count.
func placeholders(o *rule.Object) []manifest.Placeholder {
	all := o.Text.Placeholders()
	if o.Kind != nil || !o.Text.ParsesAsWritten() {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(p manifest.Placeholder) bool {
		return !p.Path.Within("metadata") && p.Path != "kind" && p.Path != "apiVersion"
	})
}

// unreadablePath returns what a placeholder makes unknown. Missing lines are like one more entry
// beside those that are written: these can still be checked, but not the collection as a whole.
func unreadablePath(o *rule.Object, p manifest.Placeholder) rule.Path {
	switch value, _ := p.Path.Get(o.Text.Value); value.(type) {
	case map[string]any, []any:
		if p.Lines {
			return p.Path.Key(p.Text)
		}
	}
	return p.Path
}

func reportPlaceholders(p *rule.Pass, findings []*rule.Finding) {
	all := slices.Clone(placeholders(p.Object))
	if len(all) == 0 {
		return
	}
	dropUncertain(p, findings, all)
	// One value may hold thousands of placeholders, and is located once.
	type site struct {
		rule.Path
		manifest.Part
	}
	places := map[site]report.Range{}
	for _, placeholder := range all {
		if at := (site{placeholder.Path, placeholder.Part}); places[at].Line == 0 {
			places[at] = p.Text.Locate(at.Path, at.Part)
		}
	}
	slices.SortStableFunc(all, func(a, b manifest.Placeholder) int {
		x, y := places[site{a.Path, a.Part}], places[site{b.Path, b.Part}]
		return cmp.Or(x.Line-y.Line, x.Column-y.Column)
	})
	paths := make([]rule.Path, len(all))
	for i, placeholder := range all {
		paths[i] = placeholder.Path
	}

	failure, at := firstFailure(p, findings, paths)
	shown, severity, stage, outcome := all[0], report.Warning, rule.Apply, "kubectl would send the text literally."
	switch {
	case !p.Text.ParsesAsWritten():
		shown = all[max(0, slices.IndexFunc(all, func(p manifest.Placeholder) bool { return p.Style == template.Action || p.Lines }))]
		severity, outcome = report.Error, "kubectl cannot read it as it is."
	case failure != nil:
		shown, severity, stage, outcome = all[at], report.Error, failure.Stage, failsAt(failure.Stage)
	}
	f := p.Reportf(severity, shown.Path, "This is a template: %s not filled in. %s %s", subject(shown, all), outcome, template.Advice(shown.Style, shown.Text))
	f.Stage, f.Part, f.Dropped = stage, shown.Part, false
	p.NotCheckedf(shown.Path, "What depends on the template's placeholders was not checked.")
}

// subject names the placeholder that is shown, and as many more as stay short.
func subject(shown manifest.Placeholder, all []manifest.Placeholder) string {
	const room = 70
	texts, seen, left := []string{phrase.Shorten(shown.Text)}, map[string]bool{shown.Text: true}, 0
	used := len(shown.Text)
	for _, p := range all {
		if seen[p.Text] {
			continue
		}
		if seen[p.Text], used = true, used+len(p.Text); used <= room && len(texts) < 4 {
			texts = append(texts, p.Text)
		} else {
			left++
		}
	}
	if left > 0 {
		texts = append(texts, phrase.Count(left, "other placeholder"))
	}
	if len(texts) == 1 {
		return texts[0] + " is"
	}
	return phrase.And(texts) + " are"
}

func failsAt(stage report.Stage) string {
	switch stage {
	case rule.Children:
		return "As it is, its Jobs or Pods cannot be created."
	case rule.Queue:
		return "As it is, Kueue would never admit it."
	case rule.Start:
		return "As it is, it would never start."
	}
	return "A cluster refuses it as it is."
}

// dropUncertain drops the findings that may go once the template is rendered, although they
// are not at a placeholder: those that quote one, those about a field that missing lines may give, and
// those of a later stage that may rest on a neighbour with missing lines, as a mount does on the volumes.
func dropUncertain(p *rule.Pass, findings []*rule.Finding, all []manifest.Placeholder) {
	texts, incomplete, holders := map[string]bool{}, map[rule.Path]bool{}, map[rule.Path]bool{}
	for _, placeholder := range all {
		texts[placeholder.Text] = true
		if placeholder.Lines {
			path := placeholder.Path.Canonical()
			incomplete[path], holders[path.Parent()] = true, true
		}
	}
	for _, f := range findings {
		if f.Dropped || f.Part.IsText() || f.Object.WrittenAt(f.Path).Object.Text != p.Text {
			continue
		}
		path := f.Object.Written(f.Path)
		for _, written := path.Get(p.Text.Value); !written && path != ""; _, written = path.Get(p.Text.Value) {
			path = path.Parent()
		}
		f.Dropped = incomplete[path.Canonical()] || slices.ContainsFunc(template.Find(f.Message), func(quoted template.Placeholder) bool {
			return texts[f.Message[quoted.Start:quoted.End]]
		})
		for path = path.Canonical(); path != "" && f.Stage != rule.Apply; path = path.Parent() {
			f.Dropped = f.Dropped || holders[path]
		}
	}
}

// firstFailure returns the dropped error of the earliest stage that is about one of the paths
// as written, and that path's index. A cluster would fail there on the text as it is.
func firstFailure(p *rule.Pass, findings []*rule.Finding, paths []rule.Path) (failure *rule.Finding, at int) {
	// Each path stands for itself, and for its ancestors: a bad label's error may be at its map.
	exact, above := map[rule.Path]int{}, map[rule.Path]int{}
	for i, path := range slices.Backward(paths) {
		path = path.Canonical()
		exact[path] = i
		for ; path != ""; path = path.Parent() {
			above[path] = i
		}
	}
	at = -1
	for _, f := range findings {
		if !f.Dropped || f.Severity != report.Error || f.Object.WrittenAt(f.Path).Object.Text != p.Text {
			continue
		}
		path := f.Object.Written(f.Path).Canonical()
		i, found := above[path]
		for !found && path != "" {
			path = path.Parent()
			i, found = exact[path]
		}
		if found && (failure == nil || cmp.Or(rule.Rank(f.Stage)-rule.Rank(failure.Stage), i-at) < 0) {
			failure, at = f, i
		}
	}
	return failure, at
}
