package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Each change parses the text around it again. An object's changes may together parse this much,
// so that one with thousands of findings takes time in step with its size; later ones get no edits.
const (
	editAllowance        = 1 << 20
	editAllowancePerByte = 10
)

// request is a Change with its paths as steps.
type request struct {
	op       Op
	path, to []string
	value    any
}

// restructures reports whether a request takes an entry away from its place.
func (r request) restructures() bool {
	return r.op == OpRemove || r.op == OpMove && !r.renames()
}

func (r request) renames() bool {
	last := len(r.path) - 1
	return len(r.to) == len(r.path) && slices.Equal(r.path[:last], r.to[:last])
}

// Edits turns changes into text edits that keep comments, order, indentation and line endings.
// It reads the result back, and returns false unless that is the object with those changes and no others.
// A change to what an alias or a merge key brings in is made at the anchor, and so to every use of it.
func (o *Object) Edits(changes []Change) ([]report.Edit, bool) {
	if edits, ok := o.edits(changes); ok && o.survives(edits) {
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
	at, requests := o.document.scope(requests)
	if o.document.hidesLines(at) && slices.ContainsFunc(requests, request.restructures) {
		return nil, false
	}
	object := o.node()
	work := o.editWork.Add(int64((at.end - at.start) * len(requests)))
	if work > editAllowance+editAllowancePerByte*int64(object.end-object.start) {
		return nil, false
	}

	// The draft is of the text as written, so that a fix never writes a supplied value into it.
	at = o.document.written(at)
	masked := maskInline(at.of(o.Source.written))
	d := draft{text: masked.text, json: o.document.format == asJSON, newline: o.Source.newline}
	if !d.make(requests) || len(d.splices) == 0 {
		return nil, false
	}
	edits := make([]report.Edit, len(d.splices))
	for i, s := range d.splices {
		edits[i] = report.Edit{Range: o.Source.place(masked.back(s.span).shift(at.start)), Text: template.Unmask(s.text)}
	}
	return edits, true
}

// edits turns splices in the document into edits of the text as written.
func (d *Document) edits(splices []splice) ([]report.Edit, bool) {
	var edits []report.Edit
	for _, s := range disjoint(slices.Clone(splices)) {
		at := d.written(s.span)
		// A supplied value is not ours to change.
		if s.text != "" && at.of(d.source.written) != template.Unmask(s.of(d.text)) {
			return nil, false
		}
		edits = append(edits, report.Edit{Range: d.source.place(at), Text: s.text})
	}
	return edits, len(edits) > 0 && !d.source.utf16
}

func maskInline(text string) rewrite {
	var splices []splice
	for _, p := range template.Find(text) {
		if at := (span{p.Start, p.End}); p.Style != template.Blank && !strings.ContainsAny(at.of(text), "\r\n") {
			splices = append(splices, splice{at, template.Mask(at.of(text))})
		}
	}
	return rewritten(text, splices)
}

// requests puts removals last, the highest index first, so that none shifts another change's path.
func (o *Object) requests(changes []Change) ([]request, bool) {
	var requests, removals []request
	for _, c := range changes {
		r := request{op: c.Op, path: slices.Concat(o.steps, c.Path.Steps())}
		ok := c.Path != ""
		switch c.Op {
		case OpSet:
			r.value, ok = untyped(c.Value)
		case OpMove:
			r.to, ok = slices.Concat(o.steps, c.To.Steps()), c.To != ""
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
	slices.SortStableFunc(removals, func(a, b request) int {
		return slices.CompareFunc(b.path, a.path, func(x, y string) int { return cmp.Or(len(x)-len(y), strings.Compare(x, y)) })
	})
	return append(requests, removals...), len(changes) > 0
}

// scope returns the least text that parses alone and holds all that the requests touch,
// and the requests with their paths from there.
func (d *Document) scope(requests []request) (span, []request) {
	common := requests[0].path
	for _, r := range requests {
		for _, path := range [][]string{r.path, r.to} {
			for path != nil && (len(common) >= len(path) || !slices.Equal(common, path[:len(common)])) {
				common = common[:len(common)-1]
			}
		}
	}
	trail := d.tree().follow(common)
	for depth := len(trail); depth > 0; depth-- {
		at, prefix, ok := d.excerpt(trail[depth-1], len(requests))
		if !ok {
			continue
		}
		scoped := slices.Clone(requests)
		for i, r := range scoped {
			scoped[i].path = slices.Concat(prefix, r.path[depth:])
			if r.to != nil {
				scoped[i].to = slices.Concat(prefix, r.to[depth:])
			}
		}
		return at, scoped
	}
	return span{0, len(d.text)}, requests
}

// excerpt returns the text of an entry's value, and the steps to the value within that text.
// It refuses a value that the changes could leave empty, or that anchors tie to the rest.
func (d *Document) excerpt(e *entry, changes int) (at span, steps []string, ok bool) {
	n, tied := e.value, false
	if len(n.entries) <= changes {
		return at, nil, false
	}
	n.walk(func(under *node) { tied = tied || under.kind == alias || under.shared && under != n })
	if tied || n.flow {
		return n.span, nil, !tied && strings.Contains("[{", d.text[n.start:n.start+1])
	}
	at = span{nextLine(d.text, n.lead), skipSpace(d.text, n.end)}
	if at.end < len(d.text) {
		at.end = max(n.end, lineStart(d.text, at.end))
	}
	if at.start <= n.start {
		return at, nil, true
	}
	at.start = lineStart(d.text, n.start)
	return at, []string{"0"}, strings.TrimSpace(d.text[at.start:n.start]) == "-"
}
