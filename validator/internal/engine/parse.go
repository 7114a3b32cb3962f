package engine

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/parallel"
)

func (c *check) parse() error {
	type document struct {
		*manifest.Document
		source *manifest.Source
		items  []*item
	}
	var documents []document
	for _, source := range slices.Concat(c.Sources, c.OldSources) {
		source.Unread = c.unread
		for _, d := range source.Documents() {
			documents = append(documents, document{Document: d, source: source})
		}
	}
	tooMany := fmt.Errorf("the input has more than %d documents or objects; leave out those that the answer does not need, such as finished Pods",
		manifest.MaxDocuments)
	if len(documents) > manifest.MaxDocuments {
		return tooMany
	}
	err := parallel.Do(len(documents), func(i int) error {
		d := &documents[i]
		objects, faults := d.Parse()
		for _, fault := range faults {
			d.items = append(d.items, &item{fault: &fault, source: d.source})
		}
		for _, text := range objects {
			d.items = append(d.items, newItem(text))
		}
		return nil
	})
	if err != nil {
		return internalError(err)
	}
	for _, d := range documents {
		if len(c.OldSources) > 0 && slices.Contains(c.OldSources, d.source) {
			c.olds = append(c.olds, d.items...)
		} else {
			c.items = append(c.items, d.items...)
		}
		c.input.Partial = c.input.Partial || slices.ContainsFunc(d.items, (*item).isFault)
	}
	if len(c.items)+len(c.olds) > manifest.MaxDocuments {
		return tooMany
	}
	for i, it := range c.items {
		if it.Object != nil {
			it.Index = i
		} else if fault := it.placeFault(i); c.ignores(fault) {
			it.ignored = 1
		} else {
			it.found = []placed{fault}
		}
	}
	return nil
}
