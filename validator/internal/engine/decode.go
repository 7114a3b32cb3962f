package engine

import (
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schemarules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// decode does what the API server does first: it refuses unknown fields, applies the
// schema's defaults, and reads the object into its Go type.
func (c *check) decode(it *item) {
	if it.Schema == nil && it.Kind == nil {
		return
	}
	if it.Value == nil {
		it.Value = it.Text.Value
		if it.Checked() {
			it.Value = runtime.DeepCopyJSON(it.Text.Value)
			if rule.NamePath.Text(it.Value) != "" {
				dropNulls(it.Value)
			}
		}
	}
	p := c.pass(it, rule.Apply)
	var errs field.ErrorList
	if it.Checked() {
		unknown, err := it.Schema.Coerce(it.Value)
		if err != nil {
			p.NotCheckedf("", "Not checked: %v.", err)
			it.Schema, it.Kind = nil, nil
			return
		}
		for _, printed := range unknown {
			path := fieldpath.Resolve(printed, it.Text.Value)
			if value, written := path.Get(it.Text.Value); written && it.Schema.LeadsTo(path, it.Text.Value) {
				errs = append(errs, &field.Error{Type: rule.UnknownField, Field: string(path), BadValue: value})
			}
		}
	}
	for _, typeError := range fillView(it.Object) {
		typeError.Path = it.Written(typeError.Path)
		switch {
		case !it.Checked():
			it.MarkUnreadable(typeError.Path)
		case typeError.Type == reflect.TypeFor[resource.Quantity]() && view.Outsized(typeError.Value):
			p.On(it.AsWritten()).NotCheckedf(typeError.Path, "%s has too many digits, or too large an exponent, to compute with.", typeError.Path.Name())
			p.Conclude(report.Skipped)
			it.MarkUnreadable(typeError.Path)
			typeError.Path.Delete(it.Value)
		default:
			errs = append(errs, schemarules.FieldErrorOf(typeError))
		}
	}
	p.On(it.AsWritten()).ReportFieldErrors(errs)
}

// dropNulls leaves out the fields without a value, as "kubectl apply" does and "kubectl create" does not.
func dropNulls(value any) {
	switch v := value.(type) {
	case map[string]any:
		maps.DeleteFunc(v, func(_ string, field any) bool {
			dropNulls(field)
			return field == nil
		})
	case []any:
		for _, item := range v {
			dropNulls(item)
		}
	}
}

// decodeAlone gives an update a view before it is merged, so that it can be indexed.
func (c *check) decodeAlone(it *item) {
	it.Value = it.Text.Value
	fillView(it.Object)
	it.Value = nil
}

// decodeChild is identify and decode for an object from DeriveValue, and reports whether its kind is known.
// A controller does not ask for strict field validation, so unknown fields are only dropped.
func (c *check) decodeChild(it *item, p *rule.Pass) bool {
	c.identifyValue(p.Object, p.Value, it.source)
	if !p.Checked() || p.Kind == nil {
		p.Skipf(rule.KindPath, "The %s that this creates was not checked: it is not a kind that jobsetcheck checks.", phrase.Shorten(rule.KindPath.Text(p.Value)))
		return false
	}
	if _, err := p.Schema.Coerce(p.Value); err != nil {
		p.Skipf("", "Not checked: %v.", err)
		return false
	}
	var errs field.ErrorList
	for _, typeError := range fillView(p.Object) {
		errs = append(errs, schemarules.FieldErrorOf(typeError))
	}
	p.ReportFieldErrors(errs)
	return true
}

// fillView reads the value into a new view.
func fillView(o *rule.Object) []view.TypeError {
	value := o.Value
	var target any = &metav1.PartialObjectMetadata{}
	if o.Kind != nil && o.Kind.NewView != nil {
		target = o.Kind.NewView()
	}
	if o.Kind != nil && o.Kind.Convert != nil && o.Parent == nil {
		value, o.Origin = o.Kind.Convert(o.APIVersion, value)
	}
	typeErrors := view.Fill(target, value)
	if meta, ok := target.(metav1.Object); ok {
		meta.SetName(o.Name)
		meta.SetNamespace(o.Namespace)
	}
	o.View = target
	return typeErrors
}
