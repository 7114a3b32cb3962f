package schema

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// OriginCEL is the Origin of the errors that come from a CEL rule.
const OriginCEL = "cel"

// A validatorSet is the API server's validators for one shape of a type.
type validatorSet struct {
	shape              shape
	structural         *structural.Structural
	openAPI            validation.SchemaValidator
	onCreate, onUpdate func() *cel.Validator
}

// validatorsFor returns validators whose shape covers the values. The type keeps one, which only ever grows.
func (t *Type) validatorsFor(values ...map[string]any) (*validatorSet, error) {
	root := t.Root()
	covers := func(v *validatorSet) bool {
		return v != nil && !slices.ContainsFunc(values, func(value map[string]any) bool { return !v.shape.covers(root, value) })
	}
	if v := t.validators.Load(); covers(v) {
		return v, nil
	}
	t.grow.Lock()
	defer t.grow.Unlock()
	v := &validatorSet{shape: shape{}}
	if previous := t.validators.Load(); covers(previous) {
		return previous, nil
	} else if previous != nil {
		v.shape = previous.shape.clone()
	}
	for _, value := range values {
		v.shape.add(root, value)
	}
	props := v.shape.props(root)
	var err error
	if v.structural, err = structural.NewStructural(&props); err != nil {
		return nil, fmt.Errorf("the schema of %s is not structural: %w", t.Kind, err)
	}
	if v.openAPI, _, err = validation.NewSchemaValidator(&props); err != nil {
		return nil, fmt.Errorf("the schema of %s cannot be used: %w", t.Kind, err)
	}
	lazily := func(update bool) func() *cel.Validator {
		return sync.OnceValue(func() *cel.Validator {
			return validatorFor(root, v.shape, v.structural, ruleSet{update: update, root: true})
		})
	}
	v.onCreate, v.onUpdate = lazily(false), lazily(true)
	t.validators.Store(v)
	return v, nil
}

// Validate checks a coerced custom resource, but for its metadata. For a create, old is nil.
// The error says why the schema, or one of its rules, could not be used.
func (t *Type) Validate(object, old map[string]any) (field.ErrorList, error) {
	if t.HasStatus {
		object, old = withoutStatus(object), withoutStatus(old)
	}
	v, err := t.validatorsFor(object, old)
	if err != nil {
		return nil, err
	}
	var errs, ruleErrs field.ErrorList
	if !t.Root().plainlyAccepts(object) {
		errs, err = v.openAPIErrors(t.Root(), object, old)
		errs = append(errs, objectmeta.Validate(nil, object, v.structural, false)...)
		if old == nil || len(listtype.ValidateListSetsAndMaps(nil, v.structural, old)) == 0 {
			errs = append(errs, listtype.ValidateListSetsAndMaps(nil, v.structural, object)...)
		}
	}
	const budget = celconfig.RuntimeCELCostBudget
	if old == nil {
		ruleErrs, _ = v.onCreate().Validate(context.Background(), nil, v.structural, object, nil, budget)
	} else {
		ruleErrs, _ = v.onUpdate().Validate(context.Background(), nil, v.structural, object, old, budget, cel.WithRatcheting(v.pair(object, old)))
	}
	// A server skips CEL for an object that is already invalid. Running it shows more mistakes at once,
	// but a rule that then fails to evaluate is only an echo.
	invalid := len(errs) > 0
	// Comparing with the old value meets a wrong type or a change first, by a map's order, so neither outcome counts.
	var mistyped fieldpath.Set
	for _, e := range errs {
		if old != nil && e.Type == field.ErrorTypeTypeInvalid {
			mistyped.Add(fieldpath.Path(e.Field))
		}
	}
	for _, e := range ruleErrs {
		switch {
		case strings.Contains(e.Detail, "compile error") || strings.Contains(e.Detail, "compiler initialization"):
			err = fmt.Errorf("a CEL rule in the schema of %s does not compile", t.Kind)
		case mistyped.Touches(fieldpath.Path(e.Field)):
		case !invalid || !strings.Contains(e.Detail, "evaluating rule"):
			errs = append(errs, e.WithOrigin(OriginCEL))
		}
	}
	slices.SortStableFunc(errs, func(a, b *field.Error) int {
		return strings.Compare(a.Field+" "+a.Detail, b.Field+" "+b.Detail)
	})
	return errs, err
}

func (v *validatorSet) openAPIErrors(root *Node, object, old map[string]any) (errs field.ErrorList, err error) {
	var thin thinning
	if shorter := thin.copy(root, object); thin.cut {
		object, _ = shorter.(map[string]any)
		err = fmt.Errorf("the schema refuses more than %d values here", mostRefusals)
	}
	switch {
	case old == nil:
		errs = validation.ValidateCustomResource(nil, object, v.openAPI)
	// A list that was cut short would count as changed.
	case !thin.cut:
		errs = validation.ValidateCustomResourceUpdate(nil, object, old, v.openAPI, validation.WithRatcheting(v.pair(object, old)))
	}
	for _, e := range errs {
		recoverPath(e)
	}
	return errs, err
}

// pair is for ratcheting, which lets an update keep an invalid value that it does not change.
func (v *validatorSet) pair(object, old map[string]any) *common.CorrelatedObject {
	return common.NewCorrelatedObject(object, old, &model.Structural{Structural: v.structural})
}

// recoverPath gives a place to the OpenAPI errors that name theirs only in their text.
func recoverPath(e *field.Error) {
	if e.Field != "<nil>" {
		return
	}
	if quoted, err := strconv.QuotedPrefix(e.Detail); err == nil {
		e.Field, _ = strconv.Unquote(quoted)
		e.Detail = strings.TrimSpace(e.Detail[len(quoted):])
	} else if at := strings.LastIndex(e.Detail, " in "); at >= 0 && strings.HasPrefix(e.Detail, "Checked value") {
		e.Field, e.Detail = e.Detail[at+len(" in "):], strings.TrimPrefix(e.Detail[:at], "Checked value ")
	}
}

func withoutStatus(object map[string]any) map[string]any {
	object = maps.Clone(object)
	delete(object, "status")
	return object
}
