package engine

import (
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// validateSchema judges a custom resource by its CRD, as the API server does after the mutating webhooks.
func (c *check) validateSchema(it *item) {
	if !it.checked || it.Schema.BuiltIn {
		return
	}
	var meta metav1.ObjectMeta
	view.Fill(&meta, it.Value["metadata"])
	// The server sets these itself.
	meta.Name, meta.Namespace, meta.Generation, meta.ManagedFields = it.Name, it.Namespace, 1, nil
	errs := validation.ValidateObjectMeta(&meta, it.Schema.Namespaced, validation.NameIsDNSSubdomain, field.NewPath("metadata"))

	if it.Name != "" {
		rule.NamePath.Set(it.Value, it.Name)
	}
	schemaErrs, err := it.Schema.Validate(it.Value, it.stored())
	p := c.pass(it, rule.Apply).On(it.AsWritten())
	if err != nil {
		p.NotCheckedf("", "Not fully checked: %v.", err)
	}
	p.ReportFieldErrors(append(errs, schemaErrs...))
}

// validate runs the apply rules, which stand for the validating webhooks, and then the children stage.
func (c *check) validate(it *item) {
	p := c.pass(it, rule.Apply)
	if it.checked {
		p.Conclude(report.Passed)
	}
	c.runRules(p, rule.Apply)
	if !it.checked {
		return
	}
	if it.Kind == nil {
		p.NotCheckedf("", "This %s was checked against its CustomResourceDefinition alone, not by its controller's webhooks.", it.Schema.Kind)
		return
	}
	if it.Kind.Children != nil {
		p = c.pass(it, rule.Children)
		p.Conclude(report.Passed)
		if !it.Readable("spec") {
			p.Conclude(report.Skipped)
		}
		c.runRules(p, rule.Children)
		c.validateChildren(p)
	}
}

func (c *check) validateChildren(parent *rule.Pass) {
	if parent.Kind.Children == nil {
		return
	}
	for _, child := range parent.Kind.Children(parent) {
		p := parent.On(child)
		c.runMutators(p)
		c.runRules(p, rule.Apply)
		c.runRules(p, rule.Children)
		c.validateChildren(p)
	}
}

func (c *check) queue(it *item) {
	if it.Kind != nil {
		c.runRules(c.pass(it, rule.Queue), rule.Queue)
	}
}

func (c *check) runRules(p *rule.Pass, stage report.Stage) {
	for _, r := range c.input.Rules {
		if r.Check != nil && r.Stage == stage {
			p.Rule = r
			r.Check(p)
		}
	}
	p.Rule = nil
}
