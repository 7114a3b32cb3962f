package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/edit"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

func indentOf(text string, line position.Span) int {
	return line.Start - position.LineStart(text, line.Start)
}

// lineAbove returns the nearest line above that is not empty or a comment.
func lineAbove(text string, line position.Span) (position.Span, bool) {
	for start := position.LineStart(text, line.Start); start > 0; start = position.LineStart(text, start-1) {
		if line = position.TrimmedLine(text, start-1); line.End > line.Start && text[line.Start] != '#' {
			return line, true
		}
	}
	return position.Span{}, false
}

// lineProblem explains the mistakes that are made within a line, or in its indentation.
func (d Document) lineProblem(line position.Span, cause string) *Problem {
	parts := parse.GuessLine(d.Text, line)
	value := parts.Value.Of(d.Text)
	quote := func(format string, args ...any) *Problem {
		return problemf(parts.Value, format, args...).offer("Put the value in quotes", false, parts.Value.Replace(edit.Quoted(value)))
	}
	is := func(words string) bool { return strings.Contains(cause, words) }
	switch {
	case strings.HasPrefix(parse.FirstLine(d.Text).Of(d.Text), "%"):
		return problemf(parse.FirstLine(d.Text), `kubectl cuts a file at each "---", and so cannot read a directive above one. Remove this line.`)
	case is("could not find expected ':'"):
		return d.colonProblem(d.contextLine(line))
	case is("escape"), is("hexdecimal"):
		return problemf(line, `In double quotes a backslash starts an escape, and this line has one that YAML does not know. Write \\, or use single quotes.`)
	case value == "":
	case is("cannot start any token") && strings.Contains("@`%", value[:1]), is("alphabetic or numeric") && strings.Contains("*&", value[:1]),
		is("comment or line break") && strings.Contains("|>", value[:1]),
		is("sequence entries are not allowed") && value[0] == '-' && parts.Key.End > parts.Key.Start:
		return quote("YAML gives %q a meaning at the start of a value. Put the value in quotes, or move a list or a block of text to the next line.", value[:1])
	case strings.Contains(`"'`, value[:1]):
		if end := parse.QuotedEnd(d.Text, parts.Value.Start); end < line.End && !position.EndsLine(d.Text, end) && d.Text[end] != ':' {
			return quote("Text follows the closing quote. Put the whole value in one pair of quotes, and escape those inside it.")
		}
	case is("mapping values are not allowed") && parts.Key.End > parts.Key.Start && strings.Contains(value+" ", ": "):
		return quote(`This value holds a colon and a space, so YAML looks for another key in it. Put it in quotes, or start a new line for the next key.`)
	}
	if !is("mapping values are not allowed") && !is("expected key") && !is("expected '-'") && !is("sequence entries are not allowed") {
		return nil
	}
	if above, ok := lineAbove(d.Text, line); ok {
		if p := d.dashProblem(above); p != nil {
			return p
		}
		if is("mapping values") && parse.IsBare(d.Text, above) {
			// Bare lines run together into one value, and the first is the one out of place.
			for higher, ok := lineAbove(d.Text, above); ok && parse.IsBare(d.Text, higher) && above.Of(d.Text)[0] != '-'; higher, ok = lineAbove(d.Text, higher) {
				above = higher
			}
			return d.colonProblem(above)
		}
	}
	return d.indentProblem(line)
}

// colonProblem is for a line that stands where a key should.
func (d Document) colonProblem(line position.Span) *Problem {
	value := parse.GuessLine(d.Text, line).Value
	text := value.Of(d.Text)
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
		return problemf(line, `kubectl does not read this as a comment. Start it with "#" in YAML, or remove it from JSON.`)
	}
	if key, _, ok := strings.Cut(text, ":"); ok && !strings.ContainsAny(key, " \t") {
		at := value.Start + len(key) + 1
		p := problemf(line, "A key's colon needs a space after it. Write %s.", phrase.Value(key+": "+text[len(key)+1:]))
		return p.offer("Add the space", false, position.Insert(at, " "))
	}
	if p := d.dashProblem(line); p != nil {
		return p
	}
	p := problemf(line, `%s stands where a key should, but has no colon. Write "key: value", or indent the line if it goes on from the one above.`,
		phrase.Value(text))
	if words := strings.Fields(text); (len(words) == 1 || len(words) == 2) && unicode.IsLetter(rune(text[0])) {
		at := value.Start + len(words[0])
		p.offer("Add the colon", false, position.Insert(at, ":"))
	}
	return p
}

// dashProblem is for a line such as "-name: a". It returns nil for any other.
func (d Document) dashProblem(line position.Span) *Problem {
	if text := line.Of(d.Text); len(text) < len("-a") || text[0] != '-' || !unicode.IsLetter(rune(text[1])) {
		return nil
	}
	p := problemf(line, "A list item's dash needs a space after it. Add one.")
	return p.offer("Add the space", false, position.Insert(line.Start+1, " "))
}

// indentProblem is for a line that does not line up with what it could belong to.
func (d Document) indentProblem(line position.Span) *Problem {
	indent, isItem := indentOf(d.Text, line), strings.HasPrefix(line.Of(d.Text)+" ", "- ")
	// These are the nearest columns, on either side, at which a key or an item like this one is still open.
	deeper, shallower, level := -1, -1, len(d.Text)
	for above, ok := lineAbove(d.Text, line); ok && shallower < 0 && level > 0; above, ok = lineAbove(d.Text, above) {
		dash, column := indentOf(d.Text, above), indentOf(d.Text, parse.GuessLine(d.Text, above).Content)
		fits := !isItem || column > dash
		if isItem {
			column = dash
		}
		if fits && column < level && column > indent {
			deeper = column
		} else if fits && column < level && column < indent {
			shallower = column
		}
		level = min(level, dash)
	}
	p := problemf(line, "This line is indented by %s, which does not fit the lines above it.", phrase.Count(indent, "space"))
	if indent == 0 {
		p.Message = "This line is not indented, which does not fit the lines above it."
	}
	var choices []string
	for _, column := range []int{shallower, deeper} {
		if column >= 0 {
			choices = append(choices, strconv.Itoa(column))
			p.offer("Indent by "+phrase.Count(column, "space"), false, position.Between(line.Start-indent, line.Start).Replace(strings.Repeat(" ", column)))
		}
	}
	if len(choices) == 0 {
		p.Message += " Line it up with the keys or items that it belongs with; one level cannot hold both."
	} else {
		p.Message += fmt.Sprintf(" Indent it by %s, or fix the line before it.", phrase.Or(choices))
	}
	return p
}
