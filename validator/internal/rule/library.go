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

// Library turns a library's errors, whose paths are in the pass's object, into findings. Each is offered
// to the rules' Sharpen in order; the general rules come last and claim whatever is left.
func (p *Pass) Library(errs field.ErrorList) {
	for _, err := range errs {
		problem := Problem{err, fieldpath.Resolve(err.Field, p.Value)}
		for _, r := range p.Input.Rules {
			if r.Sharpen != nil && r.Sharpen(p.As(r), problem) {
				break
			}
		}
	}
}

// Sharpen makes a Rule.Sharpen for the objects whose view is a *T.
func Sharpen[T any](sharpen func(*Pass, *T, Problem) bool) func(*Pass, Problem) bool {
	return func(p *Pass, problem Problem) bool {
		view, ok := p.View.(*T)
		return ok && sharpen(p, view, problem)
	}
}
