package manifest

import (
	"sort"
	"strconv"
	"sync"
)

type kind uint8

const (
	plainScalar kind = iota
	quotedScalar
	blockScalar
	alias
	mapping
	sequence
)

// node is a value as it is written. Its span leaves out any anchor or tag, and the comments around it.
type node struct {
	span
	// lead is where the room for the value starts: past the colon or the dash, and past any anchor or tag.
	lead int
	kind kind
	// flow is set for a collection in brackets.
	flow bool
	// shared is set when an alias refers to the node.
	shared  bool
	entries []entry
	target  *node
	// byName spares a search of a large mapping for each finding in it.
	byName func() map[string]*entry
}

// entry is a mapping's key with its value, or a list's item.
type entry struct {
	// key is the key with any anchor or tag; an item's dash; or, in brackets, the empty span before the item.
	key span
	// after is the offset past the colon or the dash.
	after int
	name  string
	merge bool
	value *node
	owner *node
}

// whole returns the entry from its key to the end of its value.
func (e *entry) whole() span { return span{e.key.start, max(e.after, e.value.end)} }

func (n *node) isScalar() bool { return n.kind < alias }

// isEmpty reports whether no value is written, which YAML reads as null.
func (n *node) isEmpty() bool { return n.kind == plainScalar && n.start == n.end }

func (n *node) resolved() *node {
	if n.kind == alias {
		return n.target
	}
	return n
}

// merged returns the mappings that a merge key brings in, the one that wins last.
func (e *entry) merged() []*node {
	if e.value.kind != sequence {
		return []*node{e.value.resolved()}
	}
	var sources []*node
	for i := len(e.value.entries) - 1; i >= 0; i-- {
		sources = append(sources, e.value.entries[i].value.resolved())
	}
	return sources
}

// child returns the entry that decides a key's or an index's value.
// kubectl's parser lets the last word stand, even where that is a merge key's.
func (n *node) child(step string) *entry {
	switch n = n.resolved(); {
	case n.kind == sequence:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.entries) {
			return &n.entries[i]
		}
	case n.byName != nil:
		return n.byName()[step]
	case n.kind == mapping:
		var found *entry
		n.eachField(func(e *entry) {
			if e.name == step {
				found = e
			}
		})
		return found
	}
	return nil
}

// eachField visits a mapping's entries, those that it merges in included, in the order in which they are read.
func (n *node) eachField(visit func(*entry)) {
	for i := range n.entries {
		if e := &n.entries[i]; e.merge {
			for _, source := range e.merged() {
				source.eachField(visit)
			}
		} else {
			visit(e)
		}
	}
}

// finish prepares a collection whose entries are all there.
func (n *node) finish() {
	large := len(n.entries) > 32
	for i := range n.entries {
		n.entries[i].owner = n
		large = large || n.entries[i].merge
	}
	if n.kind == mapping && large {
		n.byName = sync.OnceValue(func() map[string]*entry {
			byName := map[string]*entry{}
			n.eachField(func(e *entry) { byName[e.name] = e })
			return byName
		})
	}
}

// follow returns the entries along the steps, as far as they are written.
func (n *node) follow(steps []string) []*entry {
	var trail []*entry
	for _, step := range steps {
		e := n.child(step)
		if e == nil {
			break
		}
		trail, n = append(trail, e), e.value
	}
	return trail
}

// find returns the entry that the steps lead to, if it is written.
func (n *node) find(steps []string) *entry {
	if trail := n.follow(steps); len(trail) == len(steps) && len(trail) > 0 {
		return trail[len(trail)-1]
	}
	return nil
}

// entryAt returns the last entry that starts at or before an offset.
func (n *node) entryAt(offset int) (index int, ok bool) {
	index = sort.Search(len(n.entries), func(i int) bool { return n.entries[i].key.start > offset }) - 1
	return index, index >= 0
}

// step returns the path step that leads to an entry.
func (n *node) step(index int) string {
	if n.kind == sequence {
		return strconv.Itoa(index)
	}
	return n.entries[index].name
}

// walk visits n and all that is written under it, in the text's order. It does not follow aliases.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for i := range n.entries {
		n.entries[i].value.walk(visit)
	}
}
