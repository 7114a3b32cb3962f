package manifest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

func (d *Document) separatorFault() *Fault {
	return d.faultf(Syntax, trimmedLine(d.text, 0), `A line that starts with "---" ends a document, and kubectl allows only a comment after it. `+
		`Put the rest on a line of its own, or remove it.`)
}

// syntaxFault says in our words what a parser found, on the line that must change.
func (d *Document) syntaxFault(err error) *Fault {
	if errors.Is(err, errTooDeep) || strings.Contains(err.Error(), "exceeded max depth") {
		return d.depthFault()
	}
	if errors.Is(err, errLongPath) {
		return d.pathFault()
	}
	if d.format == asBrokenJSON || d.format == asFailedJSON && strings.IndexAny(strings.TrimLeft(d.text, "{ \t\r\n"), `"/`) == 0 {
		if fault := d.jsonFault(); fault != nil {
			return fault
		}
	}
	line, problem := splitError(err)
	if fault := d.valueFault(problem); fault != nil {
		return fault
	}
	at := d.line(line)
	if fault := d.unclosed(at, problem); fault != nil {
		return fault
	}
	if fault := d.lineFault(at, problem); fault != nil {
		return fault
	}
	return d.faultf(Syntax, at, "This line is not valid YAML: %s.", phrase.Shorten(problem))
}

// splitError returns the line of a YAML library's error, counted from 1, and its words.
func splitError(err error) (line int, problem string) {
	problem = strings.TrimPrefix(err.Error(), "yaml: ")
	rest, ok := strings.CutPrefix(problem, "line ")
	if !ok {
		return 1, problem
	}
	number, problem, _ := strings.Cut(rest, ": ")
	line, _ = strconv.Atoi(number)
	// The scanner counts lines from 1, but the parser, whose problems these are, from 0.
	for _, words := range []string{"expected key", "expected '-'", "expected ','", "expected node", "expected <", "tag handle", "YAML document"} {
		if strings.Contains(problem, words) {
			return line + 1, problem
		}
	}
	return line, problem
}

// line returns the text on a line as the parser counts them, or on the last line before it that has any.
func (d *Document) line(number int) span {
	b := builder{text: d.text, cursor: position{0, 1, 1}}
	at := lineEnd(d.text, b.seek(&yaml.Node{Line: number, Column: 1}))
	return trimmedLine(d.text, len(strings.TrimRight(d.text[:at], " \t\r\n")))
}

// contextLine returns the line on which the thing starts that the parser was reading when it failed.
// Only the newer library tells, and never of its first line.
func (d *Document) contextLine(otherwise span) span {
	var ignored yaml.Node
	if err := yaml.Unmarshal([]byte("\n"+d.text), &ignored); err != nil {
		line, _ := splitError(err)
		return d.line(line - 1)
	}
	return otherwise
}

// unclosed looks for a quote or a bracket that was left open, which the parser only notices further on.
func (d *Document) unclosed(at span, problem string) *Fault {
	const reach = 200
	quote := func(line span) *Fault {
		value := splitLine(d.text, line).value
		fault := d.faultf(Syntax, line, "A quote on this line is never closed. Close it.")
		if value.end > value.start && strings.Contains(`"'`, d.text[value.start:value.start+1]) {
			d.offer(fault, "Close the quote", false, splice{span{value.end, value.end}, d.text[value.start : value.start+1]})
		}
		return fault
	}
	atEnd := strings.Contains(problem, "unexpected end of stream") || strings.Contains(problem, "unexpected document indicator")
	if atEnd {
		at = d.contextLine(at)
	}
	for line, i := at, 0; i < reach && lineStart(d.text, line.start) > 0; i++ {
		line = trimmedLine(d.text, lineStart(d.text, line.start)-1)
		if value := splitLine(d.text, line).value; value.end > value.start && strings.Contains(`"'`, d.text[value.start:value.start+1]) {
			// A string that ends a line is most likely meant to end there.
			if end := quotedEnd(d.text, value.start); end > at.start && end <= at.end && !endsLine(d.text, end) {
				return quote(line)
			}
		}
	}
	if atEnd {
		return quote(at)
	}
	if closer, ok := strings.CutPrefix(problem, "did not find expected ',' or "); ok {
		opened := d.contextLine(at)
		closer = strings.Trim(closer, "'")
		if !strings.Contains(d.text[opened.start:], closer) || opened != at && indentOf(d.text, at) <= indentOf(d.text, opened) && !strings.HasPrefix(at.of(d.text), closer) {
			fault, end := d.faultf(Syntax, opened, "A bracket on this line is never closed. Add %q.", closer), splitLine(d.text, opened).value.end
			return d.offer(fault, fmt.Sprintf("Add %q", closer), false, splice{span{end, end}, closer})
		}
		return d.faultf(Syntax, at, "A comma or %q is missing here or just before, inside the brackets from line %d. "+
			"A value in brackets that holds any of , [ ] { } needs quotes.", closer, d.lineOf(opened.start))
	}
	return nil
}
