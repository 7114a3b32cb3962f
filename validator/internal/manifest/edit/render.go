package edit

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// style is how the text around a new value is written.
type style struct {
	flow, json bool
	unit       int // of indentation
}

// piece is a value on its way into a text.
type piece interface {
	// render returns what follows a key's colon: a space and the value, or in block style its lines,
	// each after a line break and indented as if the key stood in the first column.
	render(style) string
}

// verbatim is a scalar as it is to be written.
type verbatim string

func (v verbatim) render(style) string { return " " + string(v) }

// literal is an untyped value.
type literal struct{ value any }

func (l literal) render(s style) string {
	var parts collection
	switch v := l.value.(type) {
	case map[string]any:
		// By custom, a name comes first.
		for _, key := range slices.SortedFunc(maps.Keys(v), func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) }) {
			parts.fields = append(parts.fields, field{key: key, value: literal{v[key]}})
		}
	case []any:
		parts.list = true
		for _, item := range v {
			parts.fields = append(parts.fields, field{item: true, value: literal{item}})
		}
	case string:
		return " " + s.spell(v)
	default:
		text, _ := json.Marshal(v) // it came from JSON
		return " " + string(text)
	}
	return parts.render(s)
}

func rank(key string) int {
	if key == "name" {
		return 0
	}
	return 1
}

// field is a new entry of a mapping or a list.
type field struct {
	key   string
	item  bool
	value piece
	// comments are whole lines to put above it, in block style.
	comments string
}

// text returns the entry, its later lines indented as if it started in the first column.
func (f field) text(s style) string {
	switch {
	case s.flow && f.item:
		return strings.TrimPrefix(f.value.render(s), " ")
	case s.flow:
		return s.spell(f.key) + ":" + f.value.render(s)
	case f.item:
		return f.comments + "-" + afterDash(f.value, s)
	}
	return f.comments + s.spell(f.key) + ":" + f.value.render(s)
}

// afterDash is render for a list's item, whose first line shares the dash's.
func afterDash(value piece, s style) string {
	text := value.render(s)
	if !strings.HasPrefix(text, "\n") {
		return text
	}
	first := strings.TrimLeft(text, "\n ")
	return " " + reindent(first, len("- ")-(len(text)-len("\n")-len(first)))
}

type collection struct {
	list   bool
	fields []field
}

func (c collection) render(s style) string {
	texts := make([]string, len(c.fields))
	for i, f := range c.fields {
		texts[i] = f.text(s)
	}
	switch {
	case c.list && (s.flow || len(texts) == 0):
		return " [" + strings.Join(texts, ", ") + "]"
	case s.flow || len(texts) == 0:
		return " {" + strings.Join(texts, ", ") + "}"
	case c.list:
		return "\n" + strings.Join(texts, "\n")
	}
	return reindent("\n"+strings.Join(texts, "\n"), s.unit)
}

// nested returns the field that leads through the steps to a value.
func nested(steps []string, item bool, last field) field {
	if len(steps) == 1 {
		last.key, last.item = steps[0], item
		return last
	}
	list := steps[1] == "0"
	return field{key: steps[0], item: item, value: collection{list, []field{nested(steps[1:], list, last)}}}
}

// spell writes a string without quotes where every reader would take it for that string.
func (s style) spell(text string) string {
	plain := !s.json && text != "" && text[0] != '-' && !strings.HasSuffix(text, ":") && !strings.ContainsFunc(text, func(r rune) bool {
		return r > 'z' || !parse.IsAnchorByte(byte(r)) && r != '.' && r != '/' && (r != ':' || s.flow)
	})
	if plain && text[0] != ':' && text[0] != '.' && parse.Resolve(text) == any(text) {
		return text
	}
	return Quoted(text)
}

// Quoted writes a string in double quotes, with escapes that YAML and JSON share.
func Quoted(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch escape := strings.IndexRune("\"\\\n\r\t", r); {
		case escape >= 0:
			escaped.WriteString(`\` + `"\nrt`[escape:escape+1])
		case r <= 0xFFFF && !strconv.IsPrint(r):
			escaped.WriteString(`\u` + strconv.FormatInt(0x10000+int64(r), 16)[1:])
		default:
			escaped.WriteRune(r)
		}
	}
	return `"` + escaped.String() + `"`
}

// requoted spells a string in the quotes of the scalar that it replaces.
func requoted(text, old string) piece {
	if old[0] == '\'' && Quoted(text) == `"`+text+`"` && text == template.Unmask(text) {
		return verbatim("'" + strings.ReplaceAll(text, "'", "''") + "'")
	}
	return verbatim(Quoted(text))
}

// reindent moves every line but the first to the right, or with a negative number to the left.
func reindent(text string, by int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if by < 0 {
			lines[i+1] = line[min(-by, len(line)-len(strings.TrimLeft(line, " "))):]
		} else if strings.Trim(line, "\r") != "" {
			lines[i+1] = strings.Repeat(" ", by) + line
		}
	}
	return strings.Join(lines, "\n")
}
