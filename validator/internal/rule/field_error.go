package rule

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// UnknownField is the Type of a Problem about a field that the schema lacks. BadValue is the field's value.
const UnknownField field.ErrorType = "FieldUnknown"

// Problem is an error from a Kubernetes library, with its place.
type Problem struct {
	*field.Error
	Path Path
}

// ReportFieldErrors turns a library's errors, whose paths are in the pass's object, into findings. Each is offered
// to the rules' Reword in order; the general rules come last and claim whatever is left.
func (p *Pass) ReportFieldErrors(errs field.ErrorList) {
	for _, err := range errs {
		problem := Problem{err, fieldpath.Resolve(err.Field, p.Value)}
		for _, r := range p.Input.Rules {
			if r.Reword != nil && r.Reword(p.As(r), problem) {
				break
			}
		}
	}
}

// Reword makes a Rule.Reword for the objects whose view is a *T.
func Reword[T any](reword func(*Pass, *T, Problem) bool) func(*Pass, Problem) bool {
	return func(p *Pass, problem Problem) bool {
		view, ok := p.View.(*T)
		return ok && reword(p, view, problem)
	}
}
