package output

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A longer line, such as JSON without breaks, is cut around the place.
const (
	longestLine = 160
	leadIn      = 40
)

type fileKey struct {
	name string
	old  bool
}

// excerpts shows the lines that ranges stand for. It indexes a file when a range first needs it.
type excerpts struct {
	texts   map[fileKey]string
	indexes map[fileKey]*position.Index
}

func newExcerpts(request validator.Request) excerpts {
	e := excerpts{map[fileKey]string{}, map[fileKey]*position.Index{}}
	for _, file := range request.Files {
		e.texts[fileKey{file.Name, false}] = file.Text
	}
	for _, file := range request.Old {
		e.texts[fileKey{file.Name, true}] = file.Text
	}
	return e
}

func (e excerpts) line(at report.Range) []rune {
	key := fileKey{at.File, at.Old}
	text := e.texts[key]
	if e.indexes[key] == nil {
		e.indexes[key] = new(position.NewIndex(text))
	}
	if at.Line < 1 {
		return nil
	}
	start := e.indexes[key].Offset(at.Line, 1)
	return []rune(text[start:position.LineEnd(text, start)])
}

// show adds the range's first line, with marks under the range.
func (e excerpts) show(s *screen, at report.Range, gutter int, mark string, tint color.Attribute) {
	line := e.line(at)
	if len(line) == 0 {
		return
	}
	start, end := min(max(at.Column-1, 0), len(line)), len(line)
	if at.EndLine == at.Line {
		end = min(max(at.EndColumn-1, start), end)
	}
	if len(line) > longestLine {
		line, start, end = window(line, start, end)
	}
	shown := func(runes []rune) string { return Plain(strings.ReplaceAll(string(runes), "\t", "    ")) }
	number := strconv.Itoa(at.Line)
	s.linef("%s %s", s.style(strings.Repeat(" ", gutter-len(number))+number+" |", color.Faint), shown(line))
	s.linef("%s %s%s", s.style(strings.Repeat(" ", gutter)+" |", color.Faint),
		strings.Repeat(" ", uniseg.StringWidth(shown(line[:start]))),
		s.style(strings.Repeat(mark, max(1, uniseg.StringWidth(shown(line[start:end])))), tint, color.Bold))
}

func window(line []rune, start, end int) (cut []rune, cutStart, cutEnd int) {
	from := max(0, start-leadIn)
	to := min(len(line), from+longestLine)
	cut = slices.Clone(line[from:to])
	if from > 0 {
		cut[0] = '…'
	}
	if to < len(line) {
		cut[len(cut)-1] = '…'
	}
	return cut, start - from, min(end, to) - from
}
