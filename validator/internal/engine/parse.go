package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/parallel"
)

// A file is a source with its part of the check's items, or of the old ones.
type file struct {
	source *manifest.Source
	items  []*item
}

var errTooMany = fmt.Errorf("the input has more than %d documents or objects; leave out those that the answer does not need, such as finished Pods",
	manifest.MaxDocuments)

func (c *check) parse() error {
	files, err := c.read(slices.Concat(c.Sources, c.OldSources))
	if err != nil {
		return err
	}
	c.files, c.oldFiles = files[:len(c.Sources)], files[len(c.Sources):]
	c.items, c.olds = itemsOf(c.files), itemsOf(c.oldFiles)
	if len(c.items)+len(c.olds) > manifest.MaxDocuments {
		return errTooMany
	}
	c.input.Partial = slices.ContainsFunc(c.items, (*item).isFault) || slices.ContainsFunc(c.olds, (*item).isFault)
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

func (c *check) read(sources []*manifest.Source) ([]file, error) {
	type document struct {
		*manifest.Document
		in    *file
		items []*item
	}
	var documents []document
	files, count := make([]file, len(sources)), 0
	for i, source := range sources {
		source.Unread = c.unread
		items, recalled := c.recall(source)
		files[i], count = file{source, items}, count+len(source.Documents())
		if recalled {
			continue
		}
		for _, d := range source.Documents() {
			documents = append(documents, document{Document: d, in: &files[i]})
		}
	}
	if count > manifest.MaxDocuments {
		return nil, errTooMany
	}
	err := parallel.Do(len(documents), func(i int) error {
		d := &documents[i]
		objects, faults := d.Parse()
		for _, fault := range faults {
			d.items = append(d.items, &item{fault: &fault, source: d.in.source})
		}
		for _, text := range objects {
			if c.kindHasChildren[groupKindOf(text.Value)] {
				text.Fold()
			}
			d.items = append(d.items, newItem(text))
		}
		return nil
	})
	if err != nil {
		return nil, internalError(err)
	}
	for _, d := range documents {
		d.in.items = append(d.in.items, d.items...)
	}
	return files, nil
}

func itemsOf(files []file) []*item {
	parts := make([][]*item, len(files))
	for i, f := range files {
		parts[i] = f.items
	}
	return slices.Concat(parts...)
}

// inNameOrder returns the files' items by the names of the files, so that the order of files decides nothing.
func inNameOrder(files []file) []*item {
	return itemsOf(slices.SortedStableFunc(slices.Values(files), func(a, b file) int { return strings.Compare(a.source.Name, b.source.Name) }))
}
