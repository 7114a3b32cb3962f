package position

import (
	"sort"
	"strings"
)

// Disjoint puts splices in order, without those that overlap an earlier one.
func Disjoint(splices []Splice) []Splice {
	sort.SliceStable(splices, func(i, j int) bool { return splices[i].Start < splices[j].Start })
	kept, done := splices[:0], 0
	for _, s := range splices {
		if s.Start >= done && s.End >= s.Start {
			kept, done = append(kept, s), s.End
		}
	}
	return kept
}

// Splice replaces a span with other text.
type Splice struct {
	Span
	Text string
}

// Rewrite is a text made from another by splices. It knows the way back.
type Rewrite struct {
	Text     string
	From, To []Span
}

// NewRewrite applies splices that are in order and do not overlap.
func NewRewrite(original string, splices []Splice) Rewrite {
	if len(splices) == 0 {
		return Rewrite{Text: original}
	}
	var r Rewrite
	var text strings.Builder
	done := 0
	for _, s := range splices {
		text.WriteString(original[done:s.Start])
		r.From, r.To = append(r.From, s.Span), append(r.To, Span{text.Len(), text.Len() + len(s.Text)})
		text.WriteString(s.Text)
		done = s.End
	}
	r.Text = text.String() + original[done:]
	return r
}

// Back maps a span to the original text. An end that lies inside a splice takes in all of it.
func (r Rewrite) Back(at Span) Span {
	if i := sort.Search(len(r.To), func(i int) bool { return r.To[i].Start >= at.End }) - 1; i >= 0 {
		at.End = r.From[i].End + max(0, at.End-r.To[i].End)
	}
	if i := sort.Search(len(r.To), func(i int) bool { return r.To[i].Start > at.Start }) - 1; i >= 0 {
		if at.Start < r.To[i].End {
			at.Start = r.From[i].Start
		} else {
			at.Start += r.From[i].End - r.To[i].End
		}
	}
	return Span{min(at.Start, at.End), at.End}
}

// Replace returns the splice that puts a text in place of the span.
func (s Span) Replace(text string) Splice { return Splice{s, text} }

// Delete returns the splice that removes the span.
func (s Span) Delete() Splice { return Splice{s, ""} }

// Insert returns the splice that adds a text at an offset.
func Insert(at int, text string) Splice { return Splice{Span{at, at}, text} }
