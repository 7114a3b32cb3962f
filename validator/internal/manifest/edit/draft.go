package edit

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// draft is a piece of text while it is edited. It is parsed again after each step.
type draft struct {
	text    string
	json    bool
	newline string
	root    *parse.Node
	// splices lead from the first text to the present one.
	splices []position.Splice
}

// make carries out the requests, and reports whether the text then says what they ask for.
func (d *draft) make(requests []Request) bool {
	want, ok := d.value()
	if !ok || !d.parse() {
		return false
	}
	first, comments, aliased := d.text, parse.Comments(d.text, d.root), false
	d.root.Walk(func(n *parse.Node) { aliased = aliased || n.Shared })
	for _, r := range requests {
		if want, ok = d.carryOut(r, want); !ok {
			return false
		}
	}
	for _, r := range requests {
		if (r.Op == OpRemove || r.Op == OpMove) && !d.prune(r.Path[:len(r.Path)-1]) {
			return false
		}
	}
	if len(comments) > 0 && !d.restoreComments(first, comments) {
		return false
	}
	got, ok := d.value()
	if !ok || !aliased {
		return ok && reflect.DeepEqual(withoutEmptyFields(got), withoutEmptyFields(want))
	}
	// The anchor's other uses change too, so only the places that were asked for can be compared.
	return !slices.ContainsFunc(requests, func(r Request) bool {
		return !reflect.DeepEqual(withoutEmptyFields(parse.ValueAt(got, r.Path)), withoutEmptyFields(parse.ValueAt(want, r.Path))) ||
			r.To != nil && !reflect.DeepEqual(withoutEmptyFields(parse.ValueAt(got, r.To)), withoutEmptyFields(parse.ValueAt(want, r.To)))
	})
}

// carryOut makes one change to the text, and the same to the value that the text should have.
func (d *draft) carryOut(r Request, want any) (any, bool) {
	e := d.root.Find(r.Path)
	switch {
	case r.Op == OpSet:
		if reflect.DeepEqual(parse.ValueAt(want, r.Path), r.Value) && e != nil {
			return want, true
		}
		old := parse.ValueAt(want, r.Path)
		want, ok := withValue(want, r.Path, r.Value)
		if e != nil {
			if splice, isOrder := d.reordered(e.Value, old, r.Value); isOrder {
				return want, ok && d.apply(splice)
			}
		}
		return want, ok && (e == nil || !e.Value.IsScalar() || !d.holdsPlaceholder(e.Value)) && d.put(r.Path, literal{r.Value})
	case e == nil:
		return want, r.Op == OpRemove
	case r.Op == OpRemove:
		return without(want, r.Path), d.removeAll(r.Path)
	case r.Op == OpQuote:
		spelling := e.Value.Resolved().Of(d.text)
		want, ok := withValue(want, r.Path, spelling)
		return want, ok && e.Value.Resolved().Kind == parse.PlainScalar && d.replace(e, verbatim(Quoted(spelling)))
	}
	return d.move(r, want)
}

func (d *draft) holdsPlaceholder(n *parse.Node) bool {
	return n.Of(d.text) != template.Unmask(n.Of(d.text))
}

func (d *draft) isJSON() bool { return d.json && json.Valid([]byte(d.text)) }

func (d *draft) value() (any, bool) {
	decode := parse.DecodeYAML
	if d.isJSON() {
		decode = parse.DecodeJSON
	}
	result, err := decode(d.text)
	return result.Value, err == nil && !result.StopsEarly
}

func (d *draft) parse() bool {
	if d.isJSON() {
		d.root = parse.JSONTree(d.text, position.SkipSpace(d.text, 0))
		return true
	}
	var err error
	d.root, err = parse.YAMLTree(d.text)
	return err == nil
}

// apply makes splices in the present text, given in order and with "\n" for each line break.
func (d *draft) apply(splices ...position.Splice) bool {
	for _, s := range slices.Backward(splices) {
		s.Text = strings.ReplaceAll(strings.ReplaceAll(s.Text, "\r\n", "\n"), "\n", d.newline)
		d.record(s)
		d.text = d.text[:s.Start] + s.Text + d.text[s.End:]
	}
	return d.parse()
}

// record adds a splice of the present text to the list, as one with those that it touches.
func (d *draft) record(s position.Splice) {
	first, grown := 0, 0 // grown is by how much the splices so far have lengthened the text
	now := func(i int) position.Span {
		return position.Between(d.splices[i].Start, d.splices[i].Start+len(d.splices[i].Text)).Shift(grown)
	}
	growth := func(i int) int { return len(d.splices[i].Text) - (d.splices[i].End - d.splices[i].Start) }
	for ; first < len(d.splices) && now(first).End < s.Start; first++ {
		grown += growth(first)
	}
	all, last, grownBefore := s.Span, first, grown
	for ; last < len(d.splices) && now(last).Start <= s.End; last++ {
		all = position.Between(min(all.Start, now(last).Start), max(all.End, now(last).End))
		grown += growth(last)
	}
	merged := position.Between(all.Start-grownBefore, all.End-grown).Replace(d.text[all.Start:s.Start] + s.Text + d.text[s.End:all.End])
	d.splices = slices.Replace(d.splices, first, last, merged)
}

// column counts the bytes before an offset on its line: where block style cares, they are all ASCII.
func (d *draft) column(at int) int { return at - position.LineStart(d.text, at) }

// unit returns the step by which the text indents.
func (d *draft) unit() int {
	unit := 0
	d.root.Walk(func(n *parse.Node) {
		for _, e := range n.Entries {
			if unit <= 0 && n.Kind == parse.Mapping && !n.Flow && e.Value.Kind == parse.Mapping && !e.Value.Flow {
				unit = d.column(e.Value.Start) - d.column(e.Key.Start)
			}
		}
	})
	if unit <= 0 {
		return 2
	}
	return unit
}
