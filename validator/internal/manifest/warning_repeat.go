package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/edit"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/paste"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// RepeatedKeys finds each key that a mapping holds twice, and each that a later merge key overrides.
func (o *Object) RepeatedKeys() []TextWarning {
	d := o.document
	// In a template, two conditions may each give the key.
	if !d.mayRepeat || d.covers != nil {
		return nil
	}
	if warning, ok := o.missingSeparator(); ok {
		return []TextWarning{warning}
	}
	var warnings []TextWarning
	check := func(steps []string, n *parse.Node) {
		if n.Kind != parse.Mapping {
			return
		}
		seen := map[string]*parse.Entry{}
		for i := range n.Entries {
			e := &n.Entries[i]
			if !e.Merge {
				// Keys that no-break spaces indent are not meant for one mapping, and are reported as pasted.
				if earlier := seen[e.Name]; earlier != nil && !strings.ContainsFunc(e.Name, paste.IsStray) {
					warnings = append(warnings, o.repeated(append(steps, e.Name), earlier, e))
				}
				seen[e.Name] = e
				continue
			}
			for _, source := range e.Merged() {
				source.EachField(func(merged *parse.Entry) {
					if earlier := seen[merged.Name]; earlier != nil {
						warnings = append(warnings, o.overridden(append(steps, merged.Name), earlier, e))
						delete(seen, merged.Name)
					}
				})
			}
		}
	}
	check(nil, o.node())
	parse.EachEntry(o.node(), nil, func(steps []string, e *parse.Entry) { check(slices.Clip(steps), e.Value) })
	return warnings
}

// missingSeparator sees two objects in a document that gives both apiVersion and kind twice.
func (o *Object) missingSeparator() (TextWarning, bool) {
	d, root := o.document, o.node()
	var again *parse.Entry
	seen := map[string]int{}
	for i, e := range root.Entries {
		if seen[e.Name]++; seen[e.Name] > 1 && again == nil {
			again = &root.Entries[i]
		}
	}
	if seen["apiVersion"] < 2 || seen["kind"] < 2 {
		return TextWarning{}, false
	}
	r := d.warnf(pathOf(o.Value, []string{again.Name}), again.Key,
		"%s is given twice, so kubectl reads two objects as one and silently drops the first. ", phrase.Value(again.Name))
	if o.steps != nil || root.Flow {
		r.Message += "Make each an object of its own."
		return r, true
	}
	r.Message += `Put "---" before this line.`
	if at := position.LineStart(d.Text, again.Key.Start); !parse.HasUsedAnchor(root) {
		r.fix(`Add "---"`, false, position.Insert(at, parse.Separator+d.source.newline))
	}
	return r, true
}

func (o *Object) repeated(steps []string, earlier, later *parse.Entry) TextWarning {
	d := o.document
	line := d.lineOf(earlier.Key.Start)
	r := d.warnf(pathOf(o.Value, steps), later.Key, "%s is given twice. kubectl keeps this one and silently drops the one on line %d",
		phrase.Value(later.Name), line)
	same := earlier.Value.Of(d.Text) == later.Value.Of(d.Text)
	switch {
	case same:
		r.Message += ", which is the same. Remove one."
	case earlier.Value.IsScalar() && earlier.Value.Kind != parse.BlockScalar && !earlier.Value.IsEmpty():
		r.Message += fmt.Sprintf(" (%s). Keep one.", phrase.Shorten(position.RestOfLine(d.Text, earlier.Value.Span).Of(d.Text)))
	default:
		r.Message += ", with all that is under it. Join them, or keep one."
	}
	if splices, ok := edit.JoinRepeated(d.Text, earlier, later); ok && !same {
		r.fix("Join the two", false, splices...)
	}
	if !parse.HasUsedAnchor(earlier.Value) {
		removal := edit.Removal(d.Text, earlier)
		dropsComment := slices.ContainsFunc(removal, func(s position.Splice) bool { return strings.Contains(s.Of(d.Text), "#") })
		r.fix(fmt.Sprintf("Remove the one on line %d", line), same && !dropsComment, removal...)
	}
	if !same && !parse.HasUsedAnchor(later.Value) {
		r.fix("Remove this one", false, edit.Removal(d.Text, later)...)
	}
	return r
}

func (o *Object) overridden(steps []string, earlier, merge *parse.Entry) TextWarning {
	d := o.document
	r := d.warnf(pathOf(o.Value, steps), earlier.Key, `kubectl lets the "<<" on line %d override %s, because it comes later. Put "<<" first.`,
		d.lineOf(merge.Key.Start), phrase.Value(earlier.Name))
	if first := &merge.Owner.Entries[0]; !merge.Owner.Flow && merge.Value.Kind == parse.Alias && merge.Value.Target.End < first.Key.Start {
		indent := strings.Repeat(" ", first.Key.Start-position.LineStart(d.Text, first.Key.Start))
		moved := position.Insert(first.Key.Start, merge.Whole().Of(d.Text)+d.source.newline+indent)
		r.fix(`Put "<<" first`, false, append(edit.Removal(d.Text, merge), moved)...)
	}
	return r
}
