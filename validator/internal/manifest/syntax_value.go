package manifest

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// valueFault places the problems that the library reports with no line.
func (d *Document) valueFault(problem string) *Fault {
	search := func(text string) span {
		if at := strings.Index(d.text, text); at >= 0 {
			return span{at, at + len(text)}
		}
		return d.firstLine()
	}
	_, name, _ := strings.Cut(problem, "'")
	name, _, _ = strings.Cut(name, "'")
	switch {
	case strings.HasPrefix(problem, "unknown anchor"):
		return d.faultf(Syntax, search("*"+name), `No anchor &%s comes before this alias in its document; anchors do not reach past "---". `+
			`Define it above, or put the value in quotes if it is text.`, phrase.Shorten(name))
	case strings.HasSuffix(problem, "contains itself"):
		return d.faultf(Syntax, search("*"+name), "This alias is inside the anchor &%s that it refers to. Move it out.", phrase.Shorten(name))
	case strings.Contains(problem, "excessive aliasing"):
		return d.aliasFault(d.firstLine())
	case strings.HasPrefix(problem, "control characters"):
		if at := strings.IndexFunc(d.text, isControl); at >= 0 {
			r, size := utf8.DecodeRuneInString(d.text[at:])
			return d.faultf(Syntax, span{at, at + size}, "YAML does not allow the invisible character %U. Remove it, or write it as an escape in double quotes.", r)
		}
	case strings.HasPrefix(problem, "map merge"):
		return d.entryFault(`"<<" merges in a mapping, or a list of mappings, and this is neither. Point it at the anchor of a mapping.`, func(e *entry) bool {
			wrong := false
			for _, source := range e.merged() {
				wrong = wrong || source.kind != mapping
			}
			return e.merge && wrong
		})
	case strings.HasPrefix(problem, errKey.Error()):
		return d.entryFault("A key must be text, and YAML reads this one as a mapping, a list or null. Put it in quotes.", func(e *entry) bool {
			return e.owner.kind == mapping && e.name == "" && !strings.ContainsAny(e.key.of(d.text), `"'`)
		})
	case problem == errNotFinite.Error():
		return d.entryFault("YAML reads this as infinity or not-a-number, which kubectl cannot send. Put it in quotes.", func(e *entry) bool {
			number, ok := resolve(e.value.of(d.text)).(float64)
			return e.value.kind == plainScalar && ok && (math.IsInf(number, 0) || math.IsNaN(number))
		})
	case strings.HasPrefix(problem, "cannot decode"), strings.HasPrefix(problem, "!!binary"):
		tag := "!!binary"
		if problem[0] != '!' {
			tag = problem[strings.LastIndex(problem, " ")+1:]
		}
		return d.faultf(Syntax, search(tag), "The value after %s is not of that type. Remove the tag, or mend the value.", phrase.Shorten(tag))
	case strings.Contains(problem, "cannot unmarshal number"):
		return d.faultf(Syntax, search(strings.Fields(problem)[4]), "This number is too large for kubectl to read. Put it in quotes.")
	}
	return nil
}

// entryFault reports the first entry that is wrong.
func (d *Document) entryFault(message string, wrong func(*entry) bool) *Fault {
	var found *entry
	d.tree().walk(func(n *node) {
		for i := range n.entries {
			if e := &n.entries[i]; (found == nil || e.key.start < found.key.start) && (e.value.isScalar() || e.owner.kind == mapping) && wrong(e) {
				found = e
			}
		}
	})
	if found == nil {
		return d.faultf(Syntax, d.firstLine(), "%s", message)
	}
	return d.faultf(Syntax, d.restOfLine(found.whole()), "%s", message)
}

// isControl reports whether YAML forbids a character outright.
func isControl(r rune) bool {
	return !isSpace(r) && (r < ' ' || 0x7F <= r && r < 0xA0 || r == 0xFFFE || r == 0xFFFF)
}
