package children

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// podFieldConflict runs the validation from which all the sharpening rules get their errors.
var fieldForbidden = &rule.Rule{
	ID:       "pod-field-conflict",
	Stage:    rule.Children,
	Summary:  "A Pod sets a field that Kubernetes forbids there, or beside another that it sets.",
	Advice:   "Remove one of the settings that the message names.",
	Explains: []string{"spec.*: Forbidden: *"},
	Check:    judge,
	Sharpen: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type != field.ErrorTypeForbidden {
			return false
		}
		p.Errorf(problem.Path, "Kubernetes forbids %s here: %s.", problem.Path.Name(), problem.Detail).AtKey()
		return true
	}, "*"),
}
