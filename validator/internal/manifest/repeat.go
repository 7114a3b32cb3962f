package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// RepeatedKeys finds each key that a mapping holds twice, and each that a later merge key overrides.
func (o *Object) RepeatedKeys() []Remark {
	d := o.document
	// In a template, two conditions may each give the key.
	if !d.mayRepeat || d.covers != nil {
		return nil
	}
	if remark, ok := o.missingSeparator(); ok {
		return []Remark{remark}
	}
	var remarks []Remark
	check := func(steps []string, n *node) {
		if n.kind != mapping {
			return
		}
		seen := map[string]*entry{}
		for i := range n.entries {
			e := &n.entries[i]
			if !e.merge {
				// Keys that no-break spaces indent are not meant for one mapping, and are reported as pasted.
				if earlier := seen[e.name]; earlier != nil && !strings.ContainsFunc(e.name, isStray) {
					remarks = append(remarks, o.repeated(append(steps, e.name), earlier, e))
				}
				seen[e.name] = e
				continue
			}
			for _, source := range e.merged() {
				source.eachField(func(merged *entry) {
					if earlier := seen[merged.name]; earlier != nil {
						remarks = append(remarks, o.overridden(append(steps, merged.name), earlier, e))
						delete(seen, merged.name)
					}
				})
			}
		}
	}
	check(nil, o.node())
	eachEntry(o.node(), nil, func(steps []string, e *entry) { check(slices.Clip(steps), e.value) })
	return remarks
}

// missingSeparator sees two objects in a document that gives both apiVersion and kind twice.
func (o *Object) missingSeparator() (Remark, bool) {
	d, root := o.document, o.node()
	var again *entry
	seen := map[string]int{}
	for i, e := range root.entries {
		if seen[e.name]++; seen[e.name] > 1 && again == nil {
			again = &root.entries[i]
		}
	}
	if seen["apiVersion"] < 2 || seen["kind"] < 2 {
		return Remark{}, false
	}
	r := d.remarkf(pathOf(o.Value, []string{again.name}), again.key,
		"%s is given twice, so kubectl reads two objects as one and silently drops the first. ", phrase.Value(again.name))
	if o.steps != nil || root.flow {
		r.Message += "Make each an object of its own."
		return r, true
	}
	r.Message += `Put "---" before this line.`
	if at := lineStart(d.text, again.key.start); !anchored(root) {
		r.fix(`Add "---"`, false, splice{span{at, at}, separator + d.source.newline})
	}
	return r, true
}

func (o *Object) repeated(steps []string, earlier, later *entry) Remark {
	d := o.document
	line := d.lineOf(earlier.key.start)
	r := d.remarkf(pathOf(o.Value, steps), later.key, "%s is given twice. kubectl keeps this one and silently drops the one on line %d", phrase.Value(later.name), line)
	same := earlier.value.of(d.text) == later.value.of(d.text)
	switch {
	case same:
		r.Message += ", which is the same. Remove one."
	case earlier.value.isScalar() && earlier.value.kind != blockScalar && !earlier.value.isEmpty():
		r.Message += fmt.Sprintf(" (%s). Keep one.", phrase.Shorten(d.restOfLine(earlier.value.span).of(d.text)))
	default:
		r.Message += ", with all that is under it. Join them, or keep one."
	}
	if joined, ok := d.joined(earlier, later); ok && !same {
		r.fix("Join the two", false, joined...)
	}
	if !anchored(earlier.value) {
		r.fix(fmt.Sprintf("Remove the one on line %d", line), same, removal(d.text, earlier)...)
	}
	if !same && !anchored(later.value) {
		r.fix("Remove this one", false, removal(d.text, later)...)
	}
	return r
}

func (o *Object) overridden(steps []string, earlier, merge *entry) Remark {
	d := o.document
	r := d.remarkf(pathOf(o.Value, steps), earlier.key, `kubectl lets the "<<" on line %d override %s, because it comes later. Put "<<" first.`, d.lineOf(merge.key.start), phrase.Value(earlier.name))
	if first := &merge.owner.entries[0]; !merge.owner.flow && merge.value.kind == alias && merge.value.target.end < first.key.start {
		indent := strings.Repeat(" ", first.key.start-lineStart(d.text, first.key.start))
		moved := splice{span{first.key.start, first.key.start}, merge.whole().of(d.text) + d.source.newline + indent}
		r.fix(`Put "<<" first`, false, append(removal(d.text, merge), moved)...)
	}
	return r
}

// anchored reports whether an alias refers to n or to anything under it.
func anchored(n *node) (found bool) {
	n.walk(func(under *node) { found = found || under.shared })
	return found
}

// joined moves the lines under one key to the top of those under its repeat.
func (d *Document) joined(earlier, later *entry) ([]splice, bool) {
	a, b := earlier.value, later.value
	if a.kind != b.kind || a.kind < mapping || a.flow || b.flow || anchored(a) || !startsLine(d.text, a.start) || !startsLine(d.text, b.start) {
		return nil, false
	}
	if a.kind == mapping && slices.ContainsFunc(a.entries, func(e entry) bool { return e.merge || b.child(e.name) != nil }) {
		return nil, false
	}
	by := (b.start - lineStart(d.text, b.start)) - (a.start - lineStart(d.text, a.start))
	body := reindent("\n"+d.text[nextLine(d.text, a.lead):nextLine(d.text, a.end)], by)[1:]
	at := nextLine(d.text, b.lead)
	return append(removal(d.text, earlier), splice{span{at, at}, body}), true
}
