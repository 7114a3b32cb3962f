// Package textrules holds the rules about an object's text, as against its fields.
package textrules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Package holds the rules.
var Package = rule.Package{Rules: []*rule.Rule{syntaxError, notAnObject, documentTooComplex, pastedText, unrenderedTemplate, duplicateKey, unreadText}}

// RuleFor returns the rule under which a fault is reported.
func RuleFor(fault manifest.Fault) *rule.Rule {
	switch fault.Kind {
	case manifest.NotAnObject:
		return notAnObject
	case manifest.PastLimit:
		return documentTooComplex
	case manifest.Pasted:
		return pastedText
	case manifest.Template:
		return unrenderedTemplate
	}
	return syntaxError
}

// MarkUnreadable records which of an input object's values do not say what their author means. It comes before any rule.
func MarkUnreadable(o *rule.Object) {
	for _, placeholder := range placeholders(o) {
		o.MarkUnreadable(unreadablePath(o, placeholder))
	}
	for _, warning := range o.Text.StrayCharacters() {
		o.MarkUnreadable(warning.Path)
	}
}

// ReportUnreadable reports what MarkUnreadable found, once, in place of the findings that follow from it. It is a step of the report, not a rule.
// It also notes the ignore comments that name no rule.
func ReportUnreadable(p *rule.Pass, result *rule.Result) {
	reportStrayCharacters(p.As(pastedText), result.Findings)
	reportPlaceholders(p.As(unrenderedTemplate), result.Findings)
	// An object that gets no verdict is already listed as not checked.
	if p.Checked() {
		noteUnknownIgnores(p)
	}
}
