// Package coverage warns where a verdict would seem to say more than was checked.
package coverage

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Package holds the rules.
var Package = rule.Package{Rules: []*rule.Rule{updateWithoutOld, kindNotChecked}}
