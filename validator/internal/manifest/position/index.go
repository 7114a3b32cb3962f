package position

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Point is one place in a text, said both ways.
type Point struct{ Offset, Line, Column int }

// next steps over one character.
func (p Point) next(text string) Point {
	c := text[p.Offset]
	switch {
	case c == '\n' || c == '\r' && !strings.HasPrefix(text[p.Offset:], "\r\n"):
		return Point{p.Offset + 1, p.Line + 1, 1}
	case c < utf8.RuneSelf:
		return Point{p.Offset + 1, p.Line, p.Column + 1}
	}
	_, size := utf8.DecodeRuneInString(text[p.Offset:])
	return Point{p.Offset + size, p.Line, p.Column + 1}
}

// Index converts between offsets and lines and columns. Its marks are evenly spaced,
// not one a line, so that a look-up is as quick in a file that is one long line.
type Index struct {
	text  string
	marks []Point
}

const markSpacing = 512

// NewIndex indexes a text.
func NewIndex(text string) Index {
	p := Point{0, 1, 1}
	marks := []Point{p}
	for p.Offset < len(text) {
		end := min(p.Offset+markSpacing, len(text))
		// Only the last line of a stretch needs its characters counted.
		if lines := text[p.Offset : p.Offset+strings.LastIndexByte(text[p.Offset:end], '\n')+1]; lines != "" {
			breaks := strings.Count(lines, "\n")
			if returns := strings.Count(lines, "\r"); returns > 0 {
				breaks += returns - strings.Count(lines, "\r\n")
			}
			p = Point{p.Offset + len(lines), p.Line + breaks, 1}
		}
		for p.Offset < end {
			p = p.next(text)
		}
		marks = append(marks, p)
	}
	return Index{text, marks}
}

// Position returns the line and column of an offset.
func (x Index) Position(offset int) Point {
	p := x.marks[sort.Search(len(x.marks), func(i int) bool { return x.marks[i].Offset > offset })-1]
	for p.Offset < min(offset, len(x.text)) {
		p = p.next(x.text)
	}
	return p
}

// Offset takes a column past the end of its line as that end.
func (x Index) Offset(line, column int) int {
	after := sort.Search(len(x.marks), func(i int) bool {
		return x.marks[i].Line > line || x.marks[i].Line == line && x.marks[i].Column > column
	})
	p := x.marks[max(0, after-1)]
	for p.Offset < len(x.text) && (p.Line < line || p.Line == line && p.Column < column && !IsBreak(x.text[p.Offset])) {
		p = p.next(x.text)
	}
	return p.Offset
}

// Splices turns edits into splices, in order, without those that overlap an earlier one.
func (x Index) Splices(edits []report.Edit) []Splice {
	all := make([]Splice, len(edits))
	for i, e := range edits {
		all[i] = Splice{Span{x.Offset(e.Line, e.Column), x.Offset(e.EndLine, e.EndColumn)}, e.Text}
	}
	return Disjoint(all)
}
