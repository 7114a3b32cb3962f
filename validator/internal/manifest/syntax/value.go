package syntax

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// valueProblem places the problems that the library reports with no line.
func (d Document) valueProblem(cause string) *Problem {
	search := func(text string) position.Span {
		if at := strings.Index(d.Text, text); at >= 0 {
			return position.Between(at, at+len(text))
		}
		return parse.FirstLine(d.Text)
	}
	_, name, _ := strings.Cut(cause, "'")
	name, _, _ = strings.Cut(name, "'")
	switch {
	case strings.HasPrefix(cause, "unknown anchor"):
		return problemf(search("*"+name), `No anchor &%s comes before this alias in its document; anchors do not reach past "---". `+
			`Define it above, or put the value in quotes if it is text.`, phrase.Shorten(name))
	case strings.HasSuffix(cause, "contains itself"):
		return problemf(search("*"+name), "This alias is inside the anchor &%s that it refers to. Move it out.", phrase.Shorten(name))
	case strings.Contains(cause, "excessive aliasing"):
		return d.aliasProblem(parse.FirstLine(d.Text))
	case strings.HasPrefix(cause, "control characters"):
		if at := strings.IndexFunc(d.Text, isControl); at >= 0 {
			r, size := utf8.DecodeRuneInString(d.Text[at:])
			return problemf(position.Between(at, at+size), "YAML does not allow the invisible character %U. Remove it, or write it as an escape in double quotes.", r)
		}
	case strings.HasPrefix(cause, "map merge"):
		return d.entryProblem(`"<<" merges in a mapping, or a list of mappings, and this is neither. Point it at the anchor of a mapping.`,
			func(e *parse.Entry) bool {
				wrong := false
				for _, source := range e.Merged() {
					wrong = wrong || source.Kind != parse.Mapping
				}
				return e.Merge && wrong
			})
	case strings.HasPrefix(cause, parse.ErrKey.Error()):
		return d.entryProblem("A key must be text, and YAML reads this one as a mapping, a list or null. Put it in quotes.", func(e *parse.Entry) bool {
			return e.Owner.Kind == parse.Mapping && e.Name == "" && !strings.ContainsAny(e.Key.Of(d.Text), `"'`)
		})
	case cause == parse.ErrNotFinite.Error():
		return d.entryProblem("YAML reads this as infinity or not-a-number, which kubectl cannot send. Put it in quotes.", func(e *parse.Entry) bool {
			number, ok := parse.Resolve(e.Value.Of(d.Text)).(float64)
			return e.Value.Kind == parse.PlainScalar && ok && (math.IsInf(number, 0) || math.IsNaN(number))
		})
	case strings.HasPrefix(cause, "cannot decode"), strings.HasPrefix(cause, "!!binary"):
		tag := "!!binary"
		if cause[0] != '!' {
			tag = cause[strings.LastIndex(cause, " ")+1:]
		}
		return problemf(search(tag), "The value after %s is not of that type. Remove the tag, or fix the value.", phrase.Shorten(tag))
	case strings.Contains(cause, "cannot unmarshal number"):
		return problemf(search(strings.Fields(cause)[4]), "This number is too large for kubectl to read. Put it in quotes.")
	}
	return nil
}

// entryProblem reports the first entry that is wrong.
func (d Document) entryProblem(message string, wrong func(*parse.Entry) bool) *Problem {
	var found *parse.Entry
	parse.Tree(d.Text, d.Format).Walk(func(n *parse.Node) {
		for i := range n.Entries {
			if e := &n.Entries[i]; (found == nil || e.Key.Start < found.Key.Start) && (e.Value.IsScalar() || e.Owner.Kind == parse.Mapping) && wrong(e) {
				found = e
			}
		}
	})
	if found == nil {
		return problemf(parse.FirstLine(d.Text), "%s", message)
	}
	return problemf(position.RestOfLine(d.Text, found.Whole()), "%s", message)
}

// isControl reports whether YAML forbids a character outright.
func isControl(r rune) bool {
	return !position.IsSpace(r) && (r < ' ' || 0x7F <= r && r < 0xA0 || r == 0xFFFE || r == 0xFFFF)
}
