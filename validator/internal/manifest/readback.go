package manifest

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// These try a fix on a document's whole text.

// afresh splits the document's changed text as its file would be: a change may add a separator, or make the text JSON.
func (d *Document) afresh(text string, values map[string]string) []*Document {
	switch {
	case d.onlyJSON && d.at.start > 0:
		text = "{}{}" + text // after two values, kubectl no longer tries YAML
	case d.format == asYAML && d.at.start > 0:
		text = "\n" + separator + "\n" + text
	}
	parts := NewSource("", text, false, values).Documents()
	for _, part := range parts {
		part.trial = true
	}
	return parts
}

// readsWith reports whether kubectl can read the document once the splices are made.
func (d *Document) readsWith(splices []splice) bool {
	return !slices.ContainsFunc(d.afresh(rewritten(d.text, splices).text, nil), func(part *Document) bool {
		_, left := part.decode()
		return left != nil
	})
}

// isOdd reports whether the document's lines are not simply those that YAML reads, so that an edit may do more than it seems to.
func (d *Document) isOdd() bool {
	d.oddOnce.Do(func() {
		d.odd = d.covers != nil || d.stopsEarly || strings.ContainsFunc(d.text, isHiddenBreak) ||
			strings.Count(d.text, "\r") > strings.Count(d.text, "\r\n")
	})
	return d.odd
}

// survives reports whether edits leave an odd document free of syntax errors. Those of any other are sound as they are made.
func (o *Object) survives(edits []report.Edit) bool {
	d, s := o.document, o.Source
	if !d.isOdd() && !hasStrayKey(o.Value) {
		return true
	}
	whole := s.read.back(d.at)
	if size := int64(whole.end - whole.start); d.readBack.Add(size) > editAllowance+editAllowancePerByte*size {
		return false
	}
	splices := s.index().splices(edits)
	for i, edit := range splices {
		if edit.start < whole.start || edit.end > whole.end {
			return false
		}
		splices[i].span = edit.shift(-whole.start)
	}
	return !slices.ContainsFunc(d.afresh(rewritten(whole.of(s.written), splices).text, s.values), func(part *Document) bool {
		_, faults := part.Parse()
		return slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind == Syntax })
	})
}
