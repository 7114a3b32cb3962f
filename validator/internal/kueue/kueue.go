// Package kueue holds the rules of Kueue's webhooks, for workloads and for queue objects.
package kueue

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Mutators are Kueue's mutating webhooks.
var Mutators = []rule.Mutator{defaultJob, defaultQueueObject}

// Rules are this package's rules.
var Rules []*rule.Rule
