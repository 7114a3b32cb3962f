package edit

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Scope returns the least text that parses alone and holds all that the requests touch,
// and the requests with their paths from there.
func Scope(text string, root *parse.Node, requests []Request) (position.Span, []Request) {
	common, removals := requests[0].Path, 0
	for _, r := range requests {
		if r.Op == OpRemove || r.Op == OpMove {
			removals++
		}
		for _, path := range [][]string{r.Path, r.To} {
			for path != nil && (len(common) >= len(path) || !slices.Equal(common, path[:len(common)])) {
				common = common[:len(common)-1]
			}
		}
	}
	trail := root.Follow(common)
	for depth := len(trail); depth > 0; depth-- {
		at, prefix, ok := excerpt(text, trail[depth-1], removals)
		if !ok {
			continue
		}
		scoped := slices.Clone(requests)
		for i, r := range scoped {
			scoped[i].Path = slices.Concat(prefix, r.Path[depth:])
			if r.To != nil {
				scoped[i].To = slices.Concat(prefix, r.To[depth:])
			}
		}
		return at, scoped
	}
	return position.Between(0, len(text)), requests
}

// excerpt returns the text of an entry's value, and the steps to the value within that text.
// It refuses a value that the removals could leave empty, or that anchors tie to the rest.
func excerpt(text string, e *parse.Entry, removals int) (at position.Span, steps []string, ok bool) {
	n, tied := e.Value, false
	if len(n.Entries) <= max(removals, 1) {
		return at, nil, false
	}
	n.Walk(func(under *parse.Node) { tied = tied || under.Kind == parse.Alias || under.Shared && under != n })
	if tied || n.Flow {
		return n.Span, nil, !tied && strings.Contains("[{", text[n.Start:n.Start+1])
	}
	at = position.Between(position.NextLine(text, n.Lead), position.SkipSpace(text, n.End))
	if at.End < len(text) {
		at.End = max(n.End, position.LineStart(text, at.End))
	}
	if at.Start <= n.Start {
		return at, nil, true
	}
	at.Start = position.LineStart(text, n.Start)
	return at, []string{"0"}, strings.TrimSpace(text[at.Start:n.Start]) == "-"
}
