package manifest

import "strings"

// removeAll deletes the entry at a path, and any that it was hiding under the same key.
func (d *draft) removeAll(steps []string) bool {
	const mostRepeats = 8
	for range mostRepeats {
		e := d.root.find(steps)
		if e == nil {
			return true
		}
		if d.isAllThereIs(e) {
			return false
		}
		if ok := d.apply(removal(d.text, e)...); !ok || e.owner.kind == sequence {
			return ok
		}
	}
	return false
}

// isAllThereIs reports whether nothing would be left of the object without an entry.
func (d *draft) isAllThereIs(e *entry) bool { return e.owner == d.root && len(d.root.entries) == 1 }

// removal deletes an entry with the comment on its line. A collection that is left empty gets brackets.
func removal(text string, e *entry) []splice {
	n, at := e.owner, e.whole()
	i, _ := n.entryAt(at.start)
	lines := func() span {
		lines := span{lineStart(text, at.start), nextLine(text, at.end)}
		if lines.end == lineEnd(text, at.end) { // the last line has no break, so the one before it goes
			lines.start = len(strings.TrimSuffix(strings.TrimSuffix(text[:lines.start], "\n"), "\r"))
		}
		return lines
	}
	if n.flow {
		if len(n.entries) == 1 && !strings.Contains(text[n.start:at.start], "#") {
			return []splice{{span{n.start + 1, n.end - 1}, ""}}
		}
		var comma []splice
		if after := skipMark(text, at.end, ","); after > at.end {
			at.end = after
		} else if i > 0 {
			end := skipMark(text, n.entries[i-1].whole().end, ",")
			comma = []splice{{span{end - 1, end}, ""}}
		}
		if startsLine(text, at.start) && endsLine(text, at.end) {
			return append(comma, splice{lines(), ""})
		}
		if comma == nil && !endsLine(text, at.end) {
			return []splice{{span{at.start, skipBlanks(text, at.end)}, ""}}
		}
		return append(comma, splice{span{len(strings.TrimRight(text[:at.start], " \t")), at.end}, ""})
	}

	brackets := " {}"
	if n.kind == sequence {
		brackets = " []"
	}
	switch alone, first := len(n.entries) == 1, startsLine(text, at.start); {
	case alone && first && n.lead > 0:
		return []splice{{span{n.lead, n.lead}, brackets}, {lines(), ""}}
	case alone:
		return []splice{{at, brackets[1:]}}
	case first || i+1 == len(n.entries):
		return []splice{{lines(), ""}}
	}
	// The entry shares its line with a dash, which the next one takes over unless a comment lies between.
	at.end = lineEnd(text, at.end)
	if next := n.entries[i+1].key.start; strings.TrimSpace(text[at.end:next]) == "" {
		return []splice{{span{at.start, next}, ""}}
	}
	return []splice{{span{n.lead, at.end}, ""}}
}

// prune deletes the dispensable fields at and above a path that are left empty.
func (d *draft) prune(steps []string) bool {
	for ; len(steps) > 0 && isDispensable(steps[len(steps)-1]); steps = steps[:len(steps)-1] {
		e := d.root.find(steps)
		if e == nil {
			continue
		}
		if e.value.kind != mapping || len(e.value.entries) > 0 || e.value.shared || !endsLine(d.text, e.value.end) && !e.owner.flow {
			break
		}
		if !d.apply(removal(d.text, e)...) {
			return false
		}
	}
	return true
}
