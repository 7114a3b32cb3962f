package edit

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// removeAll deletes the entry at a path, and any that it was hiding under the same key.
func (d *draft) removeAll(steps []string) bool {
	const mostRepeats = 8
	for range mostRepeats {
		e := d.root.Find(steps)
		if e == nil {
			return true
		}
		if d.isAllThereIs(e) {
			return false
		}
		if ok := d.apply(Removal(d.text, e)...); !ok || e.Owner.Kind == parse.Sequence {
			return ok
		}
	}
	return false
}

// isAllThereIs reports whether nothing would be left of the object without an entry.
func (d *draft) isAllThereIs(e *parse.Entry) bool {
	return e.Owner == d.root && len(d.root.Entries) == 1
}

// Removal deletes an entry with the comment on its line. A collection that is left empty gets brackets.
func Removal(text string, e *parse.Entry) []position.Splice {
	n, at := e.Owner, e.Whole()
	i, _ := n.EntryAt(at.Start)
	lines := func() position.Span {
		lines := position.Between(position.LineStart(text, at.Start), position.NextLine(text, at.End))
		if lines.End == position.LineEnd(text, at.End) { // the last line has no break, so the one before it goes
			lines.Start = len(strings.TrimSuffix(strings.TrimSuffix(text[:lines.Start], "\n"), "\r"))
		}
		return lines
	}
	if n.Flow {
		if len(n.Entries) == 1 && !strings.Contains(text[n.Start:at.Start], "#") {
			return []position.Splice{position.Between(n.Start+1, n.End-1).Delete()}
		}
		var comma []position.Splice
		if after := parse.SkipMark(text, at.End, ","); after > at.End {
			at.End = after
		} else if i > 0 {
			end := parse.SkipMark(text, n.Entries[i-1].Whole().End, ",")
			comma = []position.Splice{position.Between(end-1, end).Delete()}
		}
		if position.StartsLine(text, at.Start) && position.EndsLine(text, at.End) {
			return append(comma, lines().Delete())
		}
		if comma == nil && !position.EndsLine(text, at.End) {
			return []position.Splice{position.Between(at.Start, position.SkipBlanks(text, at.End)).Delete()}
		}
		return append(comma, position.Between(len(strings.TrimRight(text[:at.Start], " \t")), at.End).Delete())
	}

	brackets := " {}"
	if n.Kind == parse.Sequence {
		brackets = " []"
	}
	switch alone, first := len(n.Entries) == 1, position.StartsLine(text, at.Start); {
	case alone && first && n.Lead > 0:
		return []position.Splice{position.Insert(n.Lead, brackets), lines().Delete()}
	case alone:
		return []position.Splice{at.Replace(brackets[1:])}
	case first || i+1 == len(n.Entries):
		return []position.Splice{lines().Delete()}
	}
	// The entry shares its line with a dash, which the next one takes over unless a comment lies between.
	at.End = position.LineEnd(text, at.End)
	if next := n.Entries[i+1].Key.Start; strings.TrimSpace(text[at.End:next]) == "" {
		return []position.Splice{position.Between(at.Start, next).Delete()}
	}
	return []position.Splice{position.Between(n.Lead, at.End).Delete()}
}

// prune deletes the dispensable fields at and above a path that are left empty, unless their line has a comment.
func (d *draft) prune(steps []string) bool {
	for ; len(steps) > 0 && isOptionalWhenEmpty(steps[len(steps)-1]); steps = steps[:len(steps)-1] {
		e := d.root.Find(steps)
		if e == nil {
			continue
		}
		if e.Value.Kind != parse.Mapping || len(e.Value.Entries) > 0 || e.Value.Shared || !position.EndsLine(d.text, e.Value.End) && !e.Owner.Flow {
			break
		}
		if d.hasComment(e) && !e.Owner.Flow {
			break
		}
		if !d.apply(Removal(d.text, e)...) {
			return false
		}
	}
	return true
}
