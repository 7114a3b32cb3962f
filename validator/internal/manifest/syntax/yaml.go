package syntax

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

func (d Document) separatorProblem() *Problem {
	return problemf(position.TrimmedLine(d.Text, 0), `A line that starts with "---" ends a document, and kubectl allows only a comment after it. `+
		`Put the rest on a line of its own, or remove it.`)
}

// Describe says in our words what a parser found, on the line that must change.
func (d Document) Describe(err error) *Problem {
	if errors.Is(err, parse.ErrSeparator) {
		return d.separatorProblem()
	}
	if errors.Is(err, parse.ErrTooManyValues) {
		return d.valuesProblem()
	}
	if excess, ok := errors.AsType[parse.AliasError](err); ok {
		return d.aliasProblem(excess.At)
	}
	if errors.Is(err, parse.ErrTooDeep) || strings.Contains(err.Error(), "exceeded max depth") {
		return d.depthProblem()
	}
	if errors.Is(err, parse.ErrLongPath) {
		return d.pathProblem()
	}
	if d.Format == parse.AsBrokenJSON || d.Format == parse.AsFailedJSON && strings.IndexAny(strings.TrimLeft(d.Text, "{ \t\r\n"), `"/`) == 0 {
		if p := d.jsonProblem(); p != nil {
			return p
		}
	}
	line, cause := splitError(err)
	if p := d.valueProblem(cause); p != nil {
		return p
	}
	at := d.line(line)
	if p := d.unclosed(at, cause); p != nil {
		return p
	}
	if p := d.lineProblem(at, cause); p != nil {
		return p
	}
	return problemf(at, "This line is not valid YAML: %s.", phrase.Shorten(cause))
}

// splitError returns the line of a YAML library's error, counted from 1, and its words.
func splitError(err error) (line int, cause string) {
	cause = strings.TrimPrefix(err.Error(), "yaml: ")
	rest, ok := strings.CutPrefix(cause, "line ")
	if !ok {
		return 1, cause
	}
	number, cause, _ := strings.Cut(rest, ": ")
	line, _ = strconv.Atoi(number)
	// The scanner counts lines from 1, but the parser, whose problems these are, from 0.
	for _, words := range []string{"expected key", "expected '-'", "expected ','", "expected node", "expected <", "tag handle", "YAML document"} {
		if strings.Contains(cause, words) {
			return line + 1, cause
		}
	}
	return line, cause
}

// line returns the text on a line as the parser counts them, or on the last line before it that has any.
func (d Document) line(number int) position.Span {
	at := position.LineEnd(d.Text, parse.LineOffset(d.Text, number))
	return position.TrimmedLine(d.Text, len(strings.TrimRight(d.Text[:at], " \t\r\n")))
}

// contextLine returns the line on which the thing starts that the parser was reading when it failed.
// Only the newer library tells, and never of its first line.
func (d Document) contextLine(otherwise position.Span) position.Span {
	var ignored yaml.Node
	if err := yaml.Unmarshal([]byte("\n"+d.Text), &ignored); err != nil {
		line, _ := splitError(err)
		return d.line(line - 1)
	}
	return otherwise
}

// unclosed looks for a quote or a bracket that was left open, which the parser only notices further on.
func (d Document) unclosed(at position.Span, cause string) *Problem {
	const reach = 200
	quote := func(line position.Span) *Problem {
		value := parse.GuessLine(d.Text, line).Value
		p := problemf(line, "A quote on this line is never closed. Close it.")
		if value.End > value.Start && strings.Contains(`"'`, d.Text[value.Start:value.Start+1]) {
			p.offer("Close the quote", false, position.Insert(value.End, d.Text[value.Start:value.Start+1]))
		}
		return p
	}
	atEnd := strings.Contains(cause, "unexpected end of stream") || strings.Contains(cause, "unexpected document indicator")
	if atEnd {
		at = d.contextLine(at)
	}
	for line, i := at, 0; i < reach && position.LineStart(d.Text, line.Start) > 0; i++ {
		line = position.TrimmedLine(d.Text, position.LineStart(d.Text, line.Start)-1)
		if value := parse.GuessLine(d.Text, line).Value; value.End > value.Start && strings.Contains(`"'`, d.Text[value.Start:value.Start+1]) {
			// A string that ends a line is most likely meant to end there.
			if end := parse.QuotedEnd(d.Text, value.Start); end > at.Start && end <= at.End && !position.EndsLine(d.Text, end) {
				return quote(line)
			}
		}
	}
	if atEnd {
		return quote(at)
	}
	if closer, ok := strings.CutPrefix(cause, "did not find expected ',' or "); ok {
		opened := d.contextLine(at)
		closer = strings.Trim(closer, "'")
		if !strings.Contains(d.Text[opened.Start:], closer) ||
			opened != at && indentOf(d.Text, at) <= indentOf(d.Text, opened) && !strings.HasPrefix(at.Of(d.Text), closer) {
			p, end := problemf(opened, "A bracket on this line is never closed. Add %q.", closer), parse.GuessLine(d.Text, opened).Value.End
			return p.offer(fmt.Sprintf("Add %q", closer), false, position.Insert(end, closer))
		}
		return problemf(at, "A comma or %q is missing here or just before, inside the brackets from line %d. "+
			"A value in brackets that holds any of , [ ] { } needs quotes.", closer, d.LineOf(opened.Start))
	}
	return nil
}
