package manifest

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// decodeTemplate reads the document again with its placeholders covered.
// Where they are not the trouble, it returns what it was given.
func (d *Document) decodeTemplate(result parse.Decoded, fault *Fault) (parse.Decoded, *Fault) {
	covers := template.Covers(d.Text)
	if len(covers) == 0 {
		return result, fault
	}
	splices := make([]position.Splice, len(covers))
	for i, c := range covers {
		splices[i] = position.Between(c.Start, c.End).Replace(c.Text)
	}
	covered := d.variant(splices)
	around, left := covered.decode()
	if _, isObject := around.Value.(map[string]any); left == nil && isObject && !isNameless(around.Value) {
		d.Rewrite, d.covers, d.format = covered.Rewrite, covers, parse.AsYAML
		d.treeOnce, d.root = sync.Once{}, nil
		around.Value = unmasked(around.Value)
		return around, nil
	}
	if fault != nil && left != nil && !fault.precedes(left) || fault == nil && around.Value != nil {
		return result, fault
	}
	shown := slices.IndexFunc(covers, func(c template.Cover) bool { return !c.Closes })
	if shown < 0 && left == nil && around.Value == nil && d.at.Start > 0 {
		return parse.Decoded{}, nil // the end of a condition that an earlier document is reported for
	}
	at := position.Between(position.SkipBlanks(d.Text, covers[max(0, shown)].Start), covers[max(0, shown)].End)
	first := template.Find(at.Of(d.Text))[0]
	at.End = at.Start + first.End
	d.variables = map[string]bool{}
	for _, p := range template.Find(d.Text) {
		if p.Style == template.Variable {
			d.variables[p.Name] = true
		}
	}
	text := position.RestOfLine(d.Text, at).Of(d.Text)
	return result, d.faultf(Template, position.RestOfLine(d.Text, at), "This is a template, which kubectl cannot read: %s is not filled in. %s",
		phrase.Shorten(text), template.Advice(first.Style, text))
}

// hidesLines reports whether lines of a template are left out within a span.
func (d *Document) hidesLines(at position.Span) bool {
	return slices.ContainsFunc(d.To, func(cover position.Span) bool {
		return cover.Start == cover.End && at.Start <= cover.Start && cover.Start <= at.End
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
	original := d.at.Of(d.source.read.Text)
	for i, c := range d.covers {
		if c.Text != "" || len(objects) == 0 {
			continue
		}
		if starts[0] == 0 {
			for j, o := range objects {
				starts[j] = o.node().Start + 1
			}
		}
		at := d.To[i].Start
		o := objects[max(0, sort.SearchInts(starts, at+1)-1)]
		var steps []string
		for n := o.node(); ; {
			j, ok := n.EntryAt(at)
			if !ok {
				break
			}
			e := &n.Entries[j]
			inside := at < e.Value.End || e.Value.IsEmpty()
			if column := e.Value.Start - position.LineStart(d.Text, e.Value.Start); len(e.Value.Entries) > 0 {
				inside = inside || column <= c.Indent && !e.Value.Flow
			} else if e.Value.Kind == parse.BlockScalar {
				inside = inside || e.Key.Start-position.LineStart(d.Text, e.Key.Start) < c.Indent
			}
			if !inside {
				break
			}
			steps, n = append(steps, n.Step(j)), e.Value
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
		o.placeholders = append(o.placeholders, Placeholder{Style: p.Style, Text: text[:min(p.End, position.LineEnd(text, 0))], Name: p.Name,
			Path: pathOf(o.Value, steps), Part: partAt(position.Between(c.End-len(text), c.End-len(text)+min(p.End, position.LineEnd(text, 0)))), Lines: true})
	}
}
