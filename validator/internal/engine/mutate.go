package engine

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

func (c *check) mutate(it *item) {
	if it.Checked() && it.Kind != nil {
		c.runMutators(it, c.pass(it, rule.Apply))
	}
}

// mutateOld gives a file that was applied earlier the defaults that it got then. An export already has them.
func (c *check) mutateOld(it *item) {
	if !it.Stored {
		c.mutate(it)
	}
}

func (c *check) runMutators(it *item, p *rule.Pass) {
	if p.Kind.Default != nil {
		p.Kind.Default(p)
	}
	for _, mutator := range c.Mutators {
		mutator(p)
	}
	if p.Value != nil {
		it.result.Forget()
	}
}

func (c *check) applyMutations(it *item) { patch(it.Object) }

// patch finishes what a mutating webhook's patch does. The patch is the difference between the
// request and the webhook's Go value, so it also normalises values (0.5 as "500m") and adds the
// fields that Go always writes, a nil list as null. It removes nothing.
func patch(o *rule.Object) {
	if !o.Mutated {
		return
	}
	fillView(o)
	if o.Schema.BuiltIn {
		return
	}
	// Metadata needs no normalising, and the view's holds stand-ins.
	meta := o.Value["metadata"]
	delete(o.Value, "metadata")
	view.Overlay(o.Value, o.View, o.Origin == nil || o.Parent != nil)
	if o.Value["metadata"] = meta; meta == nil {
		o.Value["metadata"] = map[string]any{}
	}
	if err := o.Schema.Redefault(o.Value); err != nil {
		panic(err)
	}
}
