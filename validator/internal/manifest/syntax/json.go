package syntax

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

func (d Document) jsonProblem() *Problem {
	failure, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(d.Text), &json.RawMessage{}))
	if !ok {
		return nil
	}
	end := len(strings.TrimRight(d.Text, " \t\r\n"))
	if strings.Contains(failure.Error(), "unexpected end") || int(failure.Offset) > end {
		return problemf(position.CharacterBefore(d.Text, end), "The JSON ends here, with a bracket or a quote still open. Close it, or paste the rest.")
	}
	at := int(failure.Offset) - 1
	for at > 0 && !utf8.RuneStart(d.Text[at]) {
		at--
	}
	r, size := utf8.DecodeRuneInString(d.Text[at:])
	previous := position.CharacterBefore(d.Text, len(strings.TrimRight(d.Text[:at], " \t\r\n")))
	switch cause := failure.Error(); {
	case r == '/' || r == '#':
		return problemf(position.RestOfLine(d.Text, position.Between(at, end)), "JSON has no comments. Remove this one.")
	case strings.Contains(cause, "in string literal"):
		return problemf(previous, `A JSON string cannot hold %q. Close the string with a quote, or escape the character.`, r)
	case (r == '}' || r == ']') && previous.Of(d.Text) == ",":
		return problemf(previous, "JSON allows no comma before %q. Remove it.", string(r)).offer("Remove the comma", true, previous.Delete())
	case strings.ContainsRune(`"{[`, r) && (strings.Contains(cause, "after object key:value pair") || strings.Contains(cause, "after array element")):
		return problemf(previous, "A comma is missing after this JSON value. Add it.").offer("Add the comma", false, position.Insert(previous.End, ","))
	}
	if position.IsBreak(d.Text[at]) {
		return problemf(previous, "This JSON value is cut short by the end of the line. Finish it.")
	}
	return problemf(position.Between(at, at+size), "JSON does not allow %q here. Check the quotes, commas and brackets up to this point.", string(r))
}
