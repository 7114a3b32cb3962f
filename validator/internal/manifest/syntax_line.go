package manifest

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// lineParts is a guess at the parts of a line in block style, for text that does not parse.
type lineParts struct {
	// content is the line without its dashes. A line with no key is all value.
	content, key, value span
}

func splitLine(text string, line span) lineParts {
	for strings.HasPrefix(line.of(text), "- ") {
		line.start = skipBlanks(text[:line.end], line.start+1)
	}
	parts := lineParts{content: line, key: span{line.start, line.start}, value: line}
	content := line.of(text)
	if colon := strings.Index(content+" ", ": "); colon > 0 && !strings.ContainsAny(content[:colon], " \"'[{#") {
		parts.key.end, parts.value.start = line.start+colon, skipBlanks(text[:line.end], line.start+colon+1)
	}
	if comment := strings.Index(" "+parts.value.of(text), " #"); comment >= 0 {
		parts.value.end = parts.value.start + len(strings.TrimRight(parts.value.of(text)[:comment], " \t"))
	}
	return parts
}

func indentOf(text string, line span) int { return line.start - lineStart(text, line.start) }

// isBare reports whether a line has no key.
func isBare(text string, line span) bool {
	key := splitLine(text, line).key
	return key.start == key.end
}

// lineAbove returns the nearest line above that is not empty or a comment.
func lineAbove(text string, line span) (span, bool) {
	for start := lineStart(text, line.start); start > 0; start = lineStart(text, start-1) {
		if line = trimmedLine(text, start-1); line.end > line.start && text[line.start] != '#' {
			return line, true
		}
	}
	return span{}, false
}

// lineFault explains the mistakes that are made within a line, or in its indentation.
func (d *Document) lineFault(line span, problem string) *Fault {
	parts := splitLine(d.text, line)
	value := parts.value.of(d.text)
	quote := func(format string, args ...any) *Fault {
		return d.offer(d.faultf(Syntax, parts.value, format, args...), "Put the value in quotes", false, splice{parts.value, quoted(value)})
	}
	is := func(words string) bool { return strings.Contains(problem, words) }
	switch {
	case strings.HasPrefix(d.firstLine().of(d.text), "%"):
		return d.faultf(Syntax, d.firstLine(), `kubectl cuts a file at each "---", and so cannot read a directive above one. Remove this line.`)
	case is("could not find expected ':'"):
		return d.colonFault(d.contextLine(line))
	case is("escape"), is("hexdecimal"):
		return d.faultf(Syntax, line, `In double quotes a backslash starts an escape, and this line has one that YAML does not know. Write \\, or use single quotes.`)
	case value == "":
	case is("cannot start any token") && strings.Contains("@`%", value[:1]), is("alphabetic or numeric") && strings.Contains("*&", value[:1]),
		is("comment or line break") && strings.Contains("|>", value[:1]), is("sequence entries are not allowed") && value[0] == '-' && parts.key.end > parts.key.start:
		return quote("YAML gives %q a meaning at the start of a value. Put the value in quotes, or move a list or a block of text to the next line.", value[:1])
	case strings.Contains(`"'`, value[:1]):
		if end := quotedEnd(d.text, parts.value.start); end < line.end && !endsLine(d.text, end) && d.text[end] != ':' {
			return quote("Text follows the closing quote. Put the whole value in one pair of quotes, and escape those inside it.")
		}
	case is("mapping values are not allowed") && parts.key.end > parts.key.start && strings.Contains(value+" ", ": "):
		return quote(`This value holds a colon and a space, so YAML looks for another key in it. Put it in quotes, or start a new line for the next key.`)
	}
	if !is("mapping values are not allowed") && !is("expected key") && !is("expected '-'") && !is("sequence entries are not allowed") {
		return nil
	}
	if above, ok := lineAbove(d.text, line); ok {
		if fault := d.dashFault(above); fault != nil {
			return fault
		}
		if is("mapping values") && isBare(d.text, above) {
			// Bare lines run together into one value, and the first is the one out of place.
			for higher, ok := lineAbove(d.text, above); ok && isBare(d.text, higher) && above.of(d.text)[0] != '-'; higher, ok = lineAbove(d.text, higher) {
				above = higher
			}
			return d.colonFault(above)
		}
	}
	return d.indentFault(line)
}

// colonFault is for a line that stands where a key should.
func (d *Document) colonFault(line span) *Fault {
	value := splitLine(d.text, line).value
	text := value.of(d.text)
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
		return d.faultf(Syntax, line, `kubectl does not read this as a comment. Start it with "#" in YAML, or remove it from JSON.`)
	}
	if key, _, ok := strings.Cut(text, ":"); ok && !strings.ContainsAny(key, " \t") {
		at := value.start + len(key) + 1
		fault := d.faultf(Syntax, line, "A key's colon needs a space after it. Write %s.", phrase.Value(key+": "+text[len(key)+1:]))
		return d.offer(fault, "Add the space", false, splice{span{at, at}, " "})
	}
	if fault := d.dashFault(line); fault != nil {
		return fault
	}
	fault := d.faultf(Syntax, line, `%s stands where a key should, but has no colon. Write "key: value", or indent the line if it goes on from the one above.`, phrase.Value(text))
	if words := strings.Fields(text); (len(words) == 1 || len(words) == 2) && unicode.IsLetter(rune(text[0])) {
		at := value.start + len(words[0])
		d.offer(fault, "Add the colon", false, splice{span{at, at}, ":"})
	}
	return fault
}

// dashFault is for a line such as "-name: a". It returns nil for any other.
func (d *Document) dashFault(line span) *Fault {
	if text := line.of(d.text); len(text) < len("-a") || text[0] != '-' || !unicode.IsLetter(rune(text[1])) {
		return nil
	}
	fault := d.faultf(Syntax, line, "A list item's dash needs a space after it. Add one.")
	return d.offer(fault, "Add the space", false, splice{span{line.start + 1, line.start + 1}, " "})
}

// indentFault is for a line that does not line up with what it could belong to.
func (d *Document) indentFault(line span) *Fault {
	indent, isItem := indentOf(d.text, line), strings.HasPrefix(line.of(d.text)+" ", "- ")
	// These are the nearest columns, on either side, at which a key or an item like this one is still open.
	deeper, shallower, level := -1, -1, len(d.text)
	for above, ok := lineAbove(d.text, line); ok && shallower < 0 && level > 0; above, ok = lineAbove(d.text, above) {
		dash, column := indentOf(d.text, above), indentOf(d.text, splitLine(d.text, above).content)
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
	fault := d.faultf(Syntax, line, "This line is indented by %s, which does not fit the lines above it.", phrase.Count(indent, "space"))
	if indent == 0 {
		fault.Message = "This line is not indented, which does not fit the lines above it."
	}
	var choices []string
	for _, column := range []int{shallower, deeper} {
		if column >= 0 {
			choices = append(choices, strconv.Itoa(column))
			d.offer(fault, "Indent by "+phrase.Count(column, "space"), false, splice{span{line.start - indent, line.start}, strings.Repeat(" ", column)})
		}
	}
	if len(choices) == 0 {
		fault.Message += " Line it up with the keys or items that it belongs with; one level cannot hold both."
	} else {
		fault.Message += fmt.Sprintf(" Indent it by %s, or mend the line before it.", phrase.Or(choices))
	}
	return fault
}
