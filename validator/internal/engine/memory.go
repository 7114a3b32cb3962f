package engine

import (
	"reflect"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Memory holds what one check learnt that the next can use. The zero value is empty.
type Memory struct {
	cluster   release.Cluster
	namespace string
	// settled holds the objects of a SelfContained kind of which there was nothing to say.
	settled map[*manifest.Object]*item
	input   *rule.Input
}

// recall puts the settled objects in place of the new ones.
func (c *check) recall() {
	m := c.Memory
	if m == nil || !reflect.DeepEqual(m.cluster, c.Cluster) || m.namespace != c.Namespace || len(c.hasOwnSchema) > 0 {
		return
	}
	for i, it := range c.items {
		if it.Object == nil {
			continue
		}
		if settled := m.settled[it.Text]; settled != nil {
			c.items[i], settled.Index, settled.recalled = settled, i, true
		}
	}
	c.earlier = m.input
}

func (c *check) remember() {
	if c.Memory == nil {
		return
	}
	*c.Memory = Memory{cluster: c.Cluster, namespace: c.Namespace, settled: make(map[*manifest.Object]*item, len(c.Memory.settled)), input: c.input}
	if len(c.hasOwnSchema) > 0 {
		return
	}
	for _, it := range c.items {
		if it.Object != nil && it.Kind != nil && it.Kind.SelfContained && it.crash == nil && len(it.result.Findings)+len(it.result.Gaps) == 0 {
			c.Memory.settled[it.Text] = it
		}
	}
}
