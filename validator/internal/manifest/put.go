package manifest

import "strings"

// styleIn returns the style for a new entry or value in a collection.
func (d *draft) styleIn(n *node) style {
	if !n.flow {
		return style{unit: d.unit()}
	}
	quotesKeys := n.kind == mapping && len(n.entries) > 0 && d.text[n.entries[0].key.start] == '"'
	return style{flow: true, json: d.json || quotesKeys}
}

// put writes a value at a path.
func (d *draft) put(steps []string, value piece) bool { return d.putField(steps, field{value: value}) }

func (d *draft) putField(steps []string, f field) bool {
	trail := d.root.follow(steps)
	if len(trail) == len(steps) {
		return d.replace(trail[len(trail)-1], f.value)
	}
	rest, parent := steps[len(trail):], d.root
	if len(trail) > 0 {
		e := trail[len(trail)-1]
		if parent = e.value.resolved(); len(parent.entries) == 0 {
			list := parent.kind == sequence || parent.kind != mapping && rest[0] == "0"
			return d.replace(e, collection{list, []field{nested(rest, list, f)}})
		}
	}
	f = nested(rest, parent.kind == sequence, f)
	switch {
	case parent.flow:
		return d.addToFlow(parent, f)
	case len(parent.entries) == 0:
		return false
	}
	return d.addToBlock(parent, f)
}

// replace gives an entry another value. An anchor on the old one stays.
func (d *draft) replace(e *entry, value piece) bool {
	old, s := e.value, d.styleIn(e.owner)
	if l, ok := value.(literal); ok && old.kind == quotedScalar {
		if text, ok := l.value.(string); ok {
			value = requoted(text, old.of(d.text))
		}
	}
	s.flow = s.flow || old.flow && len(old.entries) > 0
	text := value.render(s)
	if e.owner.kind == sequence && !s.flow {
		text = afterDash(value, s)
	}
	if !e.owner.flow {
		text = reindent(text, d.column(e.key.start))
	}
	inline := old.kind < mapping || old.flow
	switch {
	case old.isEmpty() && e.owner.kind == mapping && e.after == e.key.end:
		return d.apply(splice{old.span, ":" + text})
	case strings.HasPrefix(text, "\n") && inline && old.kind != blockScalar:
		// A comment after the old value stays on the key's line.
		end := lineEnd(d.text, old.end)
		return d.apply(splice{span{old.lead, old.end}, ""}, splice{span{end, end}, text})
	case inline && !old.isEmpty():
		return d.apply(splice{old.span, strings.TrimPrefix(text, " ")})
	}
	return d.apply(splice{span{old.lead, old.end}, text})
}

// addToBlock puts a scalar after the scalars that open a mapping, where it is seen, and anything else last.
func (d *draft) addToBlock(n *node, f field) bool {
	column := d.column(n.entries[0].key.start)
	text := f.text(d.styleIn(n))
	before := len(n.entries)
	if !f.item && (f.key == "metadata" || !strings.Contains(text[len(f.comments):], "\n")) {
		for before = 0; before < len(n.entries) && f.key != "apiVersion"; before++ {
			if e := n.entries[before]; e.value.kind > alias || e.value.kind == blockScalar {
				break
			}
		}
	}
	if first := n.entries[0].key.start; before == 0 && startsLine(d.text, first) {
		at := lineStart(d.text, first)
		if f.key != "apiVersion" {
			at = d.commentsAbove(first)
		}
		return d.apply(splice{span{at, at}, reindent("\n"+text, column)[1:] + "\n"})
	}
	at := lineEnd(d.text, n.entries[max(before, 1)-1].whole().end)
	return d.apply(splice{span{at, at}, reindent("\n"+text, column)})
}

// addToFlow puts an entry last, on a line of its own if the one before has one.
func (d *draft) addToFlow(n *node, f field) bool {
	text := f.text(d.styleIn(n))
	if len(n.entries) == 0 {
		return d.apply(splice{span{n.start + 1, n.start + 1}, text})
	}
	last := n.entries[len(n.entries)-1].whole()
	end := span{last.end, last.end}
	if !startsLine(d.text, last.start) {
		return d.apply(splice{end, ", " + text})
	}
	text = "\n" + d.text[lineStart(d.text, last.start):last.start] + text
	switch at := lineEnd(d.text, last.end); {
	case at >= n.end || at == last.end:
		return d.apply(splice{end, "," + text})
	case skipMark(d.text, last.end, ",") > last.end:
		return d.apply(splice{span{at, at}, text + ","})
	default:
		return d.apply(splice{end, ","}, splice{span{at, at}, text})
	}
}

// commentsAbove returns where the comment lines start that stand right above an entry, indented as it is.
func (d *draft) commentsAbove(key int) int {
	at := lineStart(d.text, key)
	for indent := d.text[at:key]; at > 0; {
		above := lineStart(d.text, len(strings.TrimSuffix(d.text[:at-1], "\r")))
		// Above the first key of a document, a comment is about all of it.
		if !strings.HasPrefix(d.text[above:], indent+"#") || indent == "" {
			break
		}
		at = above
	}
	return at
}
