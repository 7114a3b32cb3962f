package engine

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

func (c *check) mutate(it *item) {
	if it.checked && it.Kind != nil {
		c.runMutators(c.pass(it, rule.Apply))
	}
}

// mutateOld gives a file that was applied earlier the defaults that it got then. An export already has them.
func (c *check) mutateOld(it *item) {
	if !it.Stored {
		c.mutate(it)
	}
}

func (c *check) runMutators(p *rule.Pass) {
	for _, mutator := range c.Mutators {
		mutator(p)
	}
}

// applyMutations finishes what a mutating webhook's patch does. The patch is the difference between the
// request and the webhook's Go value, so it also respells values (0.5 as "500m") and adds the
// fields that Go always writes, a nil list as null. It removes nothing.
func (c *check) applyMutations(it *item) {
	if !it.Mutated {
		return
	}
	it.fillView()
	if it.Schema.BuiltIn {
		return
	}
	// Metadata needs no respelling, and the view's holds stand-ins.
	meta := it.Value["metadata"]
	delete(it.Value, "metadata")
	view.Overlay(it.Value, it.View, it.Origin == nil)
	if it.Value["metadata"] = meta; meta == nil {
		it.Value["metadata"] = map[string]any{}
	}
	if err := it.Schema.Redefault(it.Value); err != nil {
		panic(err)
	}
}
