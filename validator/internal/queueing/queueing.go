// Package queueing decides whether Kueue could ever admit a workload, with every queue empty.
package queueing

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Kinds are the built-in kinds that admission depends on.
var Kinds []*rule.Kind

// Rules are this package's rules.
var Rules []*rule.Rule
