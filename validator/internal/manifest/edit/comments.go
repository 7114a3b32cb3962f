package edit

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// commentsAbove returns where the comment lines start that stand right above an entry, indented as it is.
func (d *draft) commentsAbove(key int) int {
	at := position.LineStart(d.text, key)
	for indent := d.text[at:key]; at > 0; {
		above := position.LineStart(d.text, len(strings.TrimSuffix(d.text[:at-1], "\r")))
		// Above the first key of a document, a comment is about all of it.
		if !strings.HasPrefix(d.text[above:], indent+"#") || indent == "" {
			break
		}
		at = above
	}
	return at
}

// restoreComments puts back each comment of the first text that went with a removed line. It follows its line, if
// that was written again elsewhere, and otherwise gets a line of its own where the removed one stood.
func (d *draft) restoreComments(first string, comments []position.Span) bool {
	lost := map[string]int{}
	for _, c := range comments {
		lost[c.Of(first)]++
	}
	for _, c := range parse.Comments(d.text, d.root) {
		lost[c.Of(d.text)]--
	}
	var restored []position.Splice
	written := d.written()
	newLines := lineEnds(d.text, written)
	for i, s := range d.splices {
		for _, c := range comments {
			if c.Start < s.Start || c.Start >= s.End || lost[c.Of(first)] <= 0 {
				continue
			}
			lost[c.Of(first)]--
			line := strings.TrimSpace(first[position.LineStart(first, c.Start):c.Start])
			if ends := newLines[line]; line != "" && len(ends) > 0 {
				restored, newLines[line] = append(restored, position.Insert(ends[0], " "+c.Of(first))), ends[1:]
			} else {
				restored = append(restored, d.commentAt(written[i].Start, indentation(first, s.Span), c.Of(first)))
			}
		}
	}
	return len(restored) == 0 || d.apply(position.Disjoint(restored)...)
}

// written returns where each splice's text stands in the present text.
func (d *draft) written() (spans []position.Span) {
	grown := 0
	for _, s := range d.splices {
		spans = append(spans, position.Between(s.Start, s.Start+len(s.Text)).Shift(grown))
		grown += len(s.Text) - (s.End - s.Start)
	}
	return spans
}

// lineEnds maps the content of the lines within some spans to where those lines end.
func lineEnds(text string, spans []position.Span) map[string][]int {
	ends := map[string][]int{}
	for _, span := range spans {
		for at := span.Start; at < span.End; at = position.NextLine(text, at) {
			if line := position.TrimmedLine(text, at); line.End > at {
				ends[line.Of(text)] = append(ends[line.Of(text)], line.End)
			}
		}
	}
	return ends
}

// commentAt adds a comment above the line that holds an offset, or below it at the end of the text.
func (d *draft) commentAt(at int, indent, comment string) position.Splice {
	start := position.LineStart(d.text, at)
	if at == len(d.text) && start < at {
		return position.Insert(at, "\n"+indent+comment)
	}
	return position.Insert(start, indent+comment+"\n")
}

// indentation returns that of the first line with something of a span on it.
func indentation(text string, span position.Span) string {
	start := position.LineStart(text, span.End-len(strings.TrimLeft(span.Of(text), "\r\n")))
	return text[start:position.SkipBlanks(text, start)]
}

// hasComment reports whether a comment follows an entry on its last line.
func (d *draft) hasComment(e *parse.Entry) bool {
	return strings.HasPrefix(d.text[position.SkipBlanks(d.text, e.Whole().End):], "#")
}

// reordered gives a block list some of its own items in another order, by moving their lines, so that each keeps its comments.
func (d *draft) reordered(list *parse.Node, old, wanted any) (position.Splice, bool) {
	items, _ := old.([]any)
	order, _ := wanted.([]any)
	if len(order) == 0 || list.Kind != parse.Sequence || list.Flow || len(items) != len(list.Entries) || !position.StartsLine(d.text, list.Start) {
		return position.Splice{}, false
	}
	lines := func(i int) position.Span {
		e := &list.Entries[i]
		return position.Between(d.commentsAbove(e.Key.Start), position.LineEnd(d.text, e.Whole().End))
	}
	var texts []string
	used := map[int]bool{}
	for _, item := range order {
		i := slices.IndexFunc(items, func(candidate any) bool { return reflect.DeepEqual(candidate, item) })
		if i < 0 || used[i] || parse.HasUsedAnchor(list.Entries[i].Value) {
			return position.Splice{}, false
		}
		texts, used[i] = append(texts, lines(i).Of(d.text)), true
	}
	return position.Between(lines(0).Start, lines(len(items)-1).End).Replace(strings.Join(texts, "\n")), true
}
