package manifest

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/paste"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// These try a fix on a document's whole text.

// splitAgain splits the document's changed text as its file would be: a change may add a separator, or make the text JSON.
func (d *Document) splitAgain(text string, values map[string]string) []*Document {
	switch {
	case d.onlyJSON && d.at.Start > 0:
		text = "{}{}" + text // after two values, kubectl no longer tries YAML
	case d.format == parse.AsYAML && d.at.Start > 0:
		text = "\n" + parse.Separator + "\n" + text
	}
	parts := NewSource("", text, false, values).Documents()
	for _, part := range parts {
		part.isVariant = true
	}
	return parts
}

// readsWith reports whether kubectl can read the document once the splices are made.
func (d *Document) readsWith(splices []position.Splice) bool {
	return !slices.ContainsFunc(d.splitAgain(position.NewRewrite(d.Text, splices).Text, nil), func(part *Document) bool {
		_, left := part.decode()
		return left != nil
	})
}

// hasUnusualLines reports whether the document's lines are not simply those that YAML reads, so that an edit may do more than it seems to.
func (d *Document) hasUnusualLines() bool {
	d.unusualLinesOnce.Do(func() {
		d.unusualLines = d.covers != nil || d.stopsEarly || strings.ContainsFunc(d.Text, position.IsHiddenBreak) ||
			strings.Count(d.Text, "\r") > strings.Count(d.Text, "\r\n")
	})
	return d.unusualLines
}

// staysReadable reports whether edits leave an odd document free of syntax errors. Those of any other are sound as they are made.
func (o *Object) staysReadable(edits []report.Edit) bool {
	d, s := o.document, o.Source
	if !d.hasUnusualLines() && !paste.HasStrayKey(o.Value) {
		return true
	}
	whole := s.read.Back(d.at)
	if size := int64(whole.End - whole.Start); d.readBack.Add(size) > editAllowance+editAllowancePerByte*size {
		return false
	}
	splices := s.index().Splices(edits)
	for i, change := range splices {
		if change.Start < whole.Start || change.End > whole.End {
			return false
		}
		splices[i].Span = change.Shift(-whole.Start)
	}
	return !slices.ContainsFunc(d.splitAgain(position.NewRewrite(whole.Of(s.written), splices).Text, s.values), func(part *Document) bool {
		_, faults := part.Parse()
		return slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind == Syntax })
	})
}
