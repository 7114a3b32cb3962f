package validator

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing"
)

var rules = slices.Concat(kueue.Rules, children.Rules, queueing.Rules)
