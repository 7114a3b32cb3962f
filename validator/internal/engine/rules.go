package engine

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A ruleCheck is one function that runs for a rule: its own, or a kind's. A describer has no rule.
type ruleCheck struct {
	rule *rule.Rule
	run  func(*rule.Pass)
}

type kindAndStage struct {
	kind  *rule.Kind
	stage report.Stage
}

// A ruleSet is the rules that hold for one choice of releases.
type ruleSet struct {
	all    []*rule.Rule
	checks memo.Map[kindAndStage, []ruleCheck]
}

func (e *Engine) rulesFor(cluster release.Cluster) *ruleSet {
	return e.ruleSets.Get(fmt.Sprint(cluster.Releases()), func() *ruleSet {
		return &ruleSet{all: slices.DeleteFunc(slices.Clone(e.Rules), func(r *rule.Rule) bool { return !cluster.In(r.Releases) })}
	})
}

func (c *check) runRules(p *rule.Pass, stage report.Stage) {
	for _, each := range c.rules.checks.Get(kindAndStage{p.Kind, stage}, func() []ruleCheck { return c.checksOf(p.Kind, stage) }) {
		p.Run(each.rule, each.run)
	}
}

// checksOf lists what a stage runs on a kind, which may be nil.
func (c *check) checksOf(kind *rule.Kind, stage report.Stage) (checks []ruleCheck) {
	for _, r := range c.rules.all {
		if r.Stage == stage && r.Check != nil {
			checks = append(checks, ruleCheck{r, r.Check})
		}
		if r.Stage == stage && kind != nil && kind.Checks[r] != nil {
			checks = append(checks, ruleCheck{r, kind.Checks[r]})
		}
	}
	for _, d := range c.Describers {
		if d.Stage == stage {
			checks = append(checks, ruleCheck{nil, d.Describe})
		}
	}
	return checks
}
