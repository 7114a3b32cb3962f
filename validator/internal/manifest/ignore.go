package manifest

import (
	"slices"
	"sort"
	"strings"
)

const ignoreMarker = "jobsetcheck:ignore"

// lineRange holds both its ends.
type lineRange struct{ first, last int }

// Ignores reports whether a "# jobsetcheck:ignore RULE[,RULE]" comment switches a rule off at a line.
// The comment stands on that line, or alone above it, or above its document's first key.
// Call it once the documents are parsed.
func (s *Source) Ignores(ruleID string, line int) bool {
	ranges := s.ignored()[ruleID]
	after := sort.Search(len(ranges), func(i int) bool { return ranges[i].first > line })
	return after > 0 && line <= ranges[after-1].last
}

// IgnoredRule is one rule id in an ignore comment.
type IgnoredRule struct {
	ID   string
	Line int
}

// IgnoredRules returns what the ignore comments of the object's document name. A List's first item has them all.
func (o *Object) IgnoredRules() []IgnoredRule {
	if !o.first || o.Source.ignored() == nil {
		return nil
	}
	return o.document.ignoredRules
}

func (s *Source) findIgnored() map[string][]lineRange {
	text := s.written
	if !strings.Contains(text, ignoreMarker) {
		return nil
	}
	ignored := map[string][]lineRange{}
	lineOf := func(at int) int { return s.index().position(at).line }
	start := 0
	for _, d := range s.Documents() {
		first, end := d.firstLine(), s.read.back(d.at).end
		if first.start == first.end {
			continue // its comments are above the next document's first key
		}
		head, next := d.written(first).start, 0
		for _, comment := range d.ignoreComments(span{start, end}) {
			scope := lineRange{lineOf(comment), lineOf(comment)}
			if comment < head {
				scope = lineRange{lineOf(head), lineOf(end - 1)}
			} else if startsLine(text, comment) {
				if next <= comment {
					next = skipSpace(text, comment)
				}
				scope = lineRange{lineOf(next), lineOf(next)}
			}
			for _, id := range ignoredRules(text[comment:lineEnd(text, comment)]) {
				d.ignoredRules = append(d.ignoredRules, IgnoredRule{id, lineOf(comment)})
				if ranges := ignored[id]; len(ranges) == 0 || ranges[len(ranges)-1].last < scope.last {
					ignored[id] = append(ranges, scope)
				}
			}
		}
		start = end
	}
	return ignored
}

// ignoreComments returns where the comments with the marker start, in a span of the written text that ends with the document.
func (d *Document) ignoreComments(within span) (comments []int) {
	text := d.source.written
	if !strings.Contains(within.of(text), ignoreMarker) {
		return nil
	}
	var texts []span // in which a "#" starts no comment
	eachEntry(d.tree(), nil, func(_ []string, e *entry) {
		if texts = append(texts, d.written(e.key)); e.value.kind == blockScalar {
			texts = append(texts, d.written(span{min(e.value.end, lineEnd(d.text, e.value.start)), e.value.end}))
		} else if e.value.isScalar() {
			texts = append(texts, d.written(e.value.span))
		}
	})
	for at := within.start; at < within.end; at++ {
		if text[at] != '#' || at > 0 && !isSpace(rune(text[at-1])) {
			continue
		}
		if i, _ := slices.BinarySearchFunc(texts, at, func(s span, at int) int { return s.start - at - 1 }); i > 0 && at < texts[i-1].end {
			continue
		}
		end := lineEnd(text, at)
		if strings.Contains(text[at:end], ignoreMarker) {
			comments = append(comments, at)
		}
		at = end
	}
	return comments
}

// ignoredRules reads the list after the marker. Words after the list give a reason.
func ignoredRules(comment string) (ids []string) {
	before, list, _ := strings.Cut(comment, ignoreMarker)
	if !strings.HasSuffix(strings.TrimRight(before, " \t"), "#") || list == "" || !isBlank(list[0]) {
		return nil
	}
	for item := range strings.SplitSeq(list, ",") {
		words := strings.Fields(item)
		if len(words) > 0 {
			ids = append(ids, words[0])
		}
		if len(words) != 1 {
			break
		}
	}
	return ids
}
