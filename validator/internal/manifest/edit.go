package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/edit"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Each change parses the text around it again. An object's changes may together parse this much,
// so that one with thousands of findings takes time in step with its size; later ones get no edits.
const (
	editAllowance        = 1 << 20
	editAllowancePerByte = 10
)

// Edits turns changes into text edits that keep comments, order, indentation and line endings.
// It reads the result back, and returns false unless that is the object with those changes and no others.
// A change to what an alias or a merge key brings in is made at the anchor, and so to every use of it.
func (o *Object) Edits(changes []Change) ([]report.Edit, bool) {
	if edits, ok := o.edits(changes); ok && o.staysReadable(edits) {
		return edits, true
	}
	return nil, false
}

func (o *Object) edits(changes []Change) ([]report.Edit, bool) {
	if len(changes) == 1 && changes[0].Op == opText {
		return o.document.edits(changes[0].splices)
	}
	requests, ok := o.requests(changes)
	if !ok || o.Source.utf16 {
		return nil, false
	}
	at, requests := edit.Scope(o.document.Text, o.document.tree(), requests)
	if o.document.hidesLines(at) && slices.ContainsFunc(requests, edit.Request.Restructures) {
		return nil, false
	}
	object := o.node()
	work := o.editWork.Add(int64((at.End - at.Start) * len(requests)))
	if work > editAllowance+editAllowancePerByte*int64(object.End-object.Start) {
		return nil, false
	}

	// The draft is of the text as written, so that a fix never writes a supplied value into it.
	at = o.document.written(at)
	masked := maskInline(at.Of(o.Source.written))
	splices, ok := edit.Make(masked.Text, o.document.format == parse.AsJSON, o.Source.newline, requests)
	if !ok {
		return nil, false
	}
	edits := make([]report.Edit, len(splices))
	for i, s := range splices {
		edits[i] = report.Edit{Range: o.Source.place(masked.Back(s.Span).Shift(at.Start)), Text: template.Unmask(s.Text)}
	}
	return edits, true
}

// edits turns splices in the document into edits of the text as written.
func (d *Document) edits(splices []position.Splice) ([]report.Edit, bool) {
	var edits []report.Edit
	for _, s := range position.Disjoint(slices.Clone(splices)) {
		at := d.written(s.Span)
		// A supplied value is not ours to change.
		if s.Text != "" && at.Of(d.source.written) != template.Unmask(s.Of(d.Text)) {
			return nil, false
		}
		edits = append(edits, report.Edit{Range: d.source.place(at), Text: s.Text})
	}
	return edits, len(edits) > 0 && !d.source.utf16
}

func maskInline(text string) position.Rewrite {
	var splices []position.Splice
	for _, p := range template.Find(text) {
		if at := (position.Between(p.Start, p.End)); p.Style != template.Blank && !strings.ContainsAny(at.Of(text), "\r\n") {
			splices = append(splices, at.Replace(template.Mask(at.Of(text))))
		}
	}
	return position.NewRewrite(text, splices)
}

// requests puts removals last, the highest index first, so that none shifts another change's path.
func (o *Object) requests(changes []Change) ([]edit.Request, bool) {
	var requests, removals []edit.Request
	for _, c := range changes {
		r := edit.Request{Op: c.Op, Path: slices.Concat(o.steps, c.Path.Steps())}
		ok := c.Path != ""
		switch c.Op {
		case OpSet:
			r.Value, ok = edit.Untyped(c.Value)
		case OpMove:
			r.To, ok = slices.Concat(o.steps, c.To.Steps()), c.To != ""
		}
		if !ok || c.Path == "" {
			return nil, false
		}
		if _, err := strconv.Atoi(c.Path.Last()); c.Op == OpRemove && err == nil {
			removals = append(removals, r)
		} else {
			requests = append(requests, r)
		}
	}
	slices.SortStableFunc(removals, func(a, b edit.Request) int {
		return slices.CompareFunc(b.Path, a.Path, func(x, y string) int { return cmp.Or(len(x)-len(y), strings.Compare(x, y)) })
	})
	return append(requests, removals...), len(changes) > 0
}
