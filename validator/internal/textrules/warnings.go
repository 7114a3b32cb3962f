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
		for _, remark := range p.Text.RepeatedKeys() {
			warn(p, remark)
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
		for _, remark := range p.Text.UnreadText() {
			f := warn(p, remark)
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

// warn reports a remark. It is true of the text whatever the values mean, so it is never dropped.
func warn(p *rule.Pass, remark manifest.TextWarning) *rule.Finding {
	f := p.Warnf(remark.Path, "%s", remark.Message)
	f.Part, f.Dropped = remark.Part, false
	for _, fix := range remark.Fixes {
		f.Fixes = append(f.Fixes, rule.Fix{Title: fix.Title, Safe: fix.Safe, Changes: []manifest.Change{fix.Change}})
	}
	return f
}

func reportStrayCharacters(p *rule.Pass, findings []*rule.Finding) {
	remarks := p.Text.StrayCharacters()
	if len(remarks) == 0 {
		return
	}
	paths := make([]rule.Path, len(remarks))
	for i, remark := range remarks {
		paths[i] = remark.Path
	}
	failure, at := firstFailure(p, findings, paths)
	shown := remarks[max(0, at)]
	shown.Fixes = remarks[0].Fixes
	f := warn(p, shown)
	if len(remarks) > 1 {
		f.Addf("The object has such characters in %s.", phrase.Count(len(remarks)-1, "more place"))
	}
	if failure != nil {
		f.Severity, f.Stage = failure.Severity, failure.Stage
	}
}
