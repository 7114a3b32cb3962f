package manifest

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"
)

func (d *Document) jsonFault() *Fault {
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(d.text), &skipped{}))
	if !ok {
		return nil
	}
	end := len(strings.TrimRight(d.text, " \t\r\n"))
	if strings.Contains(syntax.Error(), "unexpected end") || int(syntax.Offset) > end {
		return d.faultf(Syntax, characterBefore(d.text, end), "The JSON ends here, with a bracket or a quote still open. Close it, or paste the rest.")
	}
	at := int(syntax.Offset) - 1
	for at > 0 && !utf8.RuneStart(d.text[at]) {
		at--
	}
	r, size := utf8.DecodeRuneInString(d.text[at:])
	previous := characterBefore(d.text, len(strings.TrimRight(d.text[:at], " \t\r\n")))
	switch problem := syntax.Error(); {
	case r == '/' || r == '#':
		return d.faultf(Syntax, d.restOfLine(span{at, end}), "JSON has no comments. Remove this one.")
	case strings.Contains(problem, "in string literal"):
		return d.faultf(Syntax, previous, `A JSON string cannot hold %q. Close the string with a quote, or escape the character.`, r)
	case (r == '}' || r == ']') && previous.of(d.text) == ",":
		return d.offer(d.faultf(Syntax, previous, "JSON allows no comma before %q. Remove it.", string(r)), "Remove the comma", true, splice{previous, ""})
	case strings.ContainsRune(`"{[`, r) && (strings.Contains(problem, "after object key:value pair") || strings.Contains(problem, "after array element")):
		return d.offer(d.faultf(Syntax, previous, "A comma is missing after this JSON value. Add it."), "Add the comma", false, splice{span{previous.end, previous.end}, ","})
	}
	if isBreak(d.text[at]) {
		return d.faultf(Syntax, previous, "This JSON value is cut short by the end of the line. Finish it.")
	}
	return d.faultf(Syntax, span{at, at + size}, "JSON does not allow %q here. Check the quotes, commas and brackets up to this point.", string(r))
}
