// Package reading holds the rules about an object's text, as against its fields.
package reading

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Rules lists the package's rules.
var Rules = []*rule.Rule{syntaxError, notAnObject, documentTooComplex}

// RuleFor returns the rule under which a fault is reported.
func RuleFor(fault manifest.Fault) *rule.Rule {
	switch fault.Kind {
	case manifest.NotAnObject:
		return notAnObject
	case manifest.PastLimit:
		return documentTooComplex
	}
	return syntaxError
}

// Mark records which of an input object's values are placeholders. It comes before any rule.
func Mark(*rule.Object) {}

// Fold reports an object's placeholders, in place of the findings that follow from them. It comes after every stage.
func Fold(*rule.Pass) {}
