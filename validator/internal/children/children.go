// Package children builds the Jobs, Pods, Service and claims that controllers would create, and judges them with Kubernetes' own validation.
package children

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Kinds are the built-in kinds that this package judges.
var Kinds []*rule.Kind

// Mutators are Kubernetes' own defaulting.
var Mutators []rule.Mutator

// Rules are this package's rules.
var Rules []*rule.Rule

// OfJobSet builds what JobSet's controller would create.
func OfJobSet(*rule.Pass) []*rule.Object { return nil }
