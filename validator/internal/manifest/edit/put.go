package edit

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// styleIn returns the style for a new entry or value in a collection.
func (d *draft) styleIn(n *parse.Node) style {
	if !n.Flow {
		return style{unit: d.unit()}
	}
	quotesKeys := n.Kind == parse.Mapping && len(n.Entries) > 0 && d.text[n.Entries[0].Key.Start] == '"'
	return style{flow: true, json: d.json || quotesKeys}
}

// put writes a value at a path.
func (d *draft) put(steps []string, value piece) bool { return d.putField(steps, field{value: value}) }

func (d *draft) putField(steps []string, f field) bool {
	trail := d.root.Follow(steps)
	if len(trail) == len(steps) {
		return d.replace(trail[len(trail)-1], f.value)
	}
	rest, parent := steps[len(trail):], d.root
	if len(trail) > 0 {
		e := trail[len(trail)-1]
		if parent = e.Value.Resolved(); len(parent.Entries) == 0 {
			list := parent.Kind == parse.Sequence || parent.Kind != parse.Mapping && rest[0] == "0"
			return d.replace(e, collection{list, []field{nested(rest, list, f)}})
		}
	}
	f = nested(rest, parent.Kind == parse.Sequence, f)
	switch {
	case parent.Flow:
		return d.addToFlow(parent, f)
	case len(parent.Entries) == 0:
		return false
	}
	return d.addToBlock(parent, f)
}

// replace gives an entry another value. An anchor on the old one stays.
func (d *draft) replace(e *parse.Entry, value piece) bool {
	old, s := e.Value, d.styleIn(e.Owner)
	if l, ok := value.(literal); ok && old.Kind == parse.QuotedScalar {
		if text, ok := l.value.(string); ok {
			value = requoted(text, old.Of(d.text))
		}
	}
	s.flow = s.flow || old.Flow && len(old.Entries) > 0
	text := value.render(s)
	if e.Owner.Kind == parse.Sequence && !s.flow {
		text = afterDash(value, s)
	}
	if !e.Owner.Flow {
		text = reindent(text, d.column(e.Key.Start))
	}
	inline := old.Kind < parse.Mapping || old.Flow
	switch {
	case old.IsEmpty() && e.Owner.Kind == parse.Mapping && e.After == e.Key.End:
		return d.apply(old.Replace(":" + text))
	case strings.HasPrefix(text, "\n") && inline && old.Kind != parse.BlockScalar:
		// A comment after the old value stays on the key's line.
		end := position.LineEnd(d.text, old.End)
		return d.apply(position.Between(old.Lead, old.End).Delete(), position.Insert(end, text))
	case inline && !old.IsEmpty():
		return d.apply(old.Replace(strings.TrimPrefix(text, " ")))
	}
	return d.apply(position.Between(old.Lead, old.End).Replace(text))
}

// addToBlock puts a scalar after the scalars that open a mapping, where it is seen, and anything else last.
func (d *draft) addToBlock(n *parse.Node, f field) bool {
	column := d.column(n.Entries[0].Key.Start)
	text := f.text(d.styleIn(n))
	before := len(n.Entries)
	if !f.item && (f.key == "metadata" || !strings.Contains(text[len(f.comments):], "\n")) {
		for before = 0; before < len(n.Entries) && f.key != "apiVersion"; before++ {
			if e := n.Entries[before]; e.Value.Kind > parse.Alias || e.Value.Kind == parse.BlockScalar {
				break
			}
		}
	}
	if first := n.Entries[0].Key.Start; before == 0 && position.StartsLine(d.text, first) {
		at := position.LineStart(d.text, first)
		if f.key != "apiVersion" {
			at = d.commentsAbove(first)
		}
		return d.apply(position.Insert(at, reindent("\n"+text, column)[1:]+"\n"))
	}
	at := position.LineEnd(d.text, n.Entries[max(before, 1)-1].Whole().End)
	return d.apply(position.Insert(at, reindent("\n"+text, column)))
}

// addToFlow puts an entry last, on a line of its own if the one before has one.
func (d *draft) addToFlow(n *parse.Node, f field) bool {
	text := f.text(d.styleIn(n))
	if len(n.Entries) == 0 {
		return d.apply(position.Insert(n.Start+1, text))
	}
	last := n.Entries[len(n.Entries)-1].Whole()
	end := position.Between(last.End, last.End)
	if !position.StartsLine(d.text, last.Start) {
		return d.apply(end.Replace(", " + text))
	}
	text = "\n" + d.text[position.LineStart(d.text, last.Start):last.Start] + text
	switch at := position.LineEnd(d.text, last.End); {
	case at >= n.End || at == last.End:
		return d.apply(end.Replace("," + text))
	case parse.SkipMark(d.text, last.End, ",") > last.End:
		return d.apply(position.Insert(at, text+","))
	default:
		return d.apply(end.Replace(","), position.Insert(at, text))
	}
}
