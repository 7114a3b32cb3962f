package manifest

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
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
	return cmp.Or(o.document.list, o.document).ignoredRules
}

func (s *Source) findIgnored() map[string][]lineRange {
	text := s.written
	if !strings.Contains(text, ignoreMarker) {
		return nil
	}
	ignored := map[string][]lineRange{}
	lineOf := func(at int) int { return s.index().Position(at).Line }
	start := 0
	for _, d := range s.Documents() {
		first, end := parse.FirstLine(d.Text), s.read.Back(d.at).End
		if first.Start == first.End {
			continue // its comments are above the next document's first key
		}
		head, next := d.written(first).Start, 0
		for _, comment := range d.ignoreComments(position.Between(start, end)) {
			scope := lineRange{lineOf(comment), lineOf(comment)}
			if comment < head {
				scope = lineRange{lineOf(head), lineOf(end - 1)}
			} else if position.StartsLine(text, comment) {
				if next <= comment {
					next = position.SkipSpace(text, comment)
				}
				scope = lineRange{lineOf(next), lineOf(next)}
			}
			for _, id := range ignoredRules(text[comment:position.LineEnd(text, comment)]) {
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
func (d *Document) ignoreComments(within position.Span) (comments []int) {
	text := d.source.written
	if !strings.Contains(within.Of(text), ignoreMarker) {
		return nil
	}
	var texts []position.Span // in which a "#" starts no comment
	parse.EachEntry(d.tree(), nil, func(_ []string, e *parse.Entry) {
		if texts = append(texts, d.written(e.Key)); e.Value.Kind == parse.BlockScalar {
			texts = append(texts, d.written(position.Between(min(e.Value.End, position.LineEnd(d.Text, e.Value.Start)), e.Value.End)))
		} else if e.Value.IsScalar() {
			texts = append(texts, d.written(e.Value.Span))
		}
	})
	for at := within.Start; at < within.End; at++ {
		if text[at] != '#' || at > 0 && !position.IsSpace(rune(text[at-1])) {
			continue
		}
		if i, _ := slices.BinarySearchFunc(texts, at, func(s position.Span, at int) int { return s.Start - at - 1 }); i > 0 && at < texts[i-1].End {
			continue
		}
		end := position.LineEnd(text, at)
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
	if !strings.HasSuffix(strings.TrimRight(before, " \t"), "#") || list == "" || !position.IsBlank(list[0]) {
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
