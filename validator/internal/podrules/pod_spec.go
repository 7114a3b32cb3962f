package podrules

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// inPod makes a Reword for the problems in a built-in kind's Pod spec whose paths end in one of the patterns.
func inPod(reword func(*rule.Pass, rule.Problem) bool, patterns ...rule.Path) func(*rule.Pass, rule.Problem) bool {
	return func(p *rule.Pass, problem rule.Problem) bool {
		spec, at := apiserver.PodSpec(p)
		return spec != nil && problem.Path.Within(at) && slices.ContainsFunc(patterns, problem.Path.EndsWith) && reword(p, problem)
	}
}

// asWritten returns a value in the spelling of the text, for a message or a fix.
func asWritten(p *rule.Pass, path rule.Path) any {
	value := p.WrittenValue(path)
	if value == nil {
		value, _ = path.Get(p.Value)
	}
	return value
}
