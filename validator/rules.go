package validator

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/advice"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/children"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/engine"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schemarules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/textrules"
)

// rules is every rule, in the order in which they run and may claim a library's error.
var rules = slices.Concat(textrules.Rules, jobset.Rules, kueue.Rules, children.Rules, queueing.Rules, advice.Rules, schemarules.Rules)

var checker = engine.Engine{
	Kinds:    slices.Concat([]*rule.Kind{jobset.Kind}, children.Kinds, kueue.Kinds, queueing.Kinds),
	Mutators: slices.Concat(children.Mutators, jobset.Mutators, kueue.Mutators),
	Rules:    rules,
}
