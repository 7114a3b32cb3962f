package objectwebhook

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// restates makes a Reword for a rule whose Check says, at the exact line, what some of a CRD's CEL
// rules say of a whole list or object. A CEL error that the Check does not account for is left to stand.
func restates(check func(*rule.Pass), messages ...string) func(*rule.Pass, rule.Problem) bool {
	return func(p *rule.Pass, problem rule.Problem) bool {
		return p.Kind != nil && p.Kind.Group == kueue.Group &&
			slices.ContainsFunc(messages, func(message string) bool { return strings.Contains(problem.Detail, message) }) &&
			p.Finds(check)
	}
}

const labelKeyForm = `at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end, after an optional lower-case domain and "/"`

// checkLabelKey reports a text that should have the form of a label's key. The noun says what it stands for.
func checkLabelKey(p *rule.Pass, path rule.Path, noun, key string) *rule.Finding {
	if len(content.IsLabelKey(key)) == 0 {
		return nil
	}
	return p.Errorf(path, "%s is not a valid %s. Use %s.", phrase.Value(key), noun, labelKeyForm)
}

func checkLabelValue(p *rule.Pass, path rule.Path, noun, value string) {
	if len(content.IsLabelValue(value)) > 0 {
		p.Errorf(path, `%s is not a valid %s. Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end.`, phrase.Value(value), noun)
	}
}
