package engine

import (
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

func (c *check) validateSchema(it *item) {
	if it.Checked() {
		validateCustom(c.pass(it, rule.Apply), it.stored())
	}
	// Wording an error may mark a field unreadable, which must be over before other objects read this one.
	if it.Checked() && it.Kind != nil && it.Kind.Context {
		validateBuiltIn(c.pass(it, rule.Apply))
	}
}

// validateCustom holds a custom resource to its CRD, as the API server does after the mutating webhooks.
func validateCustom(p *rule.Pass, old map[string]any) {
	if p.Schema.BuiltIn {
		return
	}
	var meta metav1.ObjectMeta
	view.Fill(&meta, p.Value["metadata"])
	// The server sets these itself.
	meta.Name, meta.Namespace, meta.Generation, meta.ManagedFields = p.Name, p.Namespace, 1, nil
	errs := validation.ValidateObjectMeta(&meta, p.Schema.Namespaced, validation.NameIsDNSSubdomain, field.NewPath("metadata"))

	if p.Name != "" {
		rule.NamePath.Set(p.Value, p.Name)
	}
	schemaErrs, err := p.Schema.Validate(p.Value, old)
	p = p.On(p.AsWritten())
	if err != nil {
		p.NotCheckedf("", "Not fully checked: %v.", err)
	}
	p.ReportFieldErrors(append(errs, schemaErrs...))
}
