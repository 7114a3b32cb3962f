package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// Placeholder is a part of an object that is still to be filled in.
type Placeholder struct {
	Style template.Style
	Text  string
	// Name is a variable's.
	Name string
	Path fieldpath.Path
	Part Part
	// Lines is set for one that stands for whole lines: Path may then hold more, or less, than it seems to.
	Lines bool
}

// Placeholders returns the object's placeholders. The same syntax in a script, an env value or
// an annotation is ordinary text, unless it keeps the document from parsing.
func (o *Object) Placeholders() []Placeholder { return o.placeholders }

// ParsesAsWritten is false for a template that kubectl could not read, whose Value is what lies around the placeholders.
func (o *Object) ParsesAsWritten() bool { return o.document.covers == nil }

// isFreeText reports whether a path holds text for a program or a person, in which a "$" or a "<" is ordinary.
func isFreeText(steps []string) bool {
	for i, step := range steps {
		switch step {
		case "command", "args", "description", "message", "messagePatterns", "expression", "httpHeaders", "managedFields":
			return true
		case "data", "stringData", "binaryData", "status":
			if i == 0 {
				return true
			}
		case "env":
			if len(steps) == i+3 {
				return true
			}
		case "annotations":
			if len(steps) == i+2 {
				return !strings.Contains(steps[i+1], "kueue.x-k8s.io/") && !strings.Contains(steps[i+1], "jobset.sigs.k8s.io/")
			}
		}
	}
	return false
}

// eachText visits the keys and strings under a value, in no order. The steps are only valid during the visit.
func eachText(value any, steps []string, visit func(steps []string, text string, part Part)) {
	switch v := value.(type) {
	case string:
		visit(steps, v, AtValue)
	case []any:
		for i, item := range v {
			eachText(item, append(steps, strconv.Itoa(i)), visit)
		}
	case map[string]any:
		for key, item := range v {
			steps := append(steps, key)
			visit(steps, key, AtKey)
			eachText(item, steps, visit)
		}
	}
}

// pathOf spells steps as a path, with brackets wherever the value has a list.
func pathOf(value any, steps []string) (path fieldpath.Path) {
	for i, step := range steps {
		if _, isList := value.([]any); isList {
			path = path.Key(step)
		} else {
			path = path.Child(step)
		}
		value = parse.ValueAt(value, steps[i:i+1])
	}
	return path
}

func (d *Document) findPlaceholders(objects []*Object) {
	if d.covers == nil && len(template.Find(d.Text)) == 0 {
		return
	}
	d.variables = map[string]bool{}
	for _, o := range objects {
		eachText(o.Value, make([]string, 0, 32), func(steps []string, text string, part Part) {
			for _, p := range template.Find(text) {
				meant := !isFreeText(steps) || part == AtKey && len(steps) > 1 && steps[len(steps)-2] == "annotations"
				if p.Style == template.Variable {
					d.variables[p.Name] = d.variables[p.Name] || meant
				}
				if meant || d.covers != nil && o.breaksParsing(steps, p) {
					o.placeholders = append(o.placeholders, Placeholder{Style: p.Style, Text: text[p.Start:p.End], Name: p.Name, Path: pathOf(o.Value, steps), Part: part})
				}
			}
		})
		slices.SortStableFunc(o.placeholders, byPathThenValueFirst)
	}
	d.findMissingLines(objects)
}

func byPathThenValueFirst(a, b Placeholder) int {
	switch {
	case a.Path != b.Path || a.Part == b.Part:
		return cmp.Compare(a.Path, b.Path)
	case a.Part == AtKey:
		return 1
	}
	return -1
}

// breaksParsing reports whether a placeholder in free text is among those that had to be covered.
func (o *Object) breaksParsing(steps []string, p template.Placeholder) bool {
	e := o.node().Find(steps)
	return p.Style == template.Action || e != nil && e.Owner.Flow && e.Value.Kind == parse.PlainScalar
}
