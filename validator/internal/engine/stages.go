package engine

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// validate is the apply stage after the schema, and then the children stage.
func (c *check) validate(it *item) {
	p := c.pass(it, rule.Apply)
	if it.Checked() {
		p.Conclude(report.Passed)
	}
	c.runRules(p, rule.Apply)
	if !it.Checked() {
		return
	}
	if it.Kind == nil {
		p.NotCheckedf("", "This %s was checked against its CustomResourceDefinition alone, not by its controller's webhooks.", it.Schema.Kind)
		return
	}
	if !it.Kind.Context {
		validateBuiltIn(p)
	}
	if it.Kind.Children != nil {
		p = c.pass(it, rule.Children)
		p.Conclude(report.Passed)
		if !it.Readable("spec") {
			p.Conclude(report.Skipped)
		}
		c.runRules(p, rule.Children)
		c.validateChildren(it, p)
	}
}

func validateBuiltIn(p *rule.Pass) {
	if p.Kind.Validate != nil {
		p.Run(nil, func(p *rule.Pass) { apiserver.Report(p, p.Kind.Validate(p)) })
	}
}

// deepestChild bounds objects that hold others of their own kind.
const deepestChild = 8

// validateChildren takes what a controller would create through the steps that a cluster would.
func (c *check) validateChildren(it *item, parent *rule.Pass) {
	if parent.Kind.Children == nil {
		return
	}
	depth := 0
	for o := parent.Object; o.Parent != nil; o = o.Parent {
		depth++
	}
	if depth == deepestChild {
		parent.Skipf("", "Objects are followed only %d deep.", deepestChild)
		return
	}
	for _, child := range parent.Kind.Children(parent) {
		p := parent.On(child)
		if child.View == nil && !c.decodeChild(it, p) {
			continue
		}
		it.result.Derived = append(it.result.Derived, child)
		for _, f := range p.Collect(func() { c.validateChild(it, p) }) {
			if child.AfterAdmission {
				f.FollowsFrom(refusedByKueue(f.Place))
			}
		}
	}
}

func (c *check) validateChild(it *item, p *rule.Pass) {
	c.runMutators(it, p)
	if p.Schema != nil {
		patch(p.Object)
		validateCustom(p, nil)
	}
	c.runRules(p, rule.Apply)
	validateBuiltIn(p)
	c.runRules(p, rule.Children)
	c.validateChildren(it, p)
}

// refusedByKueue holds for a finding of the queue stage about the same text.
func refusedByKueue(at rule.Place) func(*rule.Finding) bool {
	written := at.Object.WrittenAt(at.Path)
	return func(f *rule.Finding) bool {
		other := f.Object.WrittenAt(f.Path)
		return f.Stage == rule.Queue && other.Object.Text == written.Object.Text && other.Path.Is(written.Path)
	}
}

// admit is the queue stage, and then the start stage.
func (c *check) admit(it *item) {
	if it.Kind == nil {
		return
	}
	c.runRules(c.pass(it, rule.Queue), rule.Queue)
	for _, route := range it.result.Routes {
		route.Outcome = it.result.Outcome(rule.Queue)
	}
	c.runRules(c.pass(it, rule.Start), rule.Start)
}
