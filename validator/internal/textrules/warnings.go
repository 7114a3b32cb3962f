package textrules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var duplicateKey = &rule.Rule{
	ID:       "duplicate-key",
	Stage:    rule.Apply,
	Warning:  true,
	Summary:  "A mapping gives the same key twice, and kubectl silently keeps only the last.",
	Advice:   "Keep one of them, or join what is under them.",
	Explains: []string{`key * already set in map`, `mapping key * already defined at line`, `strict decoding error: duplicate field`},
	Check: func(p *rule.Pass) {
		if p.Text == nil {
			return
		}
		for _, warning := range p.Text.RepeatedKeys() {
			warn(p, warning)
		}
	},
}

var unreadText = &rule.Rule{
	ID:      "unread-text",
	Stage:   rule.Apply,
	Summary: "A document goes on after its object has ended, and kubectl silently ignores the rest.",
	Advice:  `Line up the first line with the others, and put "---" between objects.`,
	Check: func(p *rule.Pass) {
		if p.Text == nil {
			return
		}
		for _, warning := range p.Text.UnreadText() {
			f := warn(p, warning)
			// An indented first line leaves kubectl with one of the two, and nothing else.
			if fields := p.Text.Value; len(fields) == 1 && (fields["apiVersion"] != nil || fields["kind"] != nil) {
				f.Severity = report.Error
			}
		}
	},
}

var pastedText = &rule.Rule{
	ID:      "pasted-text",
	Stage:   rule.Apply,
	Summary: "The text has tabs, no-break spaces, curly quotes, or lines from the page or terminal that it was copied from.",
	Advice:  "Use plain spaces and straight quotes, and keep only the manifest.",
	Explains: []string{
		"yaml: * found character that cannot start any token",
		"yaml: * found a tab character",
		"yaml: control characters are not allowed",
	},
}

// warn reports a text warning. It is true of the text whatever the values mean, so it is never dropped.
func warn(p *rule.Pass, warning manifest.TextWarning) *rule.Finding {
	f := p.Warnf(warning.Path, "%s", warning.Message)
	f.Part, f.Dropped = warning.Part, false
	for _, fix := range warning.Fixes {
		f.Fixes = append(f.Fixes, rule.Fix{Title: fix.Title, Safe: fix.Safe, Changes: []manifest.Change{fix.Change}})
	}
	return f
}

func reportStrayCharacters(p *rule.Pass, findings []*rule.Finding) {
	warnings := p.Text.StrayCharacters()
	if len(warnings) == 0 {
		return
	}
	paths := make([]rule.Path, len(warnings))
	for i, warning := range warnings {
		paths[i] = warning.Path
	}
	failure, at := firstFailure(p, findings, paths)
	shown := warnings[max(0, at)]
	shown.Fixes = warnings[0].Fixes
	f := warn(p, shown)
	if len(warnings) > 1 {
		f.Addf("The object has such characters in %s.", phrase.Count(len(warnings)-1, "more place"))
	}
	if failure != nil {
		f.Severity, f.Stage = failure.Severity, failure.Stage
	}
}
