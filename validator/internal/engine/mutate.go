package engine

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

func (c *check) mutate(it *item) {
	if it.judged && it.Kind != nil {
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
	typed, err := runtime.DefaultUnstructuredConverter.ToUnstructured(it.View)
	if err != nil {
		panic(err)
	}
	// The view's metadata holds stand-ins, and needs no respelling.
	delete(typed, "metadata")
	overlay(it.Value, typed, it.Origin == nil)
	if err := it.Schema.Redefault(it.Value); err != nil {
		panic(err)
	}
}

// overlay lays typed over value. Fields are added only if the two are of the same API version.
func overlay(value, typed any, add bool) any {
	switch t := typed.(type) {
	case nil:
		return value
	case map[string]any:
		fields, ok := value.(map[string]any)
		if !ok {
			fields = map[string]any{}
		}
		for name, field := range t {
			if _, present := fields[name]; present || add {
				fields[name] = overlay(fields[name], field, add)
			}
		}
		return fields
	case []any:
		if items, ok := value.([]any); ok && len(items) == len(t) {
			for i := range items {
				items[i] = overlay(items[i], t[i], add)
			}
			return items
		}
	}
	return typed
}
