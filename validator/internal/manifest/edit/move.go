package edit

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// move carries an entry to another path. It never overwrites a different value, but joins two mappings.
func (d *draft) move(r Request, want any) (any, bool) {
	e, value := d.root.Find(r.Path), parse.ValueAt(want, r.Path)
	if slices.Equal(r.Path, r.To) || d.sharedAbove(r.Path) != d.sharedAbove(r.To) {
		return nil, false
	}
	after := without(want, r.Path)
	if there := parse.ValueAt(after, r.To); reflect.DeepEqual(there, value) && there != nil {
		return after, d.removeAll(r.Path)
	} else if fields, isMap := there.(map[string]any); len(fields) > 0 && e.Value.Kind == parse.Mapping {
		return d.join(r, want)
	} else if there != nil && (!isMap || len(fields) > 0) {
		return nil, false
	}
	after, ok := withValue(after, r.To, value)
	if !ok {
		return nil, false
	}

	last := len(r.Path) - 1
	if r.renames() && e.Owner.Kind == parse.Mapping && d.root.Find(r.To) == nil {
		key := d.styleIn(e.Owner).spell(r.To[last])
		if d.text[e.Key.Start] == '"' {
			key = Quoted(r.To[last])
		}
		return after, d.apply(e.Key.Replace(key))
	}
	if d.isAllThereIs(e) {
		return nil, false
	}
	f, splices := d.lift(e, value), Removal(d.text, e)
	if d.landsInFlow(r.To) {
		// Brackets have no room for the comments, so they stay.
		comment := d.text[e.Whole().End:position.LineEnd(d.text, e.Whole().End)]
		if !e.Owner.Flow && position.StartsLine(d.text, e.Key.Start) && strings.Contains(comment, "#") {
			splices[len(splices)-1] = position.Between(e.Key.Start, position.SkipBlanks(d.text, e.Whole().End)).Delete()
		}
	} else if f.comments != "" {
		splices[len(splices)-1].Start -= position.LineStart(d.text, e.Key.Start) - d.commentsAbove(e.Key.Start)
	}
	return after, d.apply(splices...) && (e.Owner.Kind == parse.Sequence || d.removeAll(r.Path)) && d.putField(r.To, f)
}

// join moves a mapping's entries, one by one, into the mapping that is already at the other path.
func (d *draft) join(r Request, want any) (any, bool) {
	for _, e := range d.root.Find(r.Path).Value.Entries {
		one := Request{Op: OpMove, Path: append(slices.Clip(r.Path), e.Name), To: append(slices.Clip(r.To), e.Name)}
		var ok bool
		if want, ok = d.carryOut(one, want); !ok {
			return nil, false
		}
	}
	return without(want, r.Path), d.removeAll(r.Path)
}

// sharedAbove returns the innermost anchored collection that holds the entry at a path, or would hold it.
// Moving an entry out of it, or into it, would change its other uses in another way than this one.
func (d *draft) sharedAbove(steps []string) (shared *parse.Node) {
	for i, e := range d.root.Follow(steps) {
		if e.Owner.Shared {
			shared = e.Owner
		}
		if i < len(steps)-1 && e.Value.Resolved().Shared {
			shared = e.Value.Resolved()
		}
	}
	return shared
}

func (d *draft) landsInFlow(steps []string) bool {
	n := d.root
	for _, e := range d.root.Follow(steps[:len(steps)-1]) {
		if len(e.Value.Resolved().Entries) > 0 {
			n = e.Value.Resolved()
		}
	}
	return n.Flow
}

// lifted is a value that is taken from the text, with its comments.
type lifted struct {
	block, flow string // as render returns them; empty if it cannot be written so
	value       any
}

func (l lifted) render(s style) string {
	switch {
	case s.flow && l.flow != "":
		return l.flow
	case !s.flow && l.block != "":
		return l.block
	}
	return literal{l.value}.render(s)
}

func (d *draft) lift(e *parse.Entry, value any) field {
	l, f, n := lifted{value: value}, field{}, e.Value
	if text := n.Of(d.text); n.Flow || n.Kind == parse.Alias || n.Kind == parse.QuotedScalar ||
		n.Kind == parse.PlainScalar && !strings.ContainsAny(text, ",[]{}:?\r\n") {
		l.flow = " " + strings.TrimLeft(d.text[e.After:max(e.After, n.End)], " \t")
	}
	if e.Owner.Flow || e.Owner.Kind == parse.Sequence {
		if !strings.ContainsAny(l.flow, "\r\n") {
			l.block = l.flow
		}
	} else {
		column := d.column(e.Key.Start)
		l.block = reindent(strings.ReplaceAll(d.text[e.After:position.LineEnd(d.text, e.Whole().End)], "\r\n", "\n"), -column)
		if position.StartsLine(d.text, e.Key.Start) {
			f.comments = reindent("\n"+d.text[d.commentsAbove(e.Key.Start):position.LineStart(d.text, e.Key.Start)], -column)[1:]
		}
	}
	f.value = l
	return f
}

// JoinRepeated moves the lines under one key to the top of those under its repeat.
func JoinRepeated(text string, earlier, later *parse.Entry) ([]position.Splice, bool) {
	a, b := earlier.Value, later.Value
	if a.Kind != b.Kind || a.Kind < parse.Mapping || a.Flow || b.Flow || parse.HasUsedAnchor(a) || !position.StartsLine(text, a.Start) ||
		!position.StartsLine(text, b.Start) {
		return nil, false
	}
	if a.Kind == parse.Mapping && slices.ContainsFunc(a.Entries, func(e parse.Entry) bool { return e.Merge || b.Child(e.Name) != nil }) {
		return nil, false
	}
	by := (b.Start - position.LineStart(text, b.Start)) - (a.Start - position.LineStart(text, a.Start))
	body := reindent("\n"+text[position.NextLine(text, a.Lead):position.NextLine(text, a.End)], by)[1:]
	at := position.NextLine(text, b.Lead)
	return append(Removal(text, earlier), position.Insert(at, body)), true
}
