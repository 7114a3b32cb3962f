// Package textrules holds the rules about an object's text, as against its fields.
package textrules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Rules lists the package's rules.
var Rules = []*rule.Rule{syntaxError, notAnObject, documentTooComplex, pastedText, unrenderedTemplate, duplicateKey, unreadText}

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
	for _, remark := range o.Text.StrayCharacters() {
		o.MarkUnreadable(remark.Path)
	}
}

// ReportUnreadable reports what MarkUnreadable found, once, in place of the findings that follow from it. It comes after every stage.
// It also notes the ignore comments that name no rule.
func ReportUnreadable(p *rule.Pass) {
	reportStrayCharacters(p.As(pastedText))
	reportPlaceholders(p.As(unrenderedTemplate))
	noteUnknownIgnores(p)
}
