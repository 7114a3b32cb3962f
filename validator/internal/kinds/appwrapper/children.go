package appwrapper

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

// wrapperLabel holds the AppWrapper's name, on each component and on its Pods.
const wrapperLabel = group + "/appwrapper"

// children returns the components, to which all the rules of their own kinds then apply.
func children(p *rule.Pass) (made []*rule.Object) {
	wrapper := p.View.(*appWrapper)
	operator.AddPlan(p, p.Workloads()[0])
	if operator.SkipElsewhere(p, managedByPath, wrapper.Spec.ManagedBy, controller) {
		return nil
	}
	for _, c := range wrapper.components() {
		if !c.refused() {
			made = append(made, c.created(p))
		}
	}
	return made
}

func (c component) created(p *rule.Pass) *rule.Object {
	value := runtime.DeepCopyJSON(c.Template)
	var origins operator.Origins
	origins.Copied("", c.templatePath())
	label := func(template rule.Path) {
		within, _ := template.Below(c.templatePath())
		path := within.Join(rule.LabelsPath).Key(wrapperLabel)
		path.Set(value, p.Name)
		origins.Added(path, rule.NamePath)
	}
	label(c.templatePath())
	for _, set := range c.podSets() {
		if c.podSpec(set.TemplatePath) != nil {
			label(set.TemplatePath)
		}
	}
	const ownersPath rule.Path = "metadata.ownerReferences"
	owner := map[string]any{}
	view.Overlay(owner, &apiserver.ControlledBy(p.Object)[0], true)
	ownersPath.Set(value, []any{owner})
	origins.Added(ownersPath, rule.NamePath)

	child := p.DeriveValue(value, origins.Of)
	child.Added, child.AfterAdmission = origins.IsAdded, true
	return child
}
