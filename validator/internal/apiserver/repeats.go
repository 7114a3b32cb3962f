package apiserver

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// withoutParentErrors keeps those of a derived object's errors that its parent's template did not draw already.
func withoutParentErrors(p *rule.Pass, errs field.ErrorList) field.ErrorList {
	if len(errs) == 0 || p.Parent == nil || p.Parent.Kind.Validate == nil {
		return errs
	}
	type complaint struct {
		kind   field.ErrorType
		detail string
	}
	made, template := map[complaint]bool{}, string(p.Origin("spec").Parent())
	for _, err := range p.Parent.Kind.Validate(p.On(p.Parent)) {
		if strings.HasPrefix(err.Field, template) {
			made[complaint{err.Type, err.Detail}] = true
		}
	}
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		at := rule.Path(err.Field)
		if at == rule.LabelsPath && Scalar(err.BadValue) == p.Parent.Name {
			at = rule.NamePath // a label that copies the name
		}
		return made[complaint{err.Type, err.Detail}] && !strings.HasSuffix(err.Field, "topologyKey") || slices.Contains(p.CheckedInParent, at)
	})
}

// refusedAtApply holds for an error of the apply stage that an error at a derived object's path only says again:
// it is at the same place, or at the list item that holds it, or at a block that is missing altogether.
func refusedAtApply(o *rule.Object, path rule.Path) func(*rule.Finding) bool {
	at := o.WrittenAt(path)
	return func(f *rule.Finding) bool {
		if f.Stage != rule.Apply {
			return false
		}
		cause := f.Object.WrittenAt(f.Path)
		rest, within := at.Path.Below(cause.Path)
		if within = within && cause.Object.Text == at.Object.Text; !within || rest == "" {
			return within
		}
		_, isItem := ItemIndex(cause.Path)
		return !f.Object.Wrote(f.Path) || isItem && len(rest.Steps()) == 1
	}
}
