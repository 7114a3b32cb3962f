// Package position names places in a text: spans of bytes, lines and columns, and the splices that change them.
package position

// Span is a stretch of a text, in bytes.
type Span struct{ Start, End int }

// Of returns the part of a text that the span covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Shift moves the span by a number of bytes.
func (s Span) Shift(by int) Span { return Span{s.Start + by, s.End + by} }

// Between returns the span from one offset up to another.
func Between(start, end int) Span { return Span{start, end} }
