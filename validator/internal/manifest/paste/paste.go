// Package paste recognises what copying from a web page, a chat or a terminal does to a manifest, and undoes it.
package paste

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Cleanup undoes one kind of change that text goes through on its way from a web page, a chat or a terminal.
type Cleanup struct {
	Message, Title string
	// Safe is set where the cleanup is the one right answer.
	Safe bool
	// At is what to point at, if not the first splice.
	At      position.Span
	Splices []position.Splice
}

// Cleanups returns each cleanup that would change a text. Whether it helps is for the caller to try.
func Cleanups(text string) (found []Cleanup) {
	for _, find := range []func(string) Cleanup{
		markdownFence, shellWrapper, gutter, indentedSeparator, terminalColours, straySpaces, curlyQuotes, typographicDashes, wideColons, indentingTabs,
	} {
		if r := find(text); len(r.Splices) > 0 {
			r.At = cmp.Or(r.At, r.Splices[0].Span)
			found = append(found, r)
		}
	}
	return found
}

// lines returns the span of each line, with its break.
func lines(text string) (all []position.Span) {
	for at := 0; at < len(text); at = all[len(all)-1].End {
		all = append(all, position.Between(at, position.NextLine(text, at)))
	}
	return all
}

func terminalColours(text string) Cleanup {
	r := Cleanup{Message: "This text holds a terminal's colour codes. Remove them, or print it again without colour.", Title: "Remove the colour codes",
		Safe: true}
	for _, at := range pastePatterns().colour.FindAllStringIndex(text, -1) {
		r.Splices = append(r.Splices, position.Between(at[0], at[1]).Delete())
	}
	return r
}

// indentingTabs tries the usual tab widths, and takes the first with which the text parses.
func indentingTabs(text string) (r Cleanup) {
	if !strings.Contains(text, "\t") {
		return r
	}
	for _, width := range []int{2, 4, 8} {
		attempt := Cleanup{Message: "This line is indented with a tab, and YAML allows only spaces. Replace the tabs.",
			Title: fmt.Sprintf("Replace each tab with %d spaces", width)}
		script := -1 // the indentation of the key whose block of text is being passed
		for _, line := range lines(text) {
			content := position.TrimmedLine(text, line.Start)
			indent := text[line.Start:content.Start]
			if spaces := len(indent) - len(strings.TrimLeft(indent, " ")); script >= 0 && (spaces > script || content.Start == content.End) {
				continue // a script may indent with tabs
			}
			parts := parse.GuessLine(text, content)
			if script = -1; strings.IndexAny(parts.Value.Of(text), "|>") == 0 && !strings.Contains(indent, "\t") {
				script = len(indent)
			}
			if strings.Contains(indent, "\t") {
				attempt.Splices = append(attempt.Splices, position.Between(line.Start, content.Start).Replace(strings.ReplaceAll(indent, "\t", strings.Repeat(" ", width))))
			}
		}
		if len(attempt.Splices) == 0 {
			return r
		}
		if _, err := parse.YAMLTree(position.NewRewrite(text, attempt.Splices).Text); err == nil {
			return attempt
		} else if width == 2 {
			r = attempt
		}
	}
	return r
}
