package manifest

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// position is one place in a text, said both ways.
type position struct{ offset, line, column int }

// next steps over one character.
func (p position) next(text string) position {
	c := text[p.offset]
	switch {
	case c == '\n' || c == '\r' && !strings.HasPrefix(text[p.offset:], "\r\n"):
		return position{p.offset + 1, p.line + 1, 1}
	case c < utf8.RuneSelf:
		return position{p.offset + 1, p.line, p.column + 1}
	}
	_, size := utf8.DecodeRuneInString(text[p.offset:])
	return position{p.offset + size, p.line, p.column + 1}
}

// index converts between offsets and lines and columns. Its marks are evenly spaced,
// not one a line, so that a look-up is as quick in a file that is one long line.
type index struct {
	text  string
	marks []position
}

const markSpacing = 256

func newIndex(text string) index {
	p := position{0, 1, 1}
	marks := []position{p}
	for p.offset < len(text) {
		if p = p.next(text); p.offset >= len(marks)*markSpacing {
			marks = append(marks, p)
		}
	}
	return index{text, marks}
}

func (x index) position(offset int) position {
	p := x.marks[sort.Search(len(x.marks), func(i int) bool { return x.marks[i].offset > offset })-1]
	for p.offset < min(offset, len(x.text)) {
		p = p.next(x.text)
	}
	return p
}

// offset takes a column past the end of its line as that end.
func (x index) offset(line, column int) int {
	after := sort.Search(len(x.marks), func(i int) bool {
		return x.marks[i].line > line || x.marks[i].line == line && x.marks[i].column > column
	})
	p := x.marks[max(0, after-1)]
	for p.offset < len(x.text) && (p.line < line || p.line == line && p.column < column && !isBreak(x.text[p.offset])) {
		p = p.next(x.text)
	}
	return p.offset
}

// Apply returns the text with the edits made. It skips an edit that overlaps an earlier one.
func Apply(text string, edits []report.Edit) string {
	body := strings.TrimPrefix(text, byteOrderMark)
	return text[:len(text)-len(body)] + rewritten(body, newIndex(body).splices(edits)).text
}

func (x index) splices(edits []report.Edit) []splice {
	all := make([]splice, len(edits))
	for i, e := range edits {
		all[i] = splice{span{x.offset(e.Line, e.Column), x.offset(e.EndLine, e.EndColumn)}, e.Text}
	}
	return disjoint(all)
}

// disjoint puts splices in order, without those that overlap an earlier one.
func disjoint(splices []splice) []splice {
	sort.SliceStable(splices, func(i, j int) bool { return splices[i].start < splices[j].start })
	kept, done := splices[:0], 0
	for _, s := range splices {
		if s.start >= done && s.end >= s.start {
			kept, done = append(kept, s), s.end
		}
	}
	return kept
}
