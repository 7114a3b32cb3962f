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
	if s.written = strings.TrimPrefix(text, byteOrderMark); !utf8.ValidString(s.written) {
		s.written = string([]rune(s.written))
	}
	s.newline = cmp.Or(s.written[lineEnd(s.written, 0):nextLine(s.written, 0)], "\n")
	s.read = rewritten(s.written, substitutions(s.written, values))
	s.index = sync.OnceValue(func() index { return newIndex(s.written) })
	s.documents = sync.OnceValue(s.split)
	s.ignored = sync.OnceValue(s.findIgnored)
	return s
}

// Documents returns the file's documents, unparsed.
func (s *Source) Documents() []*Document { return s.documents() }

func substitutions(text string, values map[string]string) []splice {
	if len(values) == 0 {
		return nil
	}
	var splices []splice
	for _, variable := range template.Variables(text) {
		if value, ok := values[variable.Name]; ok {
			splices = append(splices, splice{span{variable.Start, variable.End}, string([]rune(value))})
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
	if _, size := utf8.DecodeRuneInString(s.written[at.start:]); size > 0 && (before == "" || !isBreak(s.written[at.start])) {
		return s.place(span{at.start, at.start + size})
	}
	return s.place(characterBefore(before, len(before)))
}
