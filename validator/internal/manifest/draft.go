package manifest

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// draft is a piece of text while it is edited. It is parsed again after each step.
type draft struct {
	text    string
	json    bool
	newline string
	root    *node
	// splices lead from the first text to the present one.
	splices []splice
}

// make carries out the requests, and reports whether the text then says what they ask for.
func (d *draft) make(requests []request) bool {
	want, ok := d.value()
	if !ok || !d.parse() {
		return false
	}
	aliased := false
	d.root.walk(func(n *node) { aliased = aliased || n.shared })
	for _, r := range requests {
		if want, ok = d.carryOut(r, want); !ok {
			return false
		}
	}
	for _, r := range requests {
		if (r.op == OpRemove || r.op == OpMove) && !d.prune(r.path[:len(r.path)-1]) {
			return false
		}
	}
	got, ok := d.value()
	if !ok || !aliased {
		return ok && reflect.DeepEqual(tidied(got), tidied(want))
	}
	// The anchor's other uses change too, so only the places that were asked for can be compared.
	return !slices.ContainsFunc(requests, func(r request) bool {
		return !reflect.DeepEqual(tidied(valueAt(got, r.path)), tidied(valueAt(want, r.path))) ||
			r.to != nil && !reflect.DeepEqual(tidied(valueAt(got, r.to)), tidied(valueAt(want, r.to)))
	})
}

// carryOut makes one change to the text, and the same to the value that the text should have.
func (d *draft) carryOut(r request, want any) (any, bool) {
	e := d.root.find(r.path)
	switch {
	case r.op == OpSet:
		if reflect.DeepEqual(valueAt(want, r.path), r.value) && e != nil {
			return want, true
		}
		want, ok := withValue(want, r.path, r.value)
		return want, ok && (e == nil || !e.value.isScalar() || !d.holdsPlaceholder(e.value)) && d.put(r.path, literal{r.value})
	case e == nil:
		return want, r.op == OpRemove
	case r.op == OpRemove:
		return without(want, r.path), d.removeAll(r.path)
	case r.op == OpQuote:
		spelling := e.value.resolved().of(d.text)
		want, ok := withValue(want, r.path, spelling)
		return want, ok && e.value.resolved().kind == plainScalar && d.replace(e, verbatim(quoted(spelling)))
	}
	return d.move(r, want)
}

func (d *draft) holdsPlaceholder(n *node) bool {
	return n.of(d.text) != template.Unmask(n.of(d.text))
}

func (d *draft) isJSON() bool { return d.json && json.Valid([]byte(d.text)) }

func (d *draft) value() (any, bool) {
	decode := decodeYAML
	if d.isJSON() {
		decode = decodeJSON
	}
	result, err := decode(d.text)
	return result.value, err == nil && !result.stopsEarly
}

func (d *draft) parse() bool {
	if d.isJSON() {
		d.root = jsonTree(d.text, skipSpace(d.text, 0))
		return true
	}
	var err error
	d.root, err = yamlTree(d.text)
	return err == nil
}

// apply makes splices in the present text, given in order and with "\n" for each line break.
func (d *draft) apply(splices ...splice) bool {
	for _, s := range slices.Backward(splices) {
		s.text = strings.ReplaceAll(strings.ReplaceAll(s.text, "\r\n", "\n"), "\n", d.newline)
		d.record(s)
		d.text = d.text[:s.start] + s.text + d.text[s.end:]
	}
	return d.parse()
}

// record adds a splice of the present text to the list, as one with those that it touches.
func (d *draft) record(s splice) {
	first, grown := 0, 0 // grown is by how much the splices so far have lengthened the text
	now := func(i int) span {
		return span{d.splices[i].start, d.splices[i].start + len(d.splices[i].text)}.shift(grown)
	}
	growth := func(i int) int { return len(d.splices[i].text) - (d.splices[i].end - d.splices[i].start) }
	for ; first < len(d.splices) && now(first).end < s.start; first++ {
		grown += growth(first)
	}
	all, last, grownBefore := s.span, first, grown
	for ; last < len(d.splices) && now(last).start <= s.end; last++ {
		all = span{min(all.start, now(last).start), max(all.end, now(last).end)}
		grown += growth(last)
	}
	merged := splice{span{all.start - grownBefore, all.end - grown}, d.text[all.start:s.start] + s.text + d.text[s.end:all.end]}
	d.splices = slices.Replace(d.splices, first, last, merged)
}

// column counts the bytes before an offset on its line: where block style cares, they are all ASCII.
func (d *draft) column(at int) int { return at - lineStart(d.text, at) }

// unit returns the step by which the text indents.
func (d *draft) unit() int {
	unit := 0
	d.root.walk(func(n *node) {
		for _, e := range n.entries {
			if unit <= 0 && n.kind == mapping && !n.flow && e.value.kind == mapping && !e.value.flow {
				unit = d.column(e.value.start) - d.column(e.key.start)
			}
		}
	})
	if unit <= 0 {
		return 2
	}
	return unit
}
