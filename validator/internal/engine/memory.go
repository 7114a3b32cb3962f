package engine

import (
	"reflect"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Memory holds what one check learnt that the next can use. The zero value is empty.
type Memory struct {
	cluster   release.Cluster
	namespace string
	// items holds each file's. Those that are settled serve again.
	items map[*manifest.Source][]*item
	input *rule.Input
}

// recall returns the items of a file that the last check had too. An export has thousands of Nodes, so this does not look into the settled ones.
func (c *check) recall(source *manifest.Source) (items []*item, found bool) {
	if c.Memory == nil {
		return nil, false
	}
	items, found = c.Memory.items[source]
	items = slices.Clone(items)
	for i, it := range items {
		switch {
		case it.isFault():
			items[i] = &item{fault: it.fault, source: source}
		case it.settled == nil:
			it.Text.Renew()
			items[i] = newItem(it.Text)
		}
	}
	return items, found
}

// forgetIfStale empties a memory that was made under other settings.
func (c *check) forgetIfStale() {
	if m := c.Memory; m != nil && (!reflect.DeepEqual(m.cluster, c.Cluster) || m.namespace != c.Namespace) {
		*m = Memory{}
	}
}

// unsettle starts the recalled objects afresh, as a CRD in the input may give them a schema.
func (c *check) unsettle() {
	for _, file := range c.files {
		for i, it := range file.items {
			if it.settled != nil {
				it.Text.Renew()
				file.items[i] = newItem(it.Text)
				file.items[i].Index = it.Index
			}
		}
	}
	c.items = itemsOf(c.files)
}

func (c *check) remember(fresh []*item) {
	if c.Memory == nil {
		return
	}
	*c.Memory = Memory{cluster: c.Cluster, namespace: c.Namespace, items: map[*manifest.Source][]*item{}, input: c.input}
	if len(c.hasOwnSchema) > 0 {
		return
	}
	for _, it := range fresh {
		if it.Object != nil && it.Kind != nil && it.Kind.SelfContained && it.crash == nil && !it.Checked() && len(it.result.Findings)+len(it.result.Gaps) == 0 {
			it.settled = new(it.summary())
			// One string for all is quicker to compare.
			it.settled.Kind = it.Kind.Kind
		}
	}
	for _, file := range c.files {
		c.Memory.items[file.source] = file.items
	}
}
