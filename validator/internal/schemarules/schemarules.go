// Package schemarules holds the rules that apply to every kind: what an object must say it is,
// and the wording of the library errors that no more specific rule claims.
package schemarules

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Package comes last in the checker's list, as its rules reword whatever is left.
var Package = rule.Package{Rules: []*rule.Rule{
	missingKind, unknownKind, unknownAPIVersion, tooLargeToApply,
	unknownField, invalidQuantity, wrongType,
	invalidName, invalidLabel, immutableField, requiredField, unsupportedValue, duplicateEntry, invalidValue,
}}
