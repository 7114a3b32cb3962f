package reading

import (
	"cmp"
	"slices"
	"strings"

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

func foldPlaceholders(p *rule.Pass) {
	all := slices.Clone(placeholders(p.Object))
	if len(all) == 0 {
		return
	}
	dropUncertain(p, all)
	places := map[manifest.Placeholder]report.Range{}
	for _, placeholder := range all {
		places[placeholder] = p.Text.Locate(placeholder.Path, placeholder.Part)
	}
	slices.SortStableFunc(all, func(a, b manifest.Placeholder) int {
		return cmp.Or(places[a].Line-places[b].Line, places[a].Column-places[b].Column)
	})
	var paths []rule.Path
	var texts []string
	seen := map[string]bool{}
	for _, placeholder := range all {
		if paths = append(paths, placeholder.Path); !seen[placeholder.Text] {
			texts, seen[placeholder.Text] = append(texts, phrase.Shorten(placeholder.Text)), true
		}
	}

	failure, at := firstFailure(p, paths)
	shown, severity, stage, outcome := all[0], report.Warning, rule.Apply, "Applied as it is, the text stays as written."
	switch {
	case !p.Text.ParsesAsWritten():
		shown = all[max(0, slices.IndexFunc(all, func(p manifest.Placeholder) bool { return p.Style == template.Action || p.Lines }))]
		severity, outcome = report.Error, "kubectl cannot read it as it is."
	case failure != nil:
		shown, severity, stage, outcome = all[at], report.Error, failure.Stage, failsAt(failure.Stage)
	}
	f := p.Reportf(severity, shown.Path, "This is a template: %s not filled in. %s %s", subject(texts), outcome, template.Advice(shown.Style, shown.Text))
	f.Stage, f.Part, f.Dropped = stage, shown.Part, false
	p.NotCheckedf(shown.Path, "What depends on the template's placeholders was not checked.")
}

func subject(texts []string) string {
	const most = 3
	if len(texts) == 1 {
		return texts[0] + " is"
	}
	if len(texts) > most+1 {
		texts = append(texts[:most:most], phrase.Count(len(texts)-most, "other placeholder"))
	}
	return phrase.And(texts) + " are"
}

func failsAt(stage report.Stage) string {
	switch stage {
	case rule.Children:
		return "As it is, its Jobs or Pods cannot be created."
	case rule.Queue:
		return "As it is, Kueue would never admit it."
	}
	return "A cluster refuses it as it is."
}

// dropUncertain drops the findings that may go once the template is rendered, although they
// are not at a placeholder: those that quote one, and those about a field that missing lines may give.
func dropUncertain(p *rule.Pass, all []manifest.Placeholder) {
	texts, incomplete := map[string]bool{}, map[rule.Path]bool{}
	for _, placeholder := range all {
		texts[placeholder.Text] = true
		incomplete[placeholder.Path] = incomplete[placeholder.Path] || placeholder.Lines
	}
	for _, f := range p.Findings {
		if f.Dropped || f.Part < 0 || f.Object.Root() != p.Object {
			continue
		}
		path := f.Object.Written(f.Path)
		for _, written := path.Get(p.Text.Value); !written && path != ""; _, written = path.Get(p.Text.Value) {
			path = path.Parent()
		}
		f.Dropped = incomplete[path] || slices.ContainsFunc(template.Find(f.Message), func(quoted template.Placeholder) bool {
			return texts[f.Message[quoted.Start:quoted.End]]
		})
	}
}

// firstFailure returns the dropped error of the earliest stage that is about one of the paths
// as written, and that path's index. A cluster would fail there on the text as it is.
func firstFailure(p *rule.Pass, paths []rule.Path) (failure *rule.Finding, at int) {
	stages := []report.Stage{rule.Apply, rule.Children, rule.Queue}
	// Each path stands for itself, and for its ancestors: a bad label's error may be at its map.
	exact, above := map[string]int{}, map[string]int{}
	key := func(path rule.Path) string { return strings.Join(path.Steps(), "\x00") }
	for i, path := range slices.Backward(paths) {
		exact[key(path)] = i
		for ; path != ""; path = path.Parent() {
			above[key(path)] = i
		}
	}
	at = -1
	for _, f := range p.Findings {
		if !f.Dropped || f.Severity != report.Error || f.Object.Root() != p.Object {
			continue
		}
		path := f.Object.Written(f.Path)
		i, found := above[key(path)]
		for !found && path != "" {
			path = path.Parent()
			i, found = exact[key(path)]
		}
		if found && (failure == nil || cmp.Or(slices.Index(stages, f.Stage)-slices.Index(stages, failure.Stage), i-at) < 0) {
			failure, at = f, i
		}
	}
	return failure, at
}
