// Package manifest reads text as kubectl does, and is the only package that knows lines and
// columns: it turns field paths into places in the text, and changes into text edits.
package manifest

import (
	"cmp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const byteOrderMark = "\ufeff"

// Source is one file of the input.
type Source struct {
	Name string

	old     bool
	utf16   bool
	values  map[string]string
	written string  // the text as the user sees it
	read    rewrite // the same, with the supplied values in place
	newline string
	index   func() index

	documents func() []*Document
	ignored   func() map[string][]lineRange
}

// NewSource prepares a file for reading. The values replace ${NAME} and $NAME, as envsubst would.
func NewSource(name, text string, old bool, values map[string]string) *Source {
	s := &Source{Name: name, old: old, values: values}
	if s.utf16 = strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff"); s.utf16 {
		// As in kubectl. The decoder replaces what it cannot read, and fails only without the mark.
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text)
	}
	s.written = validUTF8(strings.TrimPrefix(text, byteOrderMark))
	s.newline = cmp.Or(s.written[lineEnd(s.written, 0):nextLine(s.written, 0)], "\n")
	supplied := substitutions(s.written, values)
	for i := range supplied {
		supplied[i].text = validUTF8(supplied[i].text)
	}
	s.read = rewritten(s.written, supplied)
	s.index = sync.OnceValue(func() index { return newIndex(s.written) })
	s.documents = sync.OnceValue(s.split)
	s.ignored = sync.OnceValue(s.findIgnored)
	return s
}

// validUTF8 puts a stand-in for each byte that is not UTF-8, as Go's JSON does.
func validUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// Documents returns the file's documents, unparsed.
func (s *Source) Documents() []*Document { return s.documents() }

// Size returns a text's length as written or with the values in place, whichever is more. It does not build that text.
func Size(text string, values map[string]string) int {
	size := len(text)
	for _, s := range substitutions(text, values) {
		size += len(s.text) - (s.end - s.start)
	}
	return max(size, len(text))
}

func substitutions(text string, values map[string]string) []splice {
	if len(values) == 0 {
		return nil
	}
	var splices []splice
	for _, variable := range template.Variables(text) {
		if value, ok := values[variable.Name]; ok {
			splices = append(splices, splice{span{variable.Start, variable.End}, value})
		}
	}
	return splices
}

// place returns the lines and columns of a span of the written text.
func (s *Source) place(at span) report.Range {
	index := s.index()
	start, end := index.position(at.start), index.position(at.end)
	return report.Range{File: s.Name, Old: s.old, Line: start.line, Column: start.column, EndLine: end.line, EndColumn: end.column}
}

// underline is place, for a span that must show: an empty one takes in the nearest character.
func (s *Source) underline(at span) report.Range {
	if at.end > at.start {
		return s.place(at)
	}
	before := strings.TrimRight(s.written[:at.start], "\r\n")
	if before == "" {
		at.start = len(s.written) - len(strings.TrimLeft(s.written, "\r\n"))
	}
	if _, size := utf8.DecodeRuneInString(s.written[at.start:]); size > 0 && !isBreak(s.written[at.start]) {
		return s.place(span{at.start, at.start + size})
	}
	return s.place(characterBefore(before, len(before)))
}
