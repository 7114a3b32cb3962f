package manifest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/paste"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// StrayCharacters finds the keys and values with a no-break space, an invisible character or curly
// quotes where YAML would need the plain ones. Prose and other scripts' punctuation draw nothing.
func (o *Object) StrayCharacters() []TextWarning {
	d := o.document
	if o.isPlain() {
		return nil
	}
	var warnings []TextWarning
	parse.EachEntry(o.node(), nil, func(steps []string, e *parse.Entry) {
		for _, at := range []position.Span{e.Key, e.Value.Span} {
			isKey := at == e.Key
			if !isKey && !e.Value.IsScalar() {
				continue
			}
			inCommand := slices.Contains(steps, "command") || slices.Contains(steps, "args")
			cause, splices := paste.StrayIn(at.Of(d.Text), isKey || !isFreeText(steps), isKey || e.Value.Kind == parse.PlainScalar, inCommand)
			if cause == "" {
				continue
			}
			for i := range splices {
				splices[i].Span = splices[i].Shift(at.Start)
			}
			shown := at
			if !isKey && position.RestOfLine(d.Text, at) != at {
				shown = splices[0].Span
			}
			r := d.warnf(pathOf(o.Value, steps), shown, "%s", cause)
			if isKey { // the entries beside it may have been meant to go under it
				r.Path = r.Path.Parent()
			}
			r.fix("", false, splices...)
			warnings = append(warnings, r)
		}
	})
	if len(warnings) == 0 {
		return nil
	}
	// The first warning's fix corrects them all.
	var all []position.Splice
	for i := range warnings {
		all, warnings[i].Fixes = append(all, warnings[i].Fixes[0].Change.splices...), nil
	}
	if all = position.Disjoint(all); o.parsesWith(all) {
		warnings[0].fix("Use plain characters", false, all...)
	}
	return warnings
}

// parsesWith reports whether the object can still be read with splices made. A List's item is tried alone.
func (o *Object) parsesWith(splices []position.Splice) bool {
	d, n := o.document, o.node()
	if o.steps != nil {
		indent := ""
		if !n.Flow {
			indent = strings.Repeat(" ", n.Start-position.LineStart(d.Text, n.Start))
		}
		before, after := position.Between(0, n.Start).Replace(indent), position.Between(n.End, len(d.Text)).Delete()
		splices = slices.Concat([]position.Splice{before}, splices, []position.Splice{after})
	}
	result, fault := d.variant(splices).decode()
	return fault == nil && (!result.StopsEarly || d.stopsEarly)
}

// isPlain reports whether the object's text has no character that could be stray.
func (o *Object) isPlain() bool {
	text := o.document.Text
	if o.steps != nil && o.document.list == nil {
		text = o.node().Of(text)
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && (paste.IsStray(r) || paste.IsCurly(r)) })
}
