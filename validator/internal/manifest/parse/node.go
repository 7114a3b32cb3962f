package parse

import (
	"sort"
	"strconv"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Kind is how a node is written.
type Kind uint8

// The kinds of node. Scalars come first, and collections last.
const (
	PlainScalar Kind = iota
	QuotedScalar
	BlockScalar
	Alias
	Mapping
	Sequence
)

// Node is a value as it is written. Its span leaves out any anchor or tag, and the comments around it.
type Node struct {
	position.Span
	// Lead is where the room for the value starts: past the colon or the dash, and past any anchor or tag.
	Lead int
	Kind Kind
	// Flow is set for a collection in brackets.
	Flow bool
	// Shared is set when an alias refers to the node.
	Shared  bool
	Entries []Entry
	Target  *Node
	// byName spares a search of a large mapping for each finding in it.
	byName func() map[string]*Entry
}

// Entry is a mapping's key with its value, or a list's item.
type Entry struct {
	// Key is the key with any anchor or tag; an item's dash; or, in brackets, the empty span before the item.
	Key position.Span
	// After is the offset past the colon or the dash.
	After int
	Name  string
	Merge bool
	Value *Node
	Owner *Node
}

// Whole returns the entry from its key to the end of its value.
func (e *Entry) Whole() position.Span {
	return position.Between(e.Key.Start, max(e.After, e.Value.End))
}

// IsScalar reports whether the node is a scalar, and not an alias or a collection.
func (n *Node) IsScalar() bool { return n.Kind < Alias }

// IsEmpty reports whether no value is written, which YAML reads as null.
func (n *Node) IsEmpty() bool { return n.Kind == PlainScalar && n.Start == n.End }

// Resolved returns an alias's target, or else the node itself.
func (n *Node) Resolved() *Node {
	if n.Kind == Alias {
		return n.Target
	}
	return n
}

// Merged returns the mappings that a merge key brings in, the one that wins last.
func (e *Entry) Merged() []*Node {
	if e.Value.Kind != Sequence {
		return []*Node{e.Value.Resolved()}
	}
	var sources []*Node
	for i := len(e.Value.Entries) - 1; i >= 0; i-- {
		sources = append(sources, e.Value.Entries[i].Value.Resolved())
	}
	return sources
}

// Child returns the entry that decides a key's or an index's value.
// kubectl's parser lets the last word stand, even where that is a merge key's.
func (n *Node) Child(step string) *Entry {
	switch n = n.Resolved(); {
	case n.Kind == Sequence:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Entries) {
			return &n.Entries[i]
		}
	case n.byName != nil:
		return n.byName()[step]
	case n.Kind == Mapping:
		var found *Entry
		n.EachField(func(e *Entry) {
			if e.Name == step {
				found = e
			}
		})
		return found
	}
	return nil
}

// EachField visits a mapping's entries, those that it merges in included, in the order in which they are read.
func (n *Node) EachField(visit func(*Entry)) {
	for i := range n.Entries {
		if e := &n.Entries[i]; e.Merge {
			for _, source := range e.Merged() {
				source.EachField(visit)
			}
		} else {
			visit(e)
		}
	}
}

// finish prepares a collection whose entries are all there.
func (n *Node) finish() {
	large := len(n.Entries) > 32
	for i := range n.Entries {
		n.Entries[i].Owner = n
		large = large || n.Entries[i].Merge
	}
	if n.Kind == Mapping && large {
		n.byName = sync.OnceValue(func() map[string]*Entry {
			byName := map[string]*Entry{}
			n.EachField(func(e *Entry) { byName[e.Name] = e })
			return byName
		})
	}
}

// Follow returns the entries along the steps, as far as they are written.
func (n *Node) Follow(steps []string) []*Entry {
	var trail []*Entry
	for _, step := range steps {
		e := n.Child(step)
		if e == nil {
			break
		}
		trail, n = append(trail, e), e.Value
	}
	return trail
}

// Find returns the entry that the steps lead to, if it is written.
func (n *Node) Find(steps []string) *Entry {
	if trail := n.Follow(steps); len(trail) == len(steps) && len(trail) > 0 {
		return trail[len(trail)-1]
	}
	return nil
}

// EntryAt returns the last entry that starts at or before an offset.
func (n *Node) EntryAt(offset int) (index int, ok bool) {
	index = sort.Search(len(n.Entries), func(i int) bool { return n.Entries[i].Key.Start > offset }) - 1
	return index, index >= 0
}

// Step returns the path step that leads to an entry.
func (n *Node) Step(index int) string {
	if n.Kind == Sequence {
		return strconv.Itoa(index)
	}
	return n.Entries[index].Name
}

// Walk visits n and all that is written under it, in the text's order. It does not follow aliases.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for i := range n.Entries {
		n.Entries[i].Value.Walk(visit)
	}
}

// EachEntry visits what is written under n, in the text's order. The steps are only valid during the visit.
func EachEntry(n *Node, steps []string, visit func([]string, *Entry)) {
	for i := range n.Entries {
		e, steps := &n.Entries[i], steps
		if !e.Merge {
			steps = append(steps, n.Step(i))
			visit(steps, e)
		}
		EachEntry(e.Value, steps, visit)
	}
}

// HasUsedAnchor reports whether an alias refers to n or to anything under it.
func HasUsedAnchor(n *Node) (found bool) {
	n.Walk(func(under *Node) { found = found || under.Shared })
	return found
}
