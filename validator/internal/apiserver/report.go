package apiserver

import (
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Report hands each error of Kubernetes' validation to the rule that words it.
func Report(p *rule.Pass, errs field.ErrorList) {
	errs = withoutParentErrors(p, errs)
	if len(errs) == 0 {
		return
	}
	value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(p.View)
	if err != nil {
		p.NotCheckedf("", "This %s could not be read: %v.", p.Kind.Kind, err)
		return
	}
	if p.Value == nil {
		// Wording reads the value, which a derived object is spared while all is well.
		p.Value = value
		defer func() { p.Value = nil }()
	}
	problems := locate(errs, value)
	if len(problems) == mostErrors {
		p.Skipf("", "The %s %s was read only as far as its first %d errors.", p.Kind.Kind, phrase.Value(p.Name), mostErrors)
	}
	_, spec := PodSpec(p)
	for _, problem := range withoutConsequences(problems, spec) {
		// A derived object's owner reference is wrong only if its parent has no name.
		if p.Parent != nil && problem.Path.Within("metadata.ownerReferences") {
			continue
		}
		// One label's error draws the findings for its whole map, and each of those stands on its own entry.
		sound := p.Readable(problem.Path) || HoldsLabels(problem.Path.Parent())
		for _, f := range p.Collect(func() { p.ReportFieldErrors(field.ErrorList{asFieldError(p, problem)}) }) {
			f.Dropped = f.Dropped || !sound
			if p.Parent != nil {
				f.FollowsFrom(refusedAtApply(p.Object, problem.Path))
			}
		}
	}
}

// PodSpec returns the Pod spec of a built-in kind, with its path, and nil for any other object.
func PodSpec(p *rule.Pass) (*corev1.PodSpec, rule.Path) {
	if p.Kind != nil && p.Kind.Validate != nil {
		for set := range p.PodSets() {
			return set.Spec(), set.SpecPath()
		}
	}
	return nil, ""
}

// asFieldError returns a problem's error with its true path. That of a label which the user wrote is
// its map's, from which the general rule tells a bad key from a bad value.
func asFieldError(p *rule.Pass, problem rule.Problem) *field.Error {
	err, holder := *problem.Error, problem.Path.Parent()
	err.Field = string(problem.Path)
	if value := reflect.Indirect(reflect.ValueOf(err.BadValue)); value.Kind() == reflect.String {
		err.BadValue = value.String()
	}
	if value, _ := problem.Path.Get(p.Value); err.BadValue == "" && value != nil && value != "" {
		err.BadValue = field.OmitValueType{}
	}
	if HoldsLabels(holder) && strings.HasSuffix(problem.Field, holder.Last()) && p.Written(problem.Path).Parent().Is(p.Written(holder)) {
		err.Field = string(holder)
	}
	return &err
}
