// Package manifest turns files into objects that know their text: it gives field paths their places, and changes their text edits.
// Its subpackages do the work on plain text; no other package needs to know lines and columns.
package manifest

import (
	"cmp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Source is one file of the input.
type Source struct {
	Name string
	// Unread lists, for some kinds, the fields two levels down or less that are left out of a large List's items.
	Unread map[schema.GroupKind][]fieldpath.Path
	// OnRead, if set, is told the size of each part that has been parsed. It may be called from several goroutines.
	OnRead func(bytes int)

	old     bool
	utf16   bool
	values  map[string]string
	written string           // the text as the user sees it
	read    position.Rewrite // the same, with the supplied values in place
	newline string
	index   func() position.Index

	documents func() []*Document
	printed   func() []Printed
	ignored   func() map[string][]lineRange
	variables func() []report.Variable
	// kept is nil for a source that serves one check.
	kept map[decodeKey]keptDocument
}

// Old reports whether the file holds what the cluster has before an update.
func (s *Source) Old() bool { return s.old }

// NewSource prepares a file for reading. The values replace ${NAME} and $NAME, as envsubst would.
func NewSource(name, text string, old bool, values map[string]string) *Source {
	s := &Source{Name: name, old: old, values: values}
	if s.utf16 = strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff"); s.utf16 {
		// As in kubectl. The decoder replaces what it cannot read, and fails only without the mark.
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text)
	}
	s.written = parse.ValidUTF8(strings.TrimPrefix(text, position.ByteOrderMark))
	s.newline = cmp.Or(s.written[position.LineEnd(s.written, 0):position.NextLine(s.written, 0)], "\n")
	supplied := substitutions(s.written, values)
	for i := range supplied {
		supplied[i].Text = parse.ValidUTF8(supplied[i].Text)
	}
	s.read = position.NewRewrite(s.written, supplied)
	s.index = sync.OnceValue(func() position.Index { return position.NewIndex(s.written) })
	s.printed = sync.OnceValue(s.findPrinted)
	s.documents = sync.OnceValue(s.split)
	s.ignored = sync.OnceValue(s.findIgnored)
	s.variables = sync.OnceValue(s.findVariables)
	return s
}

func (s *Source) split() (documents []*Document) {
	start := 0
	splitUpTo := func(end int) {
		for _, c := range parse.Split(s.read.Text[start:end]) {
			at := c.Shift(start)
			text := position.Rewrite{Text: at.Of(s.read.Text)}
			documents = append(documents, &Document{source: s, at: at, Rewrite: text, format: c.Format, onlyJSON: c.Format == parse.AsBrokenJSON})
		}
	}
	for _, part := range s.Printed() {
		splitUpTo(part.Start)
		start = part.End
	}
	splitUpTo(len(s.read.Text))
	return documents
}

// Documents returns the file's documents, unparsed.
func (s *Source) Documents() []*Document { return s.documents() }

func (s *Source) noteRead(part position.Span) {
	if s.OnRead != nil {
		s.OnRead(part.End - part.Start)
	}
}

// Size returns a text's length as written or with the values in place, whichever is more. It does not build that text.
func Size(text string, values map[string]string) int {
	size := len(text)
	for _, s := range substitutions(text, values) {
		size += len(s.Text) - (s.End - s.Start)
	}
	return max(size, len(text))
}

func substitutions(text string, values map[string]string) []position.Splice {
	if len(values) == 0 {
		return nil
	}
	var splices []position.Splice
	for _, variable := range template.Variables(text) {
		if value, ok := values[variable.Name]; ok {
			splices = append(splices, position.Between(variable.Start, variable.End).Replace(value))
		}
	}
	return splices
}

// place returns the lines and columns of a span of the written text.
func (s *Source) place(at position.Span) report.Range {
	index := s.index()
	start, end := index.Position(at.Start), index.Position(at.End)
	return report.Range{File: s.Name, Old: s.old, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

// underline is place, for a span that must show: an empty one takes in the nearest character.
func (s *Source) underline(at position.Span) report.Range {
	if at.End > at.Start {
		return s.place(at)
	}
	before := strings.TrimRight(s.written[:at.Start], "\r\n")
	if before == "" {
		at.Start = len(s.written) - len(strings.TrimLeft(s.written, "\r\n"))
	}
	if _, size := utf8.DecodeRuneInString(s.written[at.Start:]); size > 0 && !position.IsBreak(s.written[at.Start]) {
		return s.place(position.Between(at.Start, at.Start+size))
	}
	return s.place(position.CharacterBefore(before, len(before)))
}
