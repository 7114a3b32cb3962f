package manifest

import (
	"reflect"
	"slices"
	"strings"
)

// move carries an entry to another path. It never overwrites a different value, but joins two mappings.
func (d *draft) move(r request, want any) (any, bool) {
	e, value := d.root.find(r.path), valueAt(want, r.path)
	if slices.Equal(r.path, r.to) || d.sharedAbove(r.path) != d.sharedAbove(r.to) {
		return nil, false
	}
	after := without(want, r.path)
	if there := valueAt(after, r.to); reflect.DeepEqual(there, value) && there != nil {
		return after, d.removeAll(r.path)
	} else if fields, isMap := there.(map[string]any); len(fields) > 0 && e.value.kind == mapping {
		return d.join(r, want)
	} else if there != nil && (!isMap || len(fields) > 0) {
		return nil, false
	}
	after, ok := withValue(after, r.to, value)
	if !ok {
		return nil, false
	}

	last := len(r.path) - 1
	if r.renames() && e.owner.kind == mapping && d.root.find(r.to) == nil {
		key := d.styleIn(e.owner).spell(r.to[last])
		if d.text[e.key.start] == '"' {
			key = quoted(r.to[last])
		}
		return after, d.apply(splice{e.key, key})
	}
	if d.isAllThereIs(e) {
		return nil, false
	}
	f, splices := d.lift(e, value), removal(d.text, e)
	if d.landsInFlow(r.to) {
		// Brackets have no room for the comments, so they stay.
		if comment := d.text[e.whole().end:lineEnd(d.text, e.whole().end)]; !e.owner.flow && startsLine(d.text, e.key.start) && strings.Contains(comment, "#") {
			splices[len(splices)-1] = splice{span{e.key.start, skipBlanks(d.text, e.whole().end)}, ""}
		}
	} else if f.comments != "" {
		splices[len(splices)-1].start -= lineStart(d.text, e.key.start) - d.commentsAbove(e.key.start)
	}
	return after, d.apply(splices...) && (e.owner.kind == sequence || d.removeAll(r.path)) && d.putField(r.to, f)
}

// join moves a mapping's entries, one by one, into the mapping that is already at the other path.
func (d *draft) join(r request, want any) (any, bool) {
	for _, e := range d.root.find(r.path).value.entries {
		one := request{op: OpMove, path: append(slices.Clip(r.path), e.name), to: append(slices.Clip(r.to), e.name)}
		var ok bool
		if want, ok = d.carryOut(one, want); !ok {
			return nil, false
		}
	}
	return without(want, r.path), d.removeAll(r.path)
}

// sharedAbove returns the innermost anchored collection that holds the entry at a path, or would hold it.
// Moving an entry out of it, or into it, would change its other uses in another way than this one.
func (d *draft) sharedAbove(steps []string) (shared *node) {
	for i, e := range d.root.follow(steps) {
		if e.owner.shared {
			shared = e.owner
		}
		if i < len(steps)-1 && e.value.resolved().shared {
			shared = e.value.resolved()
		}
	}
	return shared
}

func (d *draft) landsInFlow(steps []string) bool {
	n := d.root
	for _, e := range d.root.follow(steps[:len(steps)-1]) {
		if len(e.value.resolved().entries) > 0 {
			n = e.value.resolved()
		}
	}
	return n.flow
}

// lifted is a value that is taken from the text, with its comments.
type lifted struct {
	block, flow string // as render returns them; empty if it cannot be written so
	value       any
}

func (l lifted) render(s style) string {
	switch {
	case s.flow && l.flow != "":
		return l.flow
	case !s.flow && l.block != "":
		return l.block
	}
	return literal{l.value}.render(s)
}

func (d *draft) lift(e *entry, value any) field {
	l, f, n := lifted{value: value}, field{}, e.value
	if text := n.of(d.text); n.flow || n.kind == alias || n.kind == quotedScalar || n.kind == plainScalar && !strings.ContainsAny(text, ",[]{}:?\r\n") {
		l.flow = " " + strings.TrimLeft(d.text[e.after:max(e.after, n.end)], " \t")
	}
	if e.owner.flow || e.owner.kind == sequence {
		if !strings.ContainsAny(l.flow, "\r\n") {
			l.block = l.flow
		}
	} else {
		column := d.column(e.key.start)
		l.block = reindent(strings.ReplaceAll(d.text[e.after:lineEnd(d.text, e.whole().end)], "\r\n", "\n"), -column)
		if startsLine(d.text, e.key.start) {
			f.comments = reindent("\n"+d.text[d.commentsAbove(e.key.start):lineStart(d.text, e.key.start)], -column)[1:]
		}
	}
	f.value = l
	return f
}
