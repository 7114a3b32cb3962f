package manifest

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// decodeTemplate reads the document again with its placeholders covered.
// Where they are not the trouble, it returns what it was given.
func (d *Document) decodeTemplate(result decoded, fault *Fault) (decoded, *Fault) {
	covers := template.Covers(d.text)
	if len(covers) == 0 {
		return result, fault
	}
	splices := make([]splice, len(covers))
	for i, c := range covers {
		splices[i] = splice{span{c.Start, c.End}, c.Text}
	}
	covered := d.variant(splices)
	around, left := covered.decode()
	if _, isObject := around.value.(map[string]any); left == nil && isObject && !isNameless(around.value) {
		d.rewrite, d.covers, d.format = covered.rewrite, covers, asYAML
		d.treeOnce, d.root = sync.Once{}, nil
		around.value = unmasked(around.value)
		return around, nil
	}
	if fault != nil && left != nil && !fault.precedes(left) || fault == nil && around.value != nil {
		return result, fault
	}
	shown := slices.IndexFunc(covers, func(c template.Cover) bool { return !c.Closes })
	if shown < 0 && left == nil && around.value == nil && d.at.start > 0 {
		return decoded{}, nil // the end of a condition that an earlier document is reported for
	}
	at := span{skipBlanks(d.text, covers[max(0, shown)].Start), covers[max(0, shown)].End}
	first := template.Find(at.of(d.text))[0]
	at.end = at.start + first.End
	d.variables = map[string]bool{}
	for _, p := range template.Find(d.text) {
		if p.Style == template.Variable {
			d.variables[p.Name] = true
		}
	}
	text := d.restOfLine(at).of(d.text)
	return result, d.faultf(Template, d.restOfLine(at), "This is a template, which kubectl cannot read: %s is not filled in. %s", phrase.Shorten(text), template.Advice(first.Style, text))
}

// hidesLines reports whether lines of a template are left out within a span.
func (d *Document) hidesLines(at span) bool {
	return slices.ContainsFunc(d.to, func(cover span) bool {
		return cover.start == cover.end && at.start <= cover.start && cover.start <= at.end
	})
}

func unmasked(value any) any {
	switch v := value.(type) {
	case string:
		return template.Unmask(v)
	case []any:
		for i, item := range v {
			v[i] = unmasked(item)
		}
	case map[string]any:
		fields := make(map[string]any, len(v))
		for key, item := range v {
			fields[template.Unmask(key)] = unmasked(item)
		}
		return fields
	}
	return value
}

// findMissingLines gives each cover of whole lines to the collection that they would be part of.
func (d *Document) findMissingLines(objects []*Object) {
	starts := make([]int, len(objects))
	original := d.at.of(d.source.read.text)
	for i, c := range d.covers {
		if c.Text != "" || len(objects) == 0 {
			continue
		}
		if starts[0] == 0 {
			for j, o := range objects {
				starts[j] = o.node().start + 1
			}
		}
		at := d.to[i].start
		o := objects[max(0, sort.SearchInts(starts, at+1)-1)]
		var steps []string
		for n := o.node(); ; {
			j, ok := n.entryAt(at)
			if !ok {
				break
			}
			e := &n.entries[j]
			inside := at < e.value.end || e.value.isEmpty()
			if column := e.value.start - lineStart(d.text, e.value.start); len(e.value.entries) > 0 {
				inside = inside || column <= c.Indent && !e.value.flow
			} else if e.value.kind == blockScalar {
				inside = inside || e.key.start-lineStart(d.text, e.key.start) < c.Indent
			}
			if !inside {
				break
			}
			steps, n = append(steps, n.step(j)), e.value
		}
		text := strings.TrimLeft(original[c.Start:c.End], " \t")
		p := template.Find(text)[0]
		if p.Style != template.Action && isFreeText(steps) {
			if p.Style == template.Variable && !d.variables[p.Name] {
				d.variables[p.Name] = false
			}
			continue
		}
		if p.Style == template.Variable {
			d.variables[p.Name] = true
		}
		o.placeholders = append(o.placeholders, Placeholder{Style: p.Style, Text: text[:min(p.End, lineEnd(text, 0))], Name: p.Name,
			Path: pathOf(o.Value, steps), Part: partAt(span{c.End - len(text), c.End - len(text) + min(p.End, lineEnd(text, 0))}), Lines: true})
	}
}
